import { mindsChecksum, type SavedMachineState, type SavedSegment, type SavedSimulator } from '../../formats/simulator';
import type { Trip } from '../agents/trip';
import type { Segment } from '../history/log';
import type { MachineState } from '../machine/machine';
import type { LiftedModel } from '../model/model';
import type { ActionStep } from '../model/schema';
import type { MoveRoute } from '../planning/map-cache';
import { type PausedRun, pause } from '../running/pause';
import { fingerprintOf } from './fingerprint';
import type { SimulatorParts } from './parts';

/**
 * The saved agents, with the running machine's state. That state lacks the travellers, so each trip lists what it hid.
 */
export interface SavedAgents extends PausedRun<number, { trip: number; hidden: readonly number[] }> {
  state: SavedMachineState;
}

/** Gives each item a number when it is first seen. */
class Numbering<Item> {
  readonly numbers = new Map<Item, number>();

  readonly numberOf = (item: Item): number => {
    if (!this.numbers.has(item)) this.numbers.set(item, this.numbers.size);
    return this.numbers.get(item) ?? 0;
  };
}

export function saved({ model, seed, run, log, past, countedBefore }: SimulatorParts): SavedSimulator {
  const [steps, routes, trips] = [new Numbering<ActionStep>(), new Numbering<MoveRoute>(), new Numbering<Trip>()];
  for (const trip of [...log.segments[0].continued, ...log.segments.flatMap((segment) => segment.trips)])
    trips.numberOf(trip);
  const settled = (state: MachineState, travelling: readonly Trip[], turn: number, now: number): SavedMachineState => {
    if (travelling.length > 0) past.replay.show(state, travelling, turn, now);
    return savedState(model, travelling.length > 0 ? past.replay.machine.save() : state);
  };
  const live = run.machine.save();
  const minds: SavedAgents = {
    ...pause(run, routes.numberOf, (trip) => ({ trip: trips.numberOf(trip), hidden: trip.hidden })),
    state: savedState(model, live),
  };
  const text = JSON.stringify(minds);
  const savedTrips = Array.from(
    trips.numbers.keys(),
    ({ agent, place, start, end, steps: route, first, count, turns = [] }) => [
      ...[agent, place, start, end, routes.numberOf(route), first, count],
      ...turns.map((turn) => turn - start),
    ],
  );
  const savedRoutes = Array.from(routes.numbers.keys(), (route) => route.map(steps.numberOf));
  const data = {
    seed,
    turn: run.turn,
    turnSeconds: model.level.turnSeconds,
    objects: model.universe.names,
    actions: model.schemas.map(({ action, parameters }) => [action.name, parameters.length]),
    tables: model.vocabulary.layouts.map(({ index, name, columns, isNumber }) => ({
      name,
      columns: columns.length,
      isNumber,
      isCounted: run.machine.tally.counts(index),
    })),
    rules: model.rules.map(({ rule }) => ({ name: rule.name, effect: rule.effect.text })),
    firstTurn: past.firstTurn,
    forgotten: past.forgotten,
    countedBefore: [...countedBefore],
    segments: log.segments.map((segment) => ({
      from: segment.from,
      checkpoint: settled(segment.checkpoint, segment.travelling, segment.from, segment.from - 1),
      acts: savedActs(model, segment),
      changes: savedChanges(model, segment),
    })),
    steps: Array.from(steps.numbers.keys(), ({ schema, objects }) => [
      schema.index,
      ...objects.map((object, at) => (at === schema.actorAt ? schema.actor.kind.members[0] : object)),
    ]),
    routes: savedRoutes,
    trips: savedTrips,
    present: settled(live, run.travelling(), run.turn, run.turn),
    busy: run.agents.flatMap((agent) => (run.freeAt(agent) > run.turn ? [agent.id, run.freeAt(agent)] : [])),
    failures: Array.from(run.intent.failures.values(), ({ lane, goal, ...record }) => ({
      ...record,
      agent: run.agents[lane].id,
      goal: model.goals[goal].text,
      index: goal < model.project.life.goals.length ? goal : undefined,
    })),
  } satisfies Omit<SavedSimulator, 'minds'>;
  return { ...data, minds: { fingerprint: fingerprintOf(model), checksum: mindsChecksum(text, data), text } };
}

function savedActs({ schemas }: LiftedModel, { words, length, from }: Segment): number[] {
  const acts = Array.from(words.subarray(0, length));
  for (let at = 0, last = from; at < length; at += 2 + schemas[words[at + 1] >> 1].parameters.length) {
    acts[at] -= last;
    last = words[at];
  }
  return acts;
}

function savedChanges(model: LiftedModel, { changes }: Segment): SavedSegment['changes'] {
  return changes.map(({ turn, change, rule, state }) => {
    if (state) return { turn, state: savedState(model, state) };
    return rule === undefined ? { turn, change } : { turn, rule, times: change.times };
  });
}

function savedState(
  { vocabulary }: LiftedModel,
  { tables, expiries, absent, runs, rises }: MachineState,
): SavedMachineState {
  const { layouts } = vocabulary;
  const expiryOf = new Map<number, number>();
  for (let at = 0; at < expiries.length; at += 3)
    expiryOf.set(expiries[at + 1] * layouts.length + expiries[at], expiries[at + 2]);
  return {
    tables: tables.map(({ table, cells, values }) => ({
      table,
      size: cells.length,
      objects: Array.from(cells).flatMap((cell) => layouts[table].objectsAt(cell)),
      values:
        values &&
        Array.from(values, (value) => (Number.isFinite(value) ? value : value > 0 ? 'Infinity' : '-Infinity')),
      expiries:
        layouts[table].lifetime > 0
          ? Array.from(cells, (cell) => expiryOf.get(cell * layouts.length + table) ?? 0)
          : undefined,
    })),
    absent,
    runs,
    rises,
  };
}
