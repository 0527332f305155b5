import type { GroundAction, State } from '../../task/task';
import type { Random } from '../random';
import type { GroundLevel } from './ground-level';

/** What steers a choice. Without it, every action and idling are equally likely. */
export interface Leanings {
  /** Actions that are part of the turn already. */
  forced?: readonly GroundAction[];
  /** By action, 1 where it may not be chosen. */
  barred?: Uint8Array;
  idleWeight?: number;
  /** By action. Where one is NaN, `weightOf` is asked. */
  weights?: Float64Array;
  weightOf?(action: GroundAction): number;
  /** The lanes for which `optionsOf` is asked. */
  steered?: readonly number[];
  /** Narrows an agent's applicable actions, or names the one that it is set on. */
  optionsOf?(agent: string, applicable: GroundAction[]): GroundAction[] | GroundAction;
}

const NONE = -1;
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
  leanings: Leanings = {},
): GroundAction[] {
  const chooser = choosers.get(level) ?? new Chooser(level);
  choosers.set(level, chooser);
  return chooser.choose(state, random, resting, leanings);
}

/** The tables that choosing needs, kept from turn to turn. Each lane's options are a chain through `next`. */
class Chooser {
  private readonly applicable: Int32Array;
  private readonly next: Int32Array;
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  private readonly chosen: Int32Array;
  private readonly isSettled: Uint8Array;
  private readonly isSteered: Uint8Array;
  private readonly order: Int32Array;
  private readonly options: Int32Array;
  private readonly optionWeights: Float64Array;

  constructor(private readonly level: GroundLevel) {
    const [actions, lanes] = [level.task.actions.length, level.lanes.names.length];
    this.applicable = new Int32Array(actions);
    this.next = new Int32Array(actions);
    this.options = new Int32Array(actions);
    this.optionWeights = new Float64Array(actions);
    this.first = new Int32Array(lanes);
    this.last = new Int32Array(lanes);
    this.chosen = new Int32Array(lanes);
    this.order = new Int32Array(lanes);
    this.isSteered = new Uint8Array(lanes);
    this.isSettled = new Uint8Array(lanes);
  }

  choose(state: State, random: Random, resting: Iterable<string>, leanings: Leanings): GroundAction[] {
    const { level, chosen, order, isSettled } = this;
    const { lanes, ledger, task } = level;
    ledger.clear();
    chosen.fill(NONE);
    isSettled.fill(0);
    this.isSteered.fill(0);
    for (const lane of leanings.steered ?? []) this.isSteered[lane] = 1;
    for (const agent of resting) if (lanes.laneOf(agent) >= 0) isSettled[lanes.laneOf(agent)] = 1;
    for (const { index } of leanings.forced ?? []) {
      isSettled[lanes.ofAction[index]] = 1;
      chosen[lanes.ofAction[index]] = index;
      ledger.record(index, 0);
    }
    const count = this.chainOptions(state);
    for (let last = count - 1; last > 0; last--) {
      const other = random.below(last + 1);
      const lane = order[last];
      order[last] = order[other];
      order[other] = lane;
    }
    for (let at = 0; at < count; at++) {
      const action = this.pick(order[at], random, leanings);
      chosen[order[at]] = action;
      if (action !== NONE) ledger.record(action, 0);
    }
    const turn: GroundAction[] = [];
    for (let lane = 0; lane < chosen.length; lane++) if (chosen[lane] !== NONE) turn.push(task.actions[chosen[lane]]);
    return turn;
  }

  /** Gives the number of lanes that have an option, which it lists in `order`. */
  private chainOptions(state: State): number {
    const { applicable, next, first, last, order, isSettled } = this;
    const { ofAction } = this.level.lanes;
    const found = this.level.successors.applicable(state, applicable);
    first.fill(NONE);
    let count = 0;
    for (let at = 0; at < found; at++) {
      const lane = ofAction[applicable[at]];
      if (isSettled[lane] === 1) continue;
      next[at] = NONE;
      if (first[lane] === NONE) {
        first[lane] = at;
        order[count++] = lane;
      } else next[last[lane]] = at;
      last[lane] = at;
    }
    return count;
  }

  private pick(lane: number, random: Random, leanings: Leanings): number {
    const { level, applicable, next, options } = this;
    const { barred, optionsOf } = leanings;
    let count = 0;
    for (let at = this.first[lane]; at !== NONE; at = next[at]) {
      if (barred === undefined || barred[applicable[at]] === 0) options[count++] = applicable[at];
    }
    if (!optionsOf || this.isSteered[lane] === 0) return this.byWeight(count, random, leanings);
    const narrowed = optionsOf(
      level.lanes.names[lane],
      Array.from(options.subarray(0, count), (action) => level.task.actions[action]),
    );
    if (!Array.isArray(narrowed)) return level.ledger.earliestTurn(narrowed.index) === 0 ? narrowed.index : NONE;
    options.set(narrowed.map(({ index }) => index));
    return this.byWeight(narrowed.length, random, leanings);
  }

  private byWeight(count: number, random: Random, { weights, weightOf, idleWeight = 1 }: Leanings): number {
    const { options, optionWeights } = this;
    const { ledger, task } = this.level;
    let total = idleWeight;
    for (let at = 0; at < count; at++) {
      let weight = weights ? weights[options[at]] : 1;
      if (ledger.earliestTurn(options[at]) > 0) weight = 0;
      else if (Number.isNaN(weight)) weight = weightOf?.(task.actions[options[at]]) ?? 1;
      optionWeights[at] = weight;
      total += weight;
    }
    let left = random.next() * total;
    for (let at = 0; at < count; at++) {
      left -= optionWeights[at];
      if (left < 0) return options[at];
    }
    return NONE;
  }
}
