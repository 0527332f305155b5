import type { Machine } from '../machine/machine';
import type { ActionStep } from '../model/schema';

/** Steps that one agent takes as a single event. Until the trip is settled, the state has the agent nowhere. */
export interface Trip {
  agent: number;
  /** Where it set out, and the turn in which it did. */
  place: number;
  start: number;
  /** Its steps are `count` of these, from `first` on. A trip that is cut short has its count lowered. */
  steps: readonly ActionStep[];
  first: number;
  count: number;
  /** The turn of each step. Without them, each follows as soon as the one before is over. */
  turns: readonly number[] | undefined;
  /** The turn before which the agent is somewhere again. */
  end: number;
  /** The facts about the agent that were taken out of the state, its place first, as table and cell in a row. */
  hidden: readonly number[];
}

/** Calls `visit` for the steps of a trip that are taken before a turn, and gives their number. */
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

/** Makes the state show what trips have done so far. */
export class TripSettler {
  /** When the last step of the trip that was last settled is over. */
  freeAt = 0;

  /** `announce` is told of the listed writes from a position on before they are made. */
  constructor(
    private readonly machine: Machine,
    private readonly announce?: (from: number) => void,
  ) {}

  /**
   * Takes the steps before turn `before`, and gives their number. The facts that have faded so far are those that fade
   * before turn `now`.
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
