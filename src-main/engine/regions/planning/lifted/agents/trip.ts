import type { Machine } from '../machine/machine';
import type { ActionStep } from '../model/schema';

/**
 * Several steps that one agent takes as a single event. Until the trip is *settled*, the agent is nowhere in the state.
 */
export interface Trip {
  agent: number;
  /** The place from which the agent set out, and the turn in which it did. */
  place: number;
  start: number;
  /** The trip's steps are `count` of these, starting at `first`. Cutting a trip short lowers its `count`. */
  steps: readonly ActionStep[];
  first: number;
  count: number;
  /** The turn of each step. If this is absent, each step follows as soon as the one before is over. */
  turns: readonly number[] | undefined;
  /** The turn before which the agent arrives. */
  end: number;
  /**
   * The facts about the agent that were taken out of the state, as a flat list of table and cell. Its place comes
   * first.
   */
  hidden: readonly number[];
}

/** Calls `visit` for each step of a trip that is taken before a turn, and returns how many there were. */
export function eachStep(trip: Trip, before: number, visit: (step: ActionStep, turn: number) => void): number {
  const { steps, first, count, turns } = trip;
  let turn = trip.start;
  let taken = 0;
  for (; taken < count; taken++) {
    const step = steps[first + taken];
    if (turns !== undefined) turn = turns[taken];
    if (turn >= before) break;
    visit(step, turn);
    turn += step.schema.turns;
  }
  return taken;
}

/** Returns the place to which a trip has brought its agent before a turn. */
export function placeBefore(trip: Trip, turn: number): number {
  let { place } = trip;
  eachStep(trip, turn, ({ to }) => {
    place = to;
  });
  return place;
}

/** Applies to the state what trips have done so far. */
export class TripSettler {
  /** The turn at which the last step of the most recently settled trip is over. */
  freeAt = 0;

  /** `announce` is called with the position of the first new write, before the writes are applied. */
  constructor(
    private readonly machine: Machine,
    private readonly announce?: (from: number) => void,
  ) {}

  /**
   * Applies the steps before turn `before`, and returns how many there were. Facts that fade before turn `now` have
   * faded.
   */
  settle(trip: Trip, before: number, now: number): number {
    const { machine } = this;
    const { tables, writes, sideEffects, tally } = machine;
    const { agent, hidden, steps, first, count, turns } = trip;
    for (let at = 2; at < hidden.length; at += 2) tables[hidden[at]].set(hidden[at + 1], 1);
    let turn = trip.start;
    let taken = 0;
    for (; taken < count && (turns === undefined ? turn : turns[taken]) < before; taken++) {
      const { schema, objects, isQuiet } = steps[first + taken];
      if (turns !== undefined) turn = turns[taken];
      tally.runs[schema.index]++;
      if (!isQuiet) {
        const from = writes.count;
        writes.writer = agent;
        sideEffects[schema.index](agent, objects);
        this.announce?.(from);
        machine.apply(from, turn + 1, now);
      }
      turn += schema.turns;
    }
    this.freeAt = turn;
    const position = tables[hidden[0]];
    const place = taken > 0 ? steps[first + taken - 1].to : trip.place;
    position.set(position.cellOf(1 - position.layout.singleValued, agent, place), 1);
    machine.crowds.outdate();
    return taken;
  }
}
