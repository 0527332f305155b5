/** The calls that move the clock, and those about a run as a whole. */

import { z } from 'zod';
import { LimitError } from '../engine/base/job';
import { MAX_SITES } from '../engine/project/settings/sites-schema';
import type { Region } from '../engine/regions/region';
import { savedRunText } from '../engine/world/saving/run-text';
import { saveWorld } from '../engine/world/saving/saving';
import type { World } from '../engine/world/world';
import { call, text } from './call';
import { AlibiError } from './error';
import { indexOf, siteName } from './regions';

/** The turns or ticks of all regions together, at the levels that run. */
export const MAX_STEPS_PER_ADVANCE = 100_000;
/** The same for turns that run in bulk, which leave nothing to hand over. It only catches a wrong unit of time. */
const MAX_BULK_TURNS = 100_000_000;

export const CLOCK_CALLS = {
  time: call({
    summary: 'The world seconds since the run began. Only `advance` moves it.',
    params: {},
    method: { returns: 'number' },
    run: ({ world }) => world.time,
  }),
  advance: call({
    summary: `Moves the clock on, runs every turn or tick that ends by then, and gives the events that were not yet
      given. Call it once a frame with the frame's world time. A map has no events. It fails with \`limit\` where that
      would take more than 100,000 steps, not counting turns that are not reported.`,
    params: {
      seconds: z.number().min(0).describe('World seconds.'),
      hold: z
        .array(text)
        .max(MAX_SITES)
        .default([])
        .describe('Sites that take no turn, so that the game can vet and `accept` each of their turns.'),
    },
    method: {
      arguments: { seconds: 'number', 'options?': '{ hold?: string[] }' },
      returns: 'WorldEvent[]',
      onMap: { arguments: { seconds: 'number' } },
    },
    run(driver, { seconds, hold }) {
      const { world } = driver;
      if (hold.length > 0 && world.detail.all.length === 0)
        throw new AlibiError('argument', 'hold: only the sites of a planning world can be held');
      const held = new Set(hold.map((name) => indexOf(world, name)));
      const { heldRegions, regions } = world;
      requireFewSteps(world, seconds);
      if (held.size !== heldRegions.size || [...held].some((index) => !heldRegions.has(regions[index])))
        driver.apply({ kind: 'hold', regions: [...held] });
      world.advanceTo(world.time + seconds);
      // Watches and goals must not wait for the end of an errand turn.
      for (const { region, levelSwitch } of world.detail.awake) if (levelSwitch.isSteered) world.catchUp(region);
      return world.takeEvents();
    },
  }),
  accept: call({
    summary: `Takes the turn under way at a held site, and no other, and gives events as \`advance\` does. It is refused
      until the clock has reached that turn's end.`,
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'WorldEvent[]' },
    run(driver, { site }) {
      driver.apply({ kind: 'accept', region: indexOf(driver.world, site) });
      return driver.world.takeEvents();
    },
  }),
  counters: call({
    summary: `The counters of the whole run, by name. A planning world has the project's own, added up over all sites;
      one is \`null\` where no level that ran has a word for it. A map has those of its kind.`,
    params: {},
    method: { arguments: {}, returns: 'Record<string, number | null>', onMap: { returns: 'Record<string, number>' } },
    run: ({ world }) => Object.fromEntries(world.counters()),
  }),
  save: call({
    summary: `The whole run as JSON text. Pass it as the option \`saved\` to go on from here, or open it in the window.
      It holds the events that \`advance\` has not yet given. It fails with \`limit\` rather than give a text that is too
      long to open.`,
    params: {},
    method: { arguments: {}, returns: 'string' },
    run: ({ world }) => savedRunText(saveWorld(world)),
  }),
};

function requireFewSteps({ regions, definition }: World, seconds: number): void {
  if (seconds * regions.length < MAX_STEPS_PER_ADVANCE * (definition.shortestStep ?? 0)) return;
  const isBulkTurn = (region: Region): boolean => region.runsInBulk && region.levelSwitch !== undefined;
  for (const [inBulk, limit] of [
    [false, MAX_STEPS_PER_ADVANCE],
    [true, MAX_BULK_TURNS],
  ] as const) {
    const steps = regions.reduce(
      (sum, each) => (isBulkTurn(each) === inBulk ? sum + seconds / each.stepSeconds : sum),
      0,
    );
    if (steps <= limit) continue;
    const most = `${limit.toLocaleString('en')} ${regions[0].levelSwitch ? 'turns' : 'steps'}`;
    throw new LimitError('size', `${seconds} seconds take more than ${most}; advance in several calls`);
  }
}
