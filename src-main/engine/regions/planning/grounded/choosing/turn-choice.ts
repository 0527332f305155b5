import type { Random } from '../../../../base/random';
import type { GroundAction, State } from '../../../../task/task';
import type { GroundLevel } from '../level/ground-level';

/** What steers a choice. Without it, every action and idling are equally likely. */
export interface ChoiceOptions {
  /** Actions that are part of the turn already. */
  forced?: readonly GroundAction[];
  /** By action, 1 where it may not be chosen. */
  barred?: Uint8Array;
  idleWeight?: number;
  /** By action. Where one is NaN, `weightOf` is asked. */
  weights?: Float64Array;
  weightOf?(action: GroundAction): number;
  steering?: GoalSteering;
}

/** Actions go by their index. */
export interface GoalSteering {
  lanes: readonly number[];
  /** Narrows the applicable actions of one of these lanes, or names the one that it is set on. */
  optionsOf(lane: number, applicable: number[]): number[] | number;
}

const NONE = -1;
/** A lane picks freely, is yet to be steered, is set on its first option, or has no choice to make. */
const [FREE, STEERED, INTENT, SETTLED] = [0, 1, 2, 3];
const choosers = new WeakMap<GroundLevel, Chooser>();

/**
 * Chooses a turn for all agents but the `resting`. In a random order, each picks by weight among idling and its
 * applicable actions that interfere with none chosen before.
 */
export function chooseTurn(
  level: GroundLevel,
  state: State,
  random: Random,
  resting: Iterable<string>,
  options: ChoiceOptions = {},
): GroundAction[] {
  const chooser = choosers.get(level) ?? new Chooser(level);
  choosers.set(level, chooser);
  return chooser.choose(state, random, resting, options);
}

/**
 * The tables that choosing needs, kept from turn to turn. Each lane's options are a chain through `next`. What is known
 * of them is looked up as they are listed, in the order of memory, and not in the agents' random order.
 */
class Chooser {
  private readonly applicable: Int32Array;
  private readonly next: Int32Array;
  private readonly weights: Float64Array;
  private readonly isContested: Uint8Array;
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  private readonly chosen: Int32Array;
  private readonly roles: Uint8Array;
  private readonly order: Int32Array;

  constructor(private readonly level: GroundLevel) {
    const [actions, lanes] = [level.task.actions.length, level.lanes.names.length];
    this.applicable = new Int32Array(actions);
    this.next = new Int32Array(actions);
    this.weights = new Float64Array(actions);
    this.isContested = new Uint8Array(actions);
    this.first = new Int32Array(lanes);
    this.last = new Int32Array(lanes);
    this.chosen = new Int32Array(lanes);
    this.order = new Int32Array(lanes);
    this.roles = new Uint8Array(lanes);
  }

  choose(state: State, random: Random, resting: Iterable<string>, options: ChoiceOptions): GroundAction[] {
    const { level, chosen, order, roles, applicable } = this;
    const { lanes, ledger, task } = level;
    const { steering, forced = [] } = options;
    ledger.clear(state);
    chosen.fill(NONE);
    roles.fill(FREE);
    for (const lane of steering?.lanes ?? []) roles[lane] = STEERED;
    for (const agent of resting) roles[lanes.laneOf(agent)] = SETTLED;
    for (const { index } of forced) {
      roles[lanes.ofAction[index]] = SETTLED;
      chosen[lanes.ofAction[index]] = index;
      ledger.record(index, 0);
    }
    const count = this.chainOptions(state, options);
    if (steering?.lanes.length)
      for (let lane = 0; lane < roles.length; lane++) if (roles[lane] === STEERED) this.steer(lane, steering, options);
    for (let last = count - 1; last > 0; last--) {
      const other = random.below(last + 1);
      const lane = order[last];
      order[last] = order[other];
      order[other] = lane;
    }
    for (let place = 0; place < count; place++) {
      const lane = order[place];
      const at = roles[lane] === INTENT ? this.ifFree(this.first[lane]) : this.byWeight(lane, random, options);
      if (at === NONE) continue;
      chosen[lane] = applicable[at];
      if (this.isContested[at] === 1) ledger.record(applicable[at], 0);
    }
    const turn: GroundAction[] = [];
    for (let lane = 0; lane < chosen.length; lane++) if (chosen[lane] !== NONE) turn.push(task.actions[chosen[lane]]);
    return turn;
  }

  /** Gives the number of lanes that have an option, which it lists in `order`. */
  private chainOptions(state: State, { barred, weights }: ChoiceOptions): number {
    const { applicable, next, first, last, order, roles } = this;
    const { lanes, ledger, successors } = this.level;
    const { ofAction } = lanes;
    const found = successors.applicable(state, applicable);
    first.fill(NONE);
    let count = 0;
    for (let at = 0; at < found; at++) {
      const action = applicable[at];
      const lane = ofAction[action];
      if (roles[lane] === SETTLED) continue;
      this.weights[at] = barred !== undefined && barred[action] === 1 ? 0 : weights ? weights[action] : 1;
      this.isContested[at] = ledger.isContested[action];
      next[at] = NONE;
      if (first[lane] === NONE) {
        first[lane] = at;
        order[count++] = lane;
      } else next[last[lane]] = at;
      last[lane] = at;
    }
    return count;
  }

  private steer(lane: number, steering: GoalSteering, { barred }: ChoiceOptions): void {
    const { applicable, next, first } = this;
    if (first[lane] === NONE) return;
    const listed: number[] = [];
    for (let at = first[lane]; at !== NONE; at = next[at]) if (!barred?.[applicable[at]]) listed.push(applicable[at]);
    const options = steering.optionsOf(lane, listed);
    for (let at = first[lane]; at !== NONE && options !== listed; at = next[at]) {
      if (options === applicable[at]) {
        first[lane] = at;
        this.roles[lane] = INTENT;
      } else if (typeof options === 'number' || !options.includes(applicable[at])) this.weights[at] = 0;
    }
  }

  private ifFree(at: number): number {
    return this.level.ledger.earliestTurn(this.applicable[at]) === 0 ? at : NONE;
  }

  /** The place of the option that the lane picks. */
  private byWeight(lane: number, random: Random, { weightOf, idleWeight = 1 }: ChoiceOptions): number {
    const { applicable, next, weights, isContested } = this;
    const { ledger, task } = this.level;
    let total = idleWeight;
    for (let at = this.first[lane]; at !== NONE; at = next[at]) {
      if (isContested[at] === 1 && ledger.earliestTurn(applicable[at]) > 0) weights[at] = 0;
      else if (Number.isNaN(weights[at])) weights[at] = weightOf?.(task.actions[applicable[at]]) ?? 1;
      total += weights[at];
    }
    let left = random.next() * total;
    for (let at = this.first[lane]; at !== NONE; at = next[at]) {
      left -= weights[at];
      if (left < 0) return at;
    }
    return NONE;
  }
}
