/** The calls that tell a game where its places and agents are, and what the agents are doing. */

import { z } from 'zod';
import { call, text } from './call';
import { command, siteName, siteOf } from './regions';

/** Positions are kept as 32-bit numbers, which are exact to a metre up to here. */
const MOST_METRES = 1e7;
const metres = z.number().min(-MOST_METRES).max(MOST_METRES);

export const AGENT_CALLS = {
  setPlaces: call({
    summary: `Gives places the game's own coordinates, in place of those of the project's scene. Places that are left out
      stay where they are. It is refused where the site lacks one of the names.`,
    params: {
      places: z
        .record(text, z.tuple([metres, metres]))
        .describe("By name, each place's `[x, y]` in metres, in the coordinates of an observer's `at`."),
      site: siteName,
    },
    method: {
      only: 'planning',
      arguments: { places: 'Record<string, [number, number]>', 'site?': 'string' },
      returns: 'void',
    },
    run(driver, { places, site }) {
      const points = Object.entries(places).map(([name, [x, y]]) => [name, x, y] as const);
      command(driver, siteOf(driver.world, site), 'setPlaces', { points });
    },
  }),
};
