import { concatenated, jsonPieces } from '../../../../base/json-pieces';
import { mapping, type Paced } from '../../../../base/paced';
import { mindsChecksum, type SavedMachineState, type SavedSegment, type SavedSimulator } from '../../formats/simulator';
import { type Trip, TripSettler } from '../agents/trip';
import { writtenEffects } from '../history/former-effects';
import type { Log, Segment } from '../history/log';
import type { Machine, MachineState } from '../machine/machine';
import { borrowMachine, returnMachine } from '../machine/spare-machine';
import type { LiftedModel } from '../model/model';
import type { ActionStep } from '../model/schema';
import type { MoveRoute } from '../planning/map-cache';
import { type PausedRun, pause } from '../running/pause';
import { fingerprintOf } from './fingerprint';
import type { SimulatorParts } from './parts';

/** So many acts or facts are written between two chances to pause. */
const ITEMS_PER_STEP = 2048;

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

/**
 * Copies at once all that the run can still change, which follows the size of its state and not that of its history.
 * The run may go on while the work that is returned turns the copy into a save.
 */
export function saving({ model, seed, run, log, past, countedBefore }: SimulatorParts): Paced<SavedSimulator> {
  const copies = new Map(run.travelling().map((trip) => [trip, { ...trip }]));
  const routes = new Numbering<MoveRoute>();
  const head = {
    seed,
    turn: run.turn,
    turnSeconds: model.level.turnSeconds,
    objects: [...model.universe.names],
    actions: model.schemas.map(({ action, parameters }) => [action.name, parameters.length]),
    effects: writtenEffects(model),
    formerEffects: log.formerEffects.filter(({ until }) => until > log.segments[0].from),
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
    busy: run.agents.flatMap((agent) => (run.freeAt(agent) > run.turn ? [agent.id, run.freeAt(agent)] : [])),
    lanes: run.agents.map(({ id }) => id),
    failures: Array.from(run.intent.failures.values(), ({ lane, goal, ...record }) => ({
      ...record,
      agent: run.agents[lane].id,
      goal: model.goals[goal].text,
      index: goal < model.project.life.goals.length ? goal : undefined,
    })),
  } satisfies Head;
  // A trip gets its number later, once those of the log have theirs.
  const paused = pause(run, routes.numberOf, (trip) => ({ trip: -1, hidden: trip.hidden }));
  const tripsByLane = run.agents.map(({ trip }) => trip && copies.get(trip));
  const fingerprint = fingerprintOf(model);
  return writing(model, {
    head,
    fingerprint,
    paused,
    tripsByLane,
    copies,
    routes,
    live: run.machine.save(),
    log: log.soFar(),
  });
}

type Head = Omit<SavedSimulator, 'minds' | 'segments' | 'steps' | 'routes' | 'trips' | 'present'>;

/** A run as it stood at one moment. */
interface Copy {
  head: Head;
  fingerprint: string;
  paused: Omit<SavedAgents, 'state'>;
  tripsByLane: (Trip | undefined)[];
  /** The log shares its trips with the run, which may yet cut short those that were under way. These are their copies. */
  copies: Map<Trip, Trip>;
  routes: Numbering<MoveRoute>;
  live: MachineState;
  log: Log;
}

function* writing(model: LiftedModel, copy: Copy): Paced<SavedSimulator> {
  const { head, paused, copies, routes, live, log } = copy;
  const [steps, trips] = [new Numbering<ActionStep>(), new Numbering<Trip>()];
  const own = (trip: Trip): Trip => copies.get(trip) ?? trip;
  for (const list of [log.segments[0].continued, ...log.segments.map((segment) => segment.trips)])
    yield* mapping(list, (trip) => trips.numberOf(own(trip)));
  for (const [lane, { trip }] of paused.agents.entries())
    if (trip) trip.trip = trips.numberOf(copy.tripsByLane[lane] as Trip);

  let spare: Machine | undefined;
  function* settled(state: MachineState, under: readonly Trip[], turn: number, now: number): Paced<SavedMachineState> {
    if (under.length === 0) return yield* savedState(model, state);
    spare ??= borrowMachine(model);
    spare.load(state);
    yield;
    const settler = new TripSettler(spare);
    yield* mapping(under, (trip) => settler.settle(own(trip), turn, now));
    return yield* savedState(model, spare.save());
  }
  const segments: SavedSegment[] = [];
  for (const segment of log.segments) {
    const { from, checkpoint, travelling } = segment;
    segments.push({
      from,
      checkpoint: yield* settled(checkpoint, travelling, from, from - 1),
      acts: yield* savedActs(model, segment),
      changes: yield* savedChanges(model, segment),
    });
  }
  const present = yield* settled(live, [...copies.keys()], head.turn, head.turn);
  if (spare) returnMachine(spare);

  const minds: SavedAgents = { ...paused, state: yield* savedState(model, live) };
  const text = yield* mapping(jsonPieces(minds), String, 1);
  const savedTrips = yield* mapping(
    trips.numbers.keys(),
    ({ agent, place, start, end, steps: route, first, count, turns = [] }) => [
      ...[agent, place, start, end, routes.numberOf(route), first, count],
      ...turns.map((turn) => turn - start),
    ],
  );
  const savedRoutes = yield* mapping(routes.numbers.keys(), (route) => route.map(steps.numberOf), 32);
  const savedSteps = yield* mapping(steps.numbers.keys(), ({ schema, objects }) => [
    schema.index,
    ...objects.map((object, at) => (at === schema.actorAt ? schema.actor.kind.members[0] : object)),
  ]);
  const data = { ...head, segments, steps: savedSteps, routes: savedRoutes, trips: savedTrips, present };
  const checksum = yield* mindsChecksum(text, data);
  return { ...data, minds: { fingerprint: copy.fingerprint, checksum, text: concatenated(text) } };
}

function* savedActs({ schemas }: LiftedModel, { words, length, from }: Segment): Paced<number[]> {
  const acts: number[] = [];
  for (let at = 0, last = from, count = 1; at < length; count++) {
    const end = at + 2 + schemas[words[at + 1] >> 1].parameters.length;
    acts.push(words[at] - last);
    last = words[at];
    for (at++; at < end; at++) acts.push(words[at]);
    if (count % ITEMS_PER_STEP === 0) yield;
  }
  return acts;
}

function* savedChanges(model: LiftedModel, { changes }: Segment): Paced<SavedSegment['changes']> {
  const all: SavedSegment['changes'] = [];
  for (const { turn, change, rule, state } of changes) {
    if (state) all.push({ turn, state: yield* savedState(model, state) });
    else
      all.push(
        change.kind !== 'rule' || rule === undefined ? { turn, change, rule } : { turn, rule, times: change.times },
      );
  }
  return all;
}

function* savedState({ vocabulary }: LiftedModel, state: MachineState): Paced<SavedMachineState> {
  const { layouts } = vocabulary;
  const { expiries, absent, runs, rises } = state;
  const expiryOf = new Map<number, number>();
  for (let at = 0; at < expiries.length; at += 3) {
    expiryOf.set(expiries[at + 1] * layouts.length + expiries[at], expiries[at + 2]);
    if (expiryOf.size % ITEMS_PER_STEP === 0) yield;
  }
  const tables: SavedMachineState['tables'] = [];
  for (const { table, cells, values } of state.tables) {
    const layout = layouts[table];
    const objects: number[] = [];
    for (let at = 0; at < cells.length; at++) {
      for (let column = 0; column < layout.columns.length; column++) objects.push(layout.objectAt(cells[at], column));
      if (at % ITEMS_PER_STEP === 0) yield;
    }
    const expiry = (cell: number): number => expiryOf.get(cell * layouts.length + table) ?? 0;
    tables.push({
      table,
      size: cells.length,
      objects,
      values: values && (yield* mapping(values, savedNumber, ITEMS_PER_STEP)),
      expiries: layout.lifetime > 0 ? yield* mapping(cells, expiry, ITEMS_PER_STEP) : undefined,
    });
  }
  return { tables, absent, runs, rises };
}

function savedNumber(value: number): number | 'Infinity' | '-Infinity' {
  return Number.isFinite(value) ? value : value > 0 ? 'Infinity' : '-Infinity';
}
