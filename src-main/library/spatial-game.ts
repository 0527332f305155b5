import { z } from 'zod';
import { LimitError, throwIfStopped } from '../engine/base/job';
import { roundedTime } from '../engine/project/clock';
import type { ProjectSource } from '../engine/project/source/source';
import { kindOf } from '../engine/project/source/source';
import { point } from '../engine/regions/map/schema';
import type { Run } from '../engine/studio/old-map-session/run';
import { SpatialSession } from '../engine/studio/old-map-session/session';
import { callsOn, checked, guarded, named, TimeLimit, text } from './call';
import { AlibiError } from './error';
import { faultyProject } from './source';

export const MAX_STEPS_PER_ADVANCE = 100_000;

const optionsSchema = named({
  seed: z.int().min(0).optional(),
  mode: z.enum(['full', 'adaptive']).optional(),
  saved: z.string().optional(),
  timeLimit: z.number().positive().optional(),
}).refine(
  ({ seed, mode, saved }) => saved === undefined || (seed ?? mode) === undefined,
  'a saved run has its own seed and mode',
);

/** A crowd, traffic or units world as a game holds it. */
export class SpatialGame {
  readonly limit: TimeLimit;
  readonly session = new SpatialSession();
  /** Ahead of the run by less than a step. */
  time = 0;

  constructor(source: ProjectSource, given: unknown, isShortOfMemory?: () => boolean) {
    const { seed, mode, saved, timeLimit } = checked(optionsSchema, given);
    if (kindOf(source) === 'planning')
      throw new AlibiError('project', 'this is no crowd, traffic or units world; open it with openWorld');
    this.limit = new TimeLimit(timeLimit, isShortOfMemory);
    guarded(() => {
      const { diagnostics, outcome } = this.session.load(source, this.limit);
      if (outcome === 'refused') throw faultyProject(diagnostics);
      if (saved === undefined) {
        if ((seed ?? mode) !== undefined) this.session.restart({ seed, mode }, this.limit);
        return;
      }
      const { time, isOfThisProject } = this.session.open(saved, this.limit);
      if (!isOfThisProject)
        throw new AlibiError(
          'refused',
          'the project has changed since this run was saved, so it would play differently',
        );
      this.moveTo(time);
    });
  }

  get run(): Run {
    return this.session.run;
  }

  moveTo(time: number): void {
    const { run, limit } = this;
    const tick = Math.floor(time / run.scenario.tickSeconds + 1e-4);
    run.moveTo(tick, limit.shouldStop);
    this.time = run.tick < tick ? run.timeAt(run.tick) : roundedTime(time);
    if (run.tick < tick) throwIfStopped(limit);
  }
}

const call = callsOn<SpatialGame>();
const body = z.int().min(0);
const bounds = z.strictObject({ min: point, max: point }).optional();

/** What a game can do with such a world. `SpatialWorld` tells what each means. */
export const SPATIAL_CALLS = {
  time: call({}, (game) => game.time),
  layout: call({}, ({ run }) => run.scenario.layout),
  scenery: call({ bounds }, ({ run: { scenario } }, { bounds }) => scenario.scenery(bounds ?? scenario.layout.bounds)),
  observe: call({ observer: z.strictObject({ at: point, heading: z.number() }).nullable() }, ({ run }, { observer }) =>
    run.observe(observer ?? 'away'),
  ),
  advance: call({ seconds: z.number().min(0) }, (game, { seconds }) => {
    if (seconds / game.run.scenario.tickSeconds > MAX_STEPS_PER_ADVANCE) {
      const most = MAX_STEPS_PER_ADVANCE.toLocaleString('en');
      throw new LimitError('size', `${seconds} seconds take more than ${most} steps; advance in several calls`);
    }
    game.moveTo(game.time + seconds);
  }),
  frame: call(
    { bounds, limit: z.int().min(0).optional(), layers: z.array(text).optional(), everyone: z.boolean().optional() },
    ({ run }, request) => run.view({ frame: request, bodies: [] }).frame,
  ),
  story: call(
    { body },
    ({ run }, { body }) => run.view({ frame: { limit: 0 }, bodies: [body] }).stories.get(body) ?? null,
  ),
  order: call(
    { tool: text, body: body.optional(), at: point.optional(), amount: z.number().optional() },
    ({ run }, order) => run.order(order),
  ),
  counters: call({}, ({ run }) => run.counters()),
  save: call({}, ({ session }) => JSON.stringify(session.save())),
};
