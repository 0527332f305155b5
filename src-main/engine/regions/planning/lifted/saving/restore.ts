import { finish } from '../../../../base/paced';
import { mindsChecksum, type SavedSegment, type SavedSimulator } from '../../formats/simulator';
import type { Trip } from '../agents/trip';
import { replacedEffects } from '../history/former-effects';
import type { MachineState } from '../machine/machine';
import { NEVER } from '../model/model';
import { ActionStep } from '../model/schema';
import type { MoveRoute } from '../planning/map-cache';
import { resume } from '../running/pause';
import { fingerprintOf } from './fingerprint';
import { cutShort } from './fork';
import type { SimulatorParts } from './parts';
import { restoreFocus } from './restore-focus';
import type { SavedAgents } from './save';
import { damaged, Translation } from './translation';

/** Fills a new simulator from a save, and returns notes on what the project no longer has. */
export function restoreInto(parts: SimulatorParts, saved: SavedSimulator): string[] {
  const { model, run, past, log } = parts;
  const { minds } = saved;
  const paused =
    minds.checksum === finish(mindsChecksum([minds.text], saved)) ? (JSON.parse(minds.text) as SavedAgents) : undefined;
  const isUnchanged =
    paused !== undefined &&
    minds.fingerprint === fingerprintOf(model) &&
    saved.objects.every((name, number) => name === model.universe.names[number]);
  const translation = new Translation(model, saved, run.machine.save());
  const turn = translation.turn(saved.turn);
  if (saved.firstTurn > saved.turn || turn >= NEVER) throw damaged('its turns are out of order');
  const routes = routesOf(saved, translation);
  const trips = saved.trips.map((trip) => tripOf(trip, routes, translation, isUnchanged ? undefined : saved.turn));
  readLog(
    parts,
    saved,
    translation,
    trips.flatMap((trip) => trip ?? []),
  );
  log.formerEffects = [
    ...(saved.formerEffects ?? []).map((each) => ({ ...each, until: translation.turn(each.until) })),
    ...replacedEffects(model, saved.effects ?? [], turn),
  ];
  run.turn = turn;
  past.firstTurn = translation.turn(saved.firstTurn);
  past.forgotten = saved.forgotten;
  parts.countedBefore = new Map(saved.countedBefore);
  readFailures(parts, saved, translation);

  let state: MachineState;
  if (isUnchanged) {
    state = translation.state(paused.state, turn);
    run.machine.load(state);
    resume(
      run,
      paused,
      (route) => routes[route] ?? [],
      ({ trip, hidden }) => Object.assign(trips[trip] as Trip, { hidden }),
    );
  } else {
    state = translation.state(saved.present, turn);
    run.machine.load(state);
    log.addChange({ turn, change: { kind: 'jump' }, state });
    const busy = new Map<number, number>();
    for (let at = 0; at < saved.busy.length; at += 2)
      busy.set(translation.objects[saved.busy[at]], translation.turn(saved.busy[at + 1]));
    run.startAfresh(({ id }) => busy.get(id) ?? 0);
    if (paused?.focus) restoreFocus(run, paused.focus, saved, translation);
  }
  recount(parts, saved);
  return translation.notes;
}

/** Restores the saved routes. A route with a step that the model lacks becomes `undefined`. */
function routesOf(saved: SavedSimulator, translation: Translation): (MoveRoute | undefined)[] {
  const steps = saved.steps.map(([action, ...objects]) => {
    const call = translation.call(action, objects);
    return call && new ActionStep(call.schema, call.objects);
  });
  return saved.routes.map((route) => {
    const found = route.map((step) => steps[step]);
    return found.every((step) => step !== undefined) ? found : undefined;
  });
}

/**
 * Restores a trip. `savedTurn` is given if the project has changed. The trip then ends there, and its steps keep their
 * times.
 */
function tripOf(
  numbers: readonly number[],
  routes: readonly (MoveRoute | undefined)[],
  translation: Translation,
  savedTurn?: number,
): Trip | undefined {
  const [savedAgent, place, start, end, route, first, count, ...waits] = numbers;
  const [agent, steps] = [translation.objects[savedAgent], routes[route]];
  if (
    !steps ||
    !(agent >= 0 && translation.objects[place] >= 0) ||
    steps.some(({ schema }) => !schema.move || schema.actor.kind.has[agent] !== 1)
  )
    return undefined;
  if (!(first + count <= steps.length) || (waits.length > 0 && waits.length < count))
    throw damaged('a trip does not fit its route');
  const trip: Trip = {
    agent,
    place: translation.objects[place],
    start: translation.turn(start),
    steps,
    first,
    count,
    turns: waits.length > 0 || steps.length === 0 ? waits.map((wait) => translation.turn(start + wait)) : undefined,
    end: translation.turn(end),
    hidden: [],
  };
  return savedTurn === undefined ? trip : cutShort(trip, Math.min(trip.end, translation.turn(savedTurn)));
}

function readLog(
  { log, model }: SimulatorParts,
  saved: SavedSimulator,
  translation: Translation,
  trips: readonly Trip[],
): void {
  log.segments = [];
  let next = 0;
  for (const [index, segment] of saved.segments.entries()) {
    const last = saved.segments[index + 1]?.from ?? saved.turn + 1;
    if (segment.from >= last || (index === 0 && segment.from > saved.firstTurn))
      throw damaged('its turns are out of order');
    const from = translation.turn(segment.from);
    while (index === 0 && trips[next]?.start < from) next++;
    // A saved checkpoint already shows the trips that were under way, so they are only listed for their later steps.
    log.beginSegment(
      from,
      translation.state(segment.checkpoint, from),
      [],
      trips.slice(0, next).filter(({ end }) => end > from),
    );
    for (; trips[next]?.start < translation.turn(last) || (last > saved.turn && next < trips.length); next++)
      log.addTrip(trips[next]);
    readActs(log, segment, last, translation);
    for (const { turn, rule, times, change, state } of segment.changes) {
      const at = translation.turn(turn);
      const savedRule = rule === undefined ? undefined : saved.rules[rule];
      if (state) log.addChange({ turn: at, change: { kind: 'jump' }, state: translation.state(state, at) });
      else if (change)
        log.addChange({ turn: at, change, rule: rule === undefined ? undefined : translation.rule(rule) });
      else if (rule === undefined || !savedRule) throw damaged(`a change at ${model.timeAt(at)} s says nothing`);
      else
        log.addChange({
          turn: at,
          change: { kind: 'rule', ...savedRule, ...(times && { times }) },
          rule: translation.rule(rule),
        });
    }
  }
}

function readActs(
  log: SimulatorParts['log'],
  { from, acts }: SavedSegment,
  last: number,
  translation: Translation,
): void {
  for (let at = 0, turn = from; at < acts.length; ) {
    turn += acts[at];
    const code = acts[at + 1];
    const end = at + 2 + translation.parameterCount(code >> 1);
    const call = translation.call(code >> 1, acts.slice(at + 2, end));
    if (turn >= last) throw damaged('its turns are out of order');
    if (call) log.addAct(translation.turn(turn), call.schema, call.self, call.objects, (code & 1) === 1);
    at = end;
  }
}

function readFailures({ run, model }: SimulatorParts, saved: SavedSimulator, translation: Translation): void {
  for (const { agent, goal: text, index, reason, times, first, last } of saved.failures) {
    const lane = run.waiting.agentOf[translation.objects[agent]]?.lane;
    const goal = model.goals[index ?? -1]?.text === text ? index : model.goals.findIndex((each) => each.text === text);
    if (lane === undefined || goal === undefined || goal < 0) continue;
    run.intent.restore({ lane, goal, reason, times, first: translation.turn(first), last: translation.turn(last) });
  }
}

/** Counts a fact or number over the remembered time, if it is counted now and was not when the run was saved. */
function recount({ run, log, past, model }: SimulatorParts, saved: SavedSimulator): void {
  const { tally } = run.machine;
  const wasCounted = (name: string, isNumber: boolean): boolean =>
    saved.tables.some((table) => table.name === name && table.isNumber === isNumber && table.isCounted);
  const tables = model.vocabulary.layouts.filter(
    ({ index, name, isNumber }) => tally.counts(index) && !wasCounted(name, isNumber),
  );
  if (tables.length === 0) return;
  const { replay } = past;
  const copyRises = (into: { [table: number]: number }): void => {
    for (const { index } of tables) into[index] = replay.machine.tally.rises[index];
  };
  for (const [index, { changes }] of log.segments.entries()) {
    replay.startAt(index);
    for (const { turn, state } of changes) {
      if (!state) continue;
      replay.goOnTo({ turn, changes: 0 });
      copyRises(state.rises);
    }
    const next = log.segments.at(index + 1);
    replay.goOnTo(next ? { turn: next.from, changes: 0 } : { turn: run.turn });
    copyRises(next?.checkpoint.rises ?? tally.rises);
  }
}
