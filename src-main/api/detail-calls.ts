/** The calls that say where the observer is, and that steer the choice of detail. */

import { z } from 'zod';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import type { World } from '../engine/world/world';
import { call } from './call';
import { AlibiError } from './error';
import { observerSchema, readingsSchema, worldObserver } from './observers';
import { indexOf, siteName, sitesOf } from './regions';
import { tasksOf } from './tasks';
import type { Site } from './types';

const share = z.number().min(0).max(1);
const amount = z.number().min(0);

export const DETAIL_CALLS = {
  observe: call({
    summary: `Says where the observers are and what they see, and picks the levels. It holds until the next call. Give a
      place, or a list of readings, or \`'path'\` for the project's stored path, or \`null\` for nobody. A \`range\` or a
      \`focus\` gives the finest level only to some agents, where the site has an errand level. Until the first call a map
      follows its path, and nobody watches a planning world. A level that rises finds its alibis before this returns,
      unless the world is \`sliced\`.`,
    params: {
      observer: observerSchema.optional().describe('`{ at: [x, y], heading }`, `{ at, range }`, `"path"` or `null`.'),
      readings: readingsSchema
        .optional()
        .describe(
          'Each has `site` and either `observability`, or `distance` and `visibility`. With `focus`, a list of agents and places, it is about those alone. An entry with `at` is a further observer. Other sites are unseen.',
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
      driver.apply({ kind: 'observe', observer: worldObserver(driver.world, given) });
    },
  }),
  sites: call({
    summary: 'Each site with its level, its observability and what it costs.',
    params: {},
    method: { only: 'planning', arguments: {}, returns: 'Site[]' },
    run: ({ world }) => sitesOf(world).map((site) => statusOf(world, site)),
  }),
  prepare: call({
    summary: `Works ahead on the alibis that are or may soon be needed, on the agents' plans for the next turn and on the
      tasks that were begun, and says whether all is done. A \`sliced\` world rises only by this work, so call it in each
      frame with the time that is left. It changes no history.`,
    params: { milliseconds: amount.describe('About how long it may work.') },
    method: { only: 'planning', arguments: { milliseconds: 'number' }, returns: 'boolean' },
    run({ world }, { milliseconds }) {
      const [tasks, began] = [tasksOf(world), performance.now()];
      const isUp = (share: number) => (): boolean => performance.now() >= began + share * milliseconds;
      // A large town always has plans to make, so the tasks are sure of half the time.
      tasks.prepare(isUp(0.5));
      return world.detail.prepare(isUp(1)) && tasks.prepare(isUp(1));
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
      to be noticed run coarser, and a focus shrinks to its first names and nearest places. Pinned sites and level 1 run even so.`,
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

function statusOf(world: World, region: SiteRegion): Site {
  const { name, site, simulation, time } = region;
  const { level, wanted, pinnedLevel, observability, importance, recentImportance, attention, cost } =
    world.detail.of(region);
  return {
    name,
    position: [...site.position],
    time,
    level,
    wanted,
    inFocus: simulation.focus?.count ?? 0,
    pinned: pinnedLevel !== undefined,
    observability,
    importance: Math.min(importance + recentImportance, 1),
    attention: attention.value,
    cost,
    ...(simulation.failure && { failure: failureView(simulation, simulation.failure).message }),
  };
}
