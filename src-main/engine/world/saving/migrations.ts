/** The three forms in which formats 1 and 2 held a run, and how each becomes a run of the present format. */

import { z } from 'zod';
import { roundedTime } from '../../project/clock';
import { MAX_SITES } from '../../project/settings/sites-schema';
import { orderShape } from '../../regions/map/map-definition';
import { LIFTED_FORMAT } from '../../regions/planning/formats/lifted-run';
import {
  endOfSaved,
  type SavedSimulation,
  savedSimulationSchema,
} from '../../regions/planning/formats/saved-simulation';
import { savedSiteSchema } from '../../regions/planning/region/saved-region';
import { type SavedDetail, savedAttentionShape, savedChoicesShape } from '../detail/saved-detail';
import type { LoggedInput } from '../input-log';
import { savedTravellersSchema } from '../travel/saved-traveller';
import { observerSchema } from '../world-state';
import { SAVED_RUN_FORMAT, type SavedInputs, type SavedRun, type SavedState } from './saved-run';

const HEAD = { format: SAVED_RUN_FORMAT, kind: 'run' } as const;
const PLANNING = { ...HEAD, world: 'planning', mode: 'adaptive' } as const;
const UNSEEN = { importance: 0, recentImportance: 0, memory: { strength: 0, time: 0 }, reading: { visibility: 0 } };

const named = { project: z.string(), seed: z.int().min(0) };

const level = z.int().min(1);

/** In these formats a site's own run also held its pin, and the level that the observer called for. */
const siteRun = z.intersection(
  savedSimulationSchema,
  z.object({ pinnedLevel: level.optional(), wanted: level.optional(), drift: z.object({ wanted: level }).optional() }),
);

/** One site with nothing around it. The file does not say which site of a project it is, so it gets no name. */
const loneSite = siteRun.transform(
  (run): SavedState => ({
    ...PLANNING,
    project: run.project,
    seed: run.seed,
    time: endOfSaved(run),
    observer: 'away',
    reviews: 0,
    choices: [],
    isPart: true,
    regions: [{ name: '', detail: { ...levelsIn(run), ...UNSEEN }, state: { run: withoutLevels(run) } }],
    travellers: [],
  }),
);

const site = savedSiteSchema.extend({
  name: z.string(),
  run: siteRun,
  ...savedAttentionShape,
  isHeld: z.boolean().optional(),
});

const allSites = z
  .object({
    ...named,
    time: z.number().min(0),
    ...savedChoicesShape,
    sites: z.array(site).min(1).max(MAX_SITES),
    travellers: savedTravellersSchema,
  })
  .transform(
    ({ sites, ...world }): SavedState => ({
      ...PLANNING,
      ...world,
      observer: { readings: sites.map(({ name, reading }) => ({ site: name, ...reading })) },
      regions: sites.map(({ name, isHeld, proposal, run, ...attention }) => ({
        name,
        isHeld,
        detail: { ...levelsIn(run), ...attention },
        state: { proposal, run: withoutLevels(run) },
      })),
    }),
  );

const tick = z.int().min(0).max(100_000_000);
const isInOrder = (entries: { tick: number }[]): boolean =>
  entries.every((entry, index) => entry.tick >= (entries[index - 1]?.tick ?? 0));

const map = z
  .object({
    ...named,
    world: z.string(),
    fingerprint: z.string(),
    mode: z.enum(['full', 'adaptive']),
    tickSeconds: z.number().positive().max(1),
    tick,
    endTick: tick,
    readings: z.array(z.object({ tick, reading: observerSchema })).refine(isInOrder, 'expected rising ticks'),
    orders: z
      .array(z.object({ tick, order: z.object(orderShape), text: z.string() }))
      .refine(isInOrder, 'expected rising ticks'),
  })
  .refine((run) => Math.max(run.tick, run.readings.at(-1)?.tick ?? 0, run.orders.at(-1)?.tick ?? 0) <= run.endTick, {
    path: ['endTick'],
    message: 'something happens after it',
  })
  .transform(({ tickSeconds, tick, endTick, readings, orders, ...run }): SavedInputs => {
    const timeOf = (ticks: number): number => roundedTime(ticks * tickSeconds);
    const inputs: LoggedInput[] = [
      ...readings.map(
        (each): LoggedInput => ({ time: timeOf(each.tick), input: { kind: 'observe', observer: each.reading } }),
      ),
      ...orders.map(
        (each): LoggedInput => ({
          time: timeOf(each.tick),
          input: { kind: 'command', region: 0, name: 'order', args: each.order },
          outcome: each.text,
        }),
      ),
    ].sort((first, second) => first.time - second.time);
    return { ...HEAD, ...run, time: timeOf(tick), end: timeOf(endTick), inputs };
  });

/** The schema that reads and migrates an older file, by what the file gives as its `world`. */
export function migrationOf(world: string): z.ZodType<SavedRun> {
  if (world === 'planning') return loneSite;
  return world === 'sites' ? allSites : map;
}

function levelsIn(run: z.infer<typeof siteRun>): Pick<SavedDetail, 'level' | 'observedLevel' | 'pinnedLevel'> {
  return {
    level: run.level,
    observedLevel: run.wanted ?? run.drift?.wanted ?? run.level,
    pinnedLevel: run.pinnedLevel,
  };
}

function withoutLevels(run: z.infer<typeof siteRun>): SavedSimulation {
  if (run.format === LIFTED_FORMAT) return run;
  const { denials, retryAtTurn, retryWait } = run.drift;
  return { ...run, drift: { denials, retryAtTurn, retryWait } };
}
