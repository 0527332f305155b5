import type { Machine } from '../machine/machine';
import type { ActionStep } from '../model/schema';
import type { MoveRoute, RouteDigest } from '../planning/map-cache';
import { BASE, digestOf, STEP, STRIDE, TABLE, TRACE, VALUE } from '../planning/route-digest';

/**
 * Several steps that one agent takes as a single event. Until the trip is *settled*, the agent is nowhere in the state.
 */
export interface Trip {
  agent: number;
  /** The place from which the agent set out, and the turn in which it did. */
  place: number;
  start: number;
  /** The trip's steps are `count` of these, starting at `first`. Cutting a trip short lowers its `count`. */
  steps: MoveRoute;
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

/** Returns how many steps a trip without pauses takes before a turn. */
function stepsBefore({ start, count }: Trip, { schema }: RouteDigest, turn: number): number {
  return Math.max(Math.min(count, Math.ceil((turn - start) / schema.turns)), 0) | 0;
}

/** Returns the place to which a trip has brought its agent before a turn. */
export function placeBefore(trip: Trip, turn: number): number {
  const { digest } = trip.steps;
  let { place } = trip;
  if (digest && trip.turns === undefined) {
    const taken = stepsBefore(trip, digest, turn);
    return taken > 0 ? digest.places[trip.first + taken - 1] : place;
  }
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
    const digest = trip.turns === undefined ? digestOf(machine, trip.steps) : null;
    const taken = digest ? this.applyDigest(trip, digest, before) : this.applySteps(trip, before, now);
    const position = machine.tables[trip.hidden[0]];
    const last = trip.first + taken - 1;
    const place = taken === 0 ? trip.place : digest ? digest.places[last] : trip.steps[last].to;
    position.set(position.cellOf(1 - position.layout.singleValued, trip.agent, place), 1);
    machine.crowds.outdate();
    return taken;
  }

  /** Gives each fact about the agent only the value that it has in the end. */
  private applyDigest(trip: Trip, digest: RouteDigest, before: number): number {
    const { tables, tally } = this.machine;
    const { agent, hidden, first } = trip;
    const { schema, traces } = digest;
    const taken = stepsBefore(trip, digest, before);
    let [from, to] = [0, traces.length];
    while (from < to && traces[from + STEP] < first) from += TRACE;
    while (to > from && traces[to - TRACE + STEP] >= first + taken) to -= TRACE;
    const isSetAgain = (start: number, table: number, cell: number): boolean => {
      for (let at = start; at < to; at += TRACE)
        if (traces[at + TABLE] === table && traces[at + BASE] + traces[at + STRIDE] * agent === cell) return true;
      return false;
    };
    for (let at = 2; at < hidden.length; at += 2)
      if (!isSetAgain(from, hidden[at], hidden[at + 1])) tables[hidden[at]].set(hidden[at + 1], 1);
    for (let at = from; at < to; at += TRACE) {
      const cell = traces[at + BASE] + traces[at + STRIDE] * agent;
      if (traces[at + VALUE] === 1 && !isSetAgain(at + TRACE, traces[at + TABLE], cell))
        tables[traces[at + TABLE]].set(cell, 1);
    }
    tally.runs[schema.index] += taken;
    this.freeAt = trip.start + taken * schema.turns;
    return taken;
  }

  private applySteps(trip: Trip, before: number, now: number): number {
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
    return taken;
  }
}
