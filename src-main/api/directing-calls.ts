/** The calls by which a game, a player or a designer changes what happens at a site. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import type { Call as ActionCall } from '../engine/pddl/model';
import { callsIn } from '../engine/regions/planning/directing/read-input';
import { readScript } from '../engine/regions/planning/directing/script';
import { requireAgent } from '../engine/regions/planning/inspection/query';
import { forcibleActions } from '../engine/regions/planning/region/forcible-actions';
import { bareTurn, plainAction, worldName } from '../engine/regions/planning/region/plain-turns';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import { ScriptPlayer } from '../engine/world/script-player';
import type { World } from '../engine/world/world';
import { call, text } from './call';
import { agentName, command, findAgent, knownUntil, mustRunOn, siteName, siteOf, siteOfTraveller } from './regions';

export const action = text.describe('An action as PDDL, such as `(buy hero ann)`.');
export const siteOfAction = siteName.describe(
  'It may be left out where there is only one, or where the action names a traveller.',
);

export const DIRECTING_CALLS = {
  upcoming: call({
    summary: `The turn under way, as it will run unless something changes it. Use it to animate or to veto what agents
      are about to do. Looking changes nothing about the run.`,
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'Turn' },
    run({ world }, given) {
      const site = siteOf(world, given.site);
      return bareTurn(site, site.upcoming());
    },
  }),
  possibleActions: call({
    summary: 'What an agent could do in the turn under way, at the level that runs. Each `text` can be given to `act`.',
    params: { agent: agentName },
    method: { only: 'planning', arguments: { agent: 'string' }, returns: 'Action[]' },
    run({ world }, given) {
      const { site, agent } = findAgent(world, given.agent);
      requireAgent(site.simulation, agent);
      return forcibleActions(site.simulation, { agent }).actions.map((view) => plainAction(site.site, view));
    },
  }),
  act: call({
    summary: `Puts an action into the turn under way, and gives that turn. An agent who was about to do something that
      interferes idles instead. The site keeps its level until the turn ends, and every alibi holds the action. It is
      refused where the action cannot run now or no alibi is found for it, and the message names what is in the way.`,
    params: { action, site: siteOfAction },
    method: { only: 'planning', arguments: { action: 'string', 'site?': 'string' }, returns: 'Turn' },
    run(driver, given) {
      const calls = callsIn(given.action);
      const site = whereItHappens(driver.world, calls[0], given.site);
      return bareTurn(site, command(driver, site, 'act', { calls }));
    },
  }),
  deny: call({
    summary: `Takes an action out of the turn under way, so that its agent idles, and gives that turn. A change of level
      replaces the turn. It is refused where the turn does not have the action.`,
    params: { action, site: siteOfAction },
    method: { only: 'planning', arguments: { action: 'string', 'site?': 'string' }, returns: 'Turn' },
    run(driver, given) {
      const [denied, ...more] = callsIn(given.action);
      if (more.length > 0) throw new Refusal('deny one action at a time');
      const site = whereItHappens(driver.world, denied, given.site);
      return bareTurn(site, command(driver, site, 'deny', { call: denied }));
    },
  }),
  redraw: call({
    summary: 'Throws the turn under way away, with its edits, so that all agents choose again with other luck.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'void' },
    run: (driver, { site }) => command(driver, siteOf(driver.world, site), 'redraw', {}),
  }),
  set: call({
    summary: `Changes facts and numbers now, before the turn under way. A fact with one value, such as a place, loses
      its old one. An action that \`act\` put in and that can then no longer run, or have an alibi, gives a \`lapse\` event.`,
    params: { effect: text.describe('A PDDL effect, in the words of any level.'), site: siteName },
    method: { only: 'planning', arguments: { effect: 'string', 'site?': 'string' }, returns: 'void' },
    run(driver, { effect, site }) {
      command(driver, siteOf(driver.world, site), 'set', { effect });
    },
  }),
  reveal: call({
    summary: `Binds all alibis to a condition having held, as when the player has learnt of it. It is refused where that
      contradicts what is already known.`,
    params: {
      condition: text.describe('A PDDL condition.'),
      site: siteName,
      time: z.number().min(0).optional().describe('When it held. The default is now.'),
    },
    method: {
      only: 'planning',
      arguments: { condition: 'string', 'where?': 'string | { site?: string; time?: number }' },
      returns: 'void',
    },
    run(driver, { condition, time, ...given }) {
      const site = siteOf(driver.world, given.site);
      const { world } = driver;
      if (mustRunOn(world, site, time ?? world.time))
        command(driver, site, 'revealAhead', { condition, time: time ?? world.time });
      else command(driver, site, 'reveal', { condition, time: knownUntil(world, site, time) });
    },
  }),
  spawn: call({
    summary:
      "Brings in the next free agent of one of the project's pools, and gives its name. It is refused where none is left.",
    params: {
      type: text.describe('The type that the pool is for.'),
      site: siteName,
      effect: text.optional().describe("A PDDL effect that follows the pool's `start`, with `?self` for the agent."),
    },
    method: {
      only: 'planning',
      arguments: { type: 'string', 'where?': 'string | { site?: string; effect?: string }' },
      returns: 'string',
    },
    run(driver, { type, effect, ...given }) {
      const site = siteOf(driver.world, given.site);
      return worldName(site.site, command(driver, site, 'spawn', { type, effect }).change?.name ?? '');
    },
  }),
  retire: call({
    summary: 'Takes an agent out of the world, with every fact about it that can change. A traveller cannot retire.',
    params: { agent: agentName },
    method: { only: 'planning', arguments: { agent: 'string' }, returns: 'void' },
    run(driver, given) {
      const { site, agent } = findAgent(driver.world, given.agent);
      command(driver, site, 'retire', { agent });
    },
  }),
  runSchedule: call({
    summary: `Runs one site for so many turns at each level, by a script for as long as that lasts. It ends early where a
      level cannot be reached. It gives the place of the script's first line that was not played.`,
    params: {
      site: siteName,
      schedule: z.array(z.object({ level: z.int().min(1), turns: z.int().min(0) })),
      script: z.object({ text: z.string(), file: z.string() }).optional(),
    },
    run({ world }, { site, schedule, script }) {
      const player = new ScriptPlayer(world, siteOf(world, site), readScript(script?.text ?? '', script?.file ?? ''));
      player.follow(schedule);
      return player.unplayed;
    },
  }),
};

/** An action that names a traveller happens where that traveller is. */
export function whereItHappens(world: World, { terms }: ActionCall, site: string | undefined): SiteRegion {
  const withTraveller = site === undefined ? terms.flatMap((term) => siteOfTraveller(world, term) ?? []) : [];
  return withTraveller.at(0) ?? siteOf(world, site);
}
