/** The calls by which a running world gains what its project did not have: an edit of the files, or new objects. */

import { z } from 'zod';
import { MOST_LATE_OBJECTS } from '../engine/regions/planning/region/creating';
import { worldName } from '../engine/regions/planning/region/plain-turns';
import { reloadWorld } from '../engine/world/saving/reloading';
import { call, text } from './call';
import { command, siteName, siteOf } from './regions';
import { soundDefinition } from './sound-definition';
import { sourceOf } from './source';

export const LIVE_CALLS = {
  reload: call({
    summary: `Takes over an edited project without a restart, and gives notes that name every difference. The run goes
      on from its present state, with its past and all else that a save holds. A project with errors is refused with
      the code \`project\`, and the world stays as it was.`,
    params: {
      files: z
        .record(z.string(), z.unknown())
        .describe('All files of the project, as for opening it. `alibi serve` also takes a `path` in their place.'),
    },
    method: { only: 'planning', arguments: { files: 'ProjectFiles' }, returns: 'string[]' },
    run: ({ world }, { files }) => reloadWorld(world, soundDefinition(sourceOf(files))),
  }),
  create: call({
    summary: `Creates an object or an agent of any type, and gives its name, which among several sites is \`SITE/NAME\`.
      An agent lives by the goals of its type. Before now, the object is absent. A site that has no room left for the
      type is built again, which takes about as long as opening it.`,
    params: {
      type: text.describe('A type of the finest domain or, where that has no types, a unary predicate.'),
      name: text.optional().describe('By default it is named after its type, as `sailor-3`.'),
      effect: text
        .optional()
        .describe(
          "Its starting facts, as a PDDL effect with `?self` for it. They follow the `start` of the type's pool.",
        ),
      site: siteName,
    },
    method: {
      only: 'planning',
      arguments: { type: 'string', 'details?': '{ name?: string; effect?: string; site?: string }' },
      returns: 'string',
    },
    run(driver, { site: where, ...creation }) {
      const site = siteOf(driver.world, where);
      return worldName(site.site, command(driver, site, 'create', creation).change?.name ?? '');
    },
  }),
  reserve: call({
    summary: `Makes room for creating so many more objects of each type, so that those calls of \`create\` are all quick.
      Call it while the game loads. It does nothing at a site with searched levels, which is grounded again for each.`,
    params: {
      counts: z.record(text, z.int().min(0).max(MOST_LATE_OBJECTS)).describe('By type, as `{ "sailor": 200 }`.'),
      site: siteName,
    },
    method: { only: 'planning', arguments: { counts: 'Record<string, number>', 'site?': 'string' }, returns: 'void' },
    run: (driver, { counts, site }) => command(driver, siteOf(driver.world, site), 'reserve', { counts }),
  }),
};
