import type { SpatialArea } from '../contract/spatial';
import { recordedPath } from '../engine/studio/old-map-session/recorded-path';
import { SpatialSession } from '../engine/studio/old-map-session/session';
import { type Handlers, serve } from './runtime/serve';
import { SnapshotWriter } from './runtime/snapshot-writer';

let session = new SpatialSession();

const keeper = new SnapshotWriter(() => (session.isEmpty ? undefined : session.save()));

const handlers: Handlers<SpatialArea> = {
  load({ source, isNew }, job) {
    if (isNew) session = new SpatialSession();
    keeper.touch();
    const { diagnostics, outcome } = session.load(source, job);
    return {
      diagnostics,
      world: outcome === 'refused' ? undefined : session.world,
      restarted: outcome === 'restarted',
    };
  },
  recover(_, job) {
    const kept = keeper.take();
    const time =
      kept && kept.state.endTick + kept.state.orders.length > 0 ? session.recover(kept.state, job) : undefined;
    return time === undefined ? undefined : { world: session.world, time: kept?.isSuspect ? undefined : time };
  },
  restart(args, job) {
    keeper.touch();
    session.restart(args, job);
    return session.world;
  },
  show({ reading, time, budgetMs, ...request }) {
    const { run } = session;
    const deadline = performance.now() + budgetMs;
    if (time !== undefined) keeper.touch();
    if (reading) run.observe(reading);
    if (time !== undefined) run.moveTo(run.tickAt(time), () => performance.now() > deadline);
    return run.view(request);
  },
  order({ order }) {
    keeper.touch();
    return session.run.order(order);
  },
  scenery: ({ bounds }) => session.run.scenario.scenery(bounds),
  counters: () => session.run.counters(),
  recordedPath: () => recordedPath(session.run),
  savedRun: () => [JSON.stringify(session.save())],
  openSavedRun({ text }, job) {
    keeper.touch();
    return { ...session.open(text, job), world: session.world };
  },
};

serve('spatial', handlers, keeper);
