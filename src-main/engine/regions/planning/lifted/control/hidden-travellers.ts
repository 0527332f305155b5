/** Lets a few facts be read as the finest level has them, though trips hide their agents, without ending any trip. */

import type { Agent } from '../agents/agent';
import { eachStep, placeBefore, type Trip } from '../agents/trip';
import { SHARED } from '../errands/trip-analysis';
import type { Machine } from '../machine/machine';
import { isVariable, type LiftedAtom, type LiftedTerm, type LiftedVariable } from '../model/formula';
import type { TurnLoop } from '../running/turn-loop';

/** Returns the object that a variable stands for, if it has only one. */
export type ObjectOf = (variable: LiftedVariable) => number | undefined;

/** Lists the agents whose trips may hide or have changed one of the atoms. */
export function travellersIn(run: TurnLoop, atoms: readonly LiftedAtom[], objectOf: ObjectOf): Agent[] {
  const { trips, agents, waiting, turn } = run;
  if (!trips?.underWay) return [];
  const found = new Set<Agent>();
  const known = (term: LiftedTerm): number | undefined => (isVariable(term) ? objectOf(term) : term);
  for (const { layout, terms } of atoms) {
    const column = trips.analysis.traces.get(layout);
    if (column === undefined) continue;
    const owner = column === SHARED ? undefined : terms[column];
    const mover = owner === undefined ? undefined : known(owner);
    if (mover !== undefined) {
      const agent = waiting.agentOf[mover];
      if (agent?.trip) found.add(agent);
      continue;
    }
    const place = owner !== undefined && terms.length === 2 ? known(terms[1 - column]) : undefined;
    for (const agent of agents) {
      const { trip } = agent;
      if (trip === undefined || (owner !== undefined && isVariable(owner) && owner.kind.has[agent.id] !== 1)) continue;
      if (place === undefined || trip.hidden[0] !== layout.index || placeBefore(trip, turn) === place) found.add(agent);
    }
  }
  return [...found];
}

/** Runs `read` while some travellers stand where their trips have brought them, and then takes them out again. */
export function withTravellers<Result>(run: TurnLoop, travellers: readonly Agent[], read: () => Result): Result {
  const { machine, turn } = run;
  const { trial, reads } = machine;
  const [{ depth }, noted] = [trial, reads.open()];
  try {
    for (const { trip } of travellers) if (trip) tryTrip(machine, trip, turn);
    return read();
  } finally {
    trial.undoTo(depth);
    reads.close(noted);
  }
}

/** Applies a trip's steps before turn `now` as a trial. */
function tryTrip({ trial, tables, writes, sideEffects }: Machine, trip: Trip, now: number): void {
  const { hidden, agent } = trip;
  for (let at = 2; at < hidden.length; at += 2) trial.set(hidden[at], hidden[at + 1], 1);
  eachStep(trip, now, ({ schema, objects, isQuiet }, turn) => {
    if (isQuiet) return;
    const from = writes.count;
    sideEffects[schema.index](agent, objects);
    for (let at = from; at < writes.count; at++) {
      const [table, cell] = [tables[writes.tables[at]], writes.cells[at]];
      const { index, lifetime } = table.layout;
      if (lifetime === 0 || turn + 1 + lifetime > now) trial.set(index, cell, writes.result(at, table.get(cell)));
    }
    writes.count = from;
  });
  const position = tables[hidden[0]];
  trial.set(hidden[0], position.cellOf(1 - position.layout.singleValued, agent, placeBefore(trip, now)), 1);
}
