import type { SpatialArea } from '../../src-preload/contract/spatial';
import { recordedPath } from '../engine/worlds/spatial/session/recorded-path';
import { SpatialSession } from '../engine/worlds/spatial/session/session';
import { type Handlers, serve } from './serve';

let session = new SpatialSession();

const handlers: Handlers<SpatialArea> = {
  load({ source, isNew }, job) {
    if (isNew) session = new SpatialSession();
    const { diagnostics, outcome } = session.load(source, job);
    return {
      diagnostics,
      world: outcome === 'refused' ? undefined : session.world,
      restarted: outcome === 'restarted',
    };
  },
  restart(args, job) {
    session.restart(args, job);
    return session.world;
  },
  show({ reading, time, budgetMs, ...request }) {
    const { run } = session;
    const deadline = performance.now() + budgetMs;
    if (reading) run.observe(reading);
    if (time !== undefined) run.moveTo(run.tickAt(time), () => performance.now() > deadline);
    return run.view(request);
  },
  order: ({ order }) => session.run.order(order),
  scenery: ({ bounds }) => session.run.scenario.scenery(bounds),
  counters: () => session.run.counters(),
  recordedPath: () => recordedPath(session.run),
  savedRun: () => [JSON.stringify(session.save())],
  openSavedRun: ({ text }, job) => ({ ...session.open(text, job), world: session.world }),
};

serve('spatial', handlers);
