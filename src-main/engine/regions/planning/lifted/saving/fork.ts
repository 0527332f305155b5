import type { Agent } from '../agents/agent';
import { eachStep, type Trip } from '../agents/trip';
import type { Log } from '../history/log';
import type { HistoryPoint } from '../model/entries';
import type { LiftedModel } from '../model/model';
import { pause, resume } from '../running/pause';
import type { SimulatorParts } from './parts';

/** Makes a new simulator of the same model share another's past, up to a point or up to now. */
export function forkInto(fork: SimulatorParts, source: SimulatorParts, at: HistoryPoint | undefined): void {
  const { run, log, past, model } = source;
  const isNow = !at || (at.turn >= run.turn && at.changes === undefined);
  const turn = isNow ? run.turn : Math.max(at.turn, past.firstTurn);
  fork.run.turn = turn;
  fork.past.firstTurn = past.firstTurn;
  fork.past.forgotten = past.forgotten;
  fork.log.formerEffects = log.formerEffects.map((each) => ({ ...each, until: Math.min(each.until, turn) }));
  fork.countedBefore = source.countedBefore;
  for (const [key, record] of run.intent.failures)
    if (isNow || record.last < turn) fork.run.intent.failures.set(key, { ...record });

  if (isNow && fork.seed === source.seed) {
    const copies = new Map(run.travelling().map((trip) => [trip, { ...trip }]));
    fork.log.adopt(log.copyUntil(turn, Number.POSITIVE_INFINITY, copies));
    fork.run.machine.load(run.machine.save());
    const paused = pause(
      run,
      (route) => route,
      (trip) => copies.get(trip) ?? trip,
    );
    resume(
      fork.run,
      paused,
      (route) => route,
      (trip) => trip,
    );
    return;
  }
  // A fork keeps the rules that follow its last turn, since they belong to that turn.
  const told = past.changes(turn - 1, turn).filter(({ after }) => after.turn === turn);
  const automatic = told.filter(({ change }) => change?.kind === 'rule' || change?.kind === 'fade').length;
  const changes = Math.max(automatic, isNow ? told.length : (at.changes ?? told.length));
  past.replay.goTo({ turn, changes });
  const cuts = new Map(
    [...log.trips(turn - 1, turn + 1), ...run.travelling()].map((trip) => [trip, cutShort(trip, turn)]),
  );
  fork.log.adopt(log.copyUntil(turn, past.replay.loggedChanges, cuts));
  fork.run.machine.load(past.replay.machine.save());
  fork.run.startAfresh(freeTimes(model, fork.log, turn));
  for (const { lane, firstGoal } of run.agents)
    if (firstGoal) fork.run.setFirstGoal(fork.run.agents[lane], firstGoal.goal);
  fork.run.setErrands(run.isOnErrands);
  const spans = run.focus?.log.spans().filter(({ from }) => from < turn) ?? [];
  fork.run.focus?.log.replace(spans.map((span) => ({ ...span, to: Math.min(span.to, turn) })));
}

export function cutShort(trip: Trip, turn: number): Trip {
  return { ...trip, count: eachStep(trip, turn, () => {}), end: Math.min(trip.end, turn) };
}

/** Returns a function that tells when an agent's last action before a turn is over. */
function freeTimes({ schemas }: LiftedModel, log: Log, turn: number): (agent: Agent) => number {
  const longest = Math.max(1, ...schemas.map(({ turns }) => turns));
  const times = new Map(
    log.acts(Math.max(0, turn - longest), turn).map((act) => [act.self, act.turn + act.schema.turns]),
  );
  return ({ id }) => times.get(id) ?? 0;
}
