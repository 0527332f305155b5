import type { Random } from '../../../../base/random';
import type { GroundAction, State } from '../../../../task/task';
import type { GroundLevel } from '../level/ground-level';

/** What influences the choice of a turn. Without any of it, idling and every action are equally likely. */
export interface ChoiceOptions {
  /** The actions that are already part of the turn. */
  forced?: readonly GroundAction[];
  /** Holds 1 for each action that may not be chosen. */
  barred?: Uint8Array;
  idleWeight?: number;
  /** The weight of each action. For an action whose entry is NaN, `weightOf` is called. */
  weights?: Float64Array;
  weightOf?(action: GroundAction): number;
  steering?: GoalSteering;
}

/** Lets goals restrict the choices of some agents. Actions are given by their index. */
export interface GoalSteering {
  lanes: readonly number[];
  /** Narrows the applicable actions of one of these lanes, or returns the single action that its plan calls for. */
  optionsOf(lane: number, applicable: number[]): number[] | number;
}

const NONE = -1;
/**
 * The roles of a lane: it picks freely, has yet to be steered, must take its first option, or has nothing to choose.
 */
const [FREE, STEERED, INTENT, SETTLED] = [0, 1, 2, 3];
const choosers = new WeakMap<GroundLevel, Chooser>();

/**
 * Chooses a turn for all agents except the `resting` ones. The agents go in a random order. Each picks by weight among
 * idling and those of its applicable actions that interfere with none that was chosen before.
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
 * Holds the tables for choosing, which are reused from turn to turn. Each lane's options are a linked list through
 * `next`. Their data is looked up while they are listed, in memory order, which is faster than the agents' random
 * order.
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

  /** Links each lane's options. Returns the number of lanes that have one, and lists those lanes in `order`. */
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

  /** Picks one of a lane's options at random by weight, and returns its index. */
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
