/** The calls that say where the observer is, and that steer the choice of detail. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import { MAX_SITES } from '../engine/project/settings/sites-schema';
import type { Observer, SiteReading } from '../engine/regions/observer';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import type { World } from '../engine/world/world';
import { call, named } from './call';
import { AlibiError } from './error';
import { indexOf, siteName, sitesOf } from './regions';
import type { Site } from './types';

/** It keeps an observability that equals a threshold from being rounded to just below it. */
const NUDGE = 1e-12;

const share = z.number().min(0).max(1);
const amount = z.number().min(0);

const readings = z
  .array(
    named({
      site: siteName,
      observability: share.optional(),
      distance: z.union([amount, z.literal(Number.POSITIVE_INFINITY)], 'expected metres, 0 or more').optional(),
      visibility: share.optional(),
    }).refine(
      ({ observability, distance, visibility }) =>
        [distance, visibility].every((part) => (part === undefined) !== (observability === undefined)),
      'expected "observability", or else "distance" and "visibility"',
    ),
  )
  .max(MAX_SITES);

const placedObserver = named({
  at: z.tuple([z.number(), z.number()]).optional(),
  height: z.number().optional(),
  heading: z.number().optional(),
  pitch: z.number().optional(),
  readings: readings.optional(),
}).refine(({ at, readings }) => at ?? readings, 'expected "at" or "readings"');

/** A union of the two would not say which part of an observer is wrong. */
const observer = z.custom<'path' | 'away' | null | z.input<typeof placedObserver>>().transform((given, context) => {
  if (given === null || given === 'away' || given === 'path') return given ?? 'away';
  const { data, error } = placedObserver.safeParse(given);
  for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
  return data ?? z.NEVER;
});

export const DETAIL_CALLS = {
  observe: call({
    summary: `Says where the observer is and what it sees, and picks the levels. It holds until the next call. Give a
      place, or the readings that the game has measured of the sites, or \`'path'\` for the project's stored path, or
      \`null\` for nobody. Until the first call a map follows its path, and nobody watches a planning world. A level
      that rises finds its alibis before this returns, unless the world is \`sliced\`.`,
    params: {
      observer: observer.optional().describe('`{ at: [x, y], heading }`, `"path"` or `null`.'),
      readings: readings
        .optional()
        .describe(
          'Each has `site` and either `observability`, or `distance` and `visibility`. Other sites are unseen.',
        ),
    },
    method: {
      arguments: { 'observer|readings': 'Observer | Reading[]' },
      returns: 'void',
      onMap: { arguments: { observer: "{ at: Point; heading?: number } | 'path' | null" } },
    },
    run(driver, { observer, readings }) {
      const given = readings ? { readings } : observer;
      if (given === undefined || (readings && observer && observer !== 'away'))
        throw new AlibiError('argument', 'give either "observer" or "readings"');
      const placed: Observer =
        typeof given === 'string'
          ? given
          : { ...given, readings: given.readings && measured(driver.world, given.readings) };
      driver.apply({ kind: 'observe', observer: placed });
    },
  }),
  sites: call({
    summary: 'Each site with its level, its observability and what it costs.',
    params: {},
    method: { only: 'planning', arguments: {}, returns: 'Site[]' },
    run: ({ world }) => sitesOf(world).map((site) => statusOf(world, site)),
  }),
  prepare: call({
    summary: `Works ahead on the alibis that are or may soon be needed, and says whether all are found. A \`sliced\`
      world rises only by this work, so call it in each frame with the time that is left. It changes no history.`,
    params: { milliseconds: amount.describe('About how long it may work.') },
    method: { only: 'planning', arguments: { milliseconds: 'number' }, returns: 'boolean' },
    run({ world }, { milliseconds }) {
      const deadline = performance.now() + milliseconds;
      return world.detail.prepare(() => performance.now() >= deadline);
    },
  }),
  pin: call({
    summary:
      'Holds a site at a level, whatever the observer and the budget. It is refused for a level that does not exist.',
    params: { level: z.int().nullable().describe('Level 1 is the coarsest. `null` lets the site go.'), site: siteName },
    method: { only: 'planning', arguments: { level: 'number | null', 'site?': 'string' }, returns: 'void' },
    run(driver, { level, site }) {
      driver.apply({ kind: 'pin', region: indexOf(driver.world, site), level: level ?? undefined });
    },
  }),
  setImportance: call({
    summary: `Makes a site matter more, as while a quest plays there. Importance adds to the site's observability, so
      the site runs finer at the same distance. It starts as the project's, by default 0.`,
    params: { importance: share.describe('From 0 to 1.'), site: siteName },
    method: { only: 'planning', arguments: { importance: 'number', 'site?': 'string' }, returns: 'void' },
    run(driver, { importance, site }) {
      driver.apply({ kind: 'setImportance', region: indexOf(driver.world, site), importance });
    },
  }),
  setBudget: call({
    summary: `Limits what the turns of all sites may cost. Over the budget, the sites whose coarseness is least likely
      to be noticed run coarser. Pinned sites and level 1 run even so.`,
    params: {
      budget: amount.nullable().describe('Milliseconds of computing for each world second, or `null` for no limit.'),
    },
    method: { only: 'planning', arguments: { budget: 'number | null' }, returns: 'void' },
    run(driver, { budget }) {
      driver.apply({ kind: 'setBudget', budget: budget ?? undefined });
    },
  }),
  choices: call({
    summary: `The decisions of this run that rested on measured time, which only a budget or \`sliced\` causes. Pass
      them as the option \`choices\`, and the same calls repeat the run on any machine.`,
    params: {},
    method: { only: 'planning', arguments: {}, returns: 'Choice[]' },
    run: ({ world }) => world.detail.ceilings.choices.map((choice) => ({ ...choice })),
  }),
};

/** An observability that the game gives is put as the distance and visibility which the project weighs to it. */
function measured(world: World, given: z.output<typeof readings>): SiteReading[] {
  const { kind, levelRules } = world.definition;
  if (!levelRules) throw new Refusal(`a ${kind} world has no sites to take readings of; say where the observer is`);
  return given.map(({ site, observability = 0, distance, visibility }) => {
    // A run of one site alone is still told of all the project's sites.
    const name = world.definition.isPart ? site : world.region(site).name;
    const part = observability > 0 ? observability + NUDGE : 0;
    const metres = distance ?? (1 - part) * levelRules.observer.proximityRange;
    return {
      site: world.regions.length > 1 || world.definition.isPart ? name : undefined,
      distance: Number.isFinite(metres) ? metres : undefined,
      visibility: visibility ?? part,
    };
  });
}

function statusOf(world: World, region: SiteRegion): Site {
  const { name, site, simulation, time } = region;
  const { level, wanted, pinnedLevel, observability, importance, recentImportance, cost } = world.detail.of(region);
  return {
    name,
    position: [...site.position],
    time,
    level,
    wanted,
    pinned: pinnedLevel !== undefined,
    observability,
    importance: Math.min(importance + recentImportance, 1),
    cost,
    ...(simulation.failure && { failure: failureView(simulation, simulation.failure).message }),
  };
}
