/** The calls by which a game takes part in a site from frame to frame. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import { type Call as ActionCall, callFromText } from '../engine/pddl/model';
import { callsIn } from '../engine/regions/planning/directing/read-input';
import { readSupply, supplyEffect } from '../engine/regions/planning/directing/supplying';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import { RETRY_TURNS } from '../engine/regions/planning/region/control-commands';
import { finestAction, worldName } from '../engine/regions/planning/region/plain-turns';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import type { World } from '../engine/world/world';
import { call, text } from './call';
import type { GivenGoal, PendingAction, Report, Watch } from './control-types';
import { action, siteOfAction, whereItHappens } from './directing-calls';
import { agentName, command, findAgent, siteName, siteOf, splitName } from './regions';

const MOST_ITEMS = 1_000_000;

const pddlName = text.transform((name) => name.trim().toLowerCase().normalize('NFC'));
const condition = text.describe('A PDDL condition, such as `(exists (?p - person) (at ?p vault))`.');
const goal = text.describe('A PDDL condition, in which `?self` is the agent.');
/** A plain loop checks the rows, since a game may pass thousands in each frame. */
const rows = z
  .array(z.unknown())
  .max(MOST_ITEMS)
  .pipe(z.custom<(string | number)[][]>(areRows, 'expected lists of names and finite numbers'));

export const CONTROL_CALLS = {
  perform: call({
    summary: `Does an action of the finest level now, before the turn under way, and gives it. It takes no time and leaves
      its agent free, so it may be called any number of times in a turn. Rules that it sets off fire at once. It is
      refused where the action cannot run, and the message names what is in the way.`,
    params: { action, site: siteOfAction },
    method: { only: 'planning', arguments: { action: 'string', 'site?': 'string' }, returns: 'Action' },
    run(driver, given) {
      const performed = oneCallIn(given.action);
      const site = whereItHappens(driver.world, performed, given.site);
      command(driver, site, 'perform', { call: performed });
      return finestAction(site, performed);
    },
  }),
  carryOut: call({
    summary: `Says which actions the game carries out itself, in place of any earlier list. When an agent at the finest
      level chooses one, there is a \`request\` event, and the agent and the effects wait for \`report\`.`,
    params: {
      actions: z
        .array(z.union([pddlName, z.strictObject({ action: pddlName, agents: z.array(text).optional() })]))
        .max(MOST_ITEMS)
        .describe('Names of actions. Write `{ action, agents }` to carry one out only for some agents.'),
      site: siteName,
    },
    method: {
      only: 'planning',
      arguments: { actions: '(string | { action: string; agents?: string[] })[]', 'site?': 'string' },
      returns: 'void',
    },
    run(driver, given) {
      const site = siteOf(driver.world, given.site);
      const actions = given.actions.map((each) =>
        typeof each === 'string'
          ? { action: each }
          : { action: each.action, agents: each.agents?.map((name) => nameAt(driver.world, site, name)) },
      );
      command(driver, site, 'carryOut', { actions });
    },
  }),
  report: call({
    summary: `Tells how a requested action has ended. \`done\` applies it as \`perform\` does, and counts as \`failed\` where
      it can no longer run. After \`failed\` the agent plans anew without that call, and after \`interrupted\` it just
      decides afresh. It gives the outcome that counts, and is refused where the action was not requested.`,
    params: {
      action: text.describe('The `text` of the requested action.'),
      outcome: z.enum(['done', 'failed', 'interrupted']),
      site: siteOfAction,
      retryAfter: z
        .number()
        .min(0)
        .max(1e12)
        .optional()
        .describe(`The world seconds for which a failed call is avoided. The default is ${RETRY_TURNS} finest turns.`),
    },
    method: {
      only: 'planning',
      arguments: {
        action: 'string',
        outcome: "'done' | 'failed' | 'interrupted'",
        'where?': 'string | { site?: string; retryAfter?: number }',
      },
      returns: 'Report',
    },
    run(driver, { outcome, retryAfter, ...given }): Report {
      const reported = oneCallIn(given.action);
      const site = whereItHappens(driver.world, reported, given.site);
      return command(driver, site, 'report', { call: reported, outcome, retryAfter });
    },
  }),
  pending: call({
    summary: 'The requested actions on which the game has not yet reported, oldest first. A saved run keeps them.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'PendingAction[]' },
    run({ world }, given): PendingAction[] {
      const site = siteOf(world, given.site);
      return site.simulation.control.handover
        .list()
        .map(({ action, since }) => ({ ...finestAction(site, callFromText(action)), since }));
    },
  }),
  supply: call({
    summary: `Replaces the facts of a predicate that the project lists under \`supplied\`, or sets numbers of such a
      function. Only the differences enter the history, so it may be called in every frame.`,
    params: {
      name: pddlName.describe('The predicate or function.'),
      facts: rows.describe("The objects of each fact, as `[['ann', 'bob']]`. For a number, its value follows them."),
      site: siteName,
      of: z
        .array(text)
        .max(MOST_ITEMS)
        .optional()
        .describe('Replaces only the facts whose first object is one of these.'),
    },
    method: {
      only: 'planning',
      arguments: {
        name: 'string',
        facts: '(string | number)[][]',
        'where?': 'string | { site?: string; of?: string[] }',
      },
      returns: 'void',
    },
    run(driver, { name, facts, of, ...given }) {
      const site = siteOf(driver.world, given.site);
      const { simulation } = site;
      if (!simulation.knowsFinest && simulation.level < simulation.project.levels.length) {
        readSupply(simulation, name, facts, of);
        const failure = command(driver, site, 'explain', { until: site.time });
        if (failure) throw new Refusal(`this needs the finest level, but ${failureView(simulation, failure).message}`);
      }
      const effect = supplyEffect(simulation, name, facts, of);
      if (effect) command(driver, site, 'supply', { name, effect });
    },
  }),
  giveGoal: call({
    summary: `Gives an agent a goal, which comes after those given earlier and before the project's. There is a \`goal\`
      event when it is reached, and it then ends. A traveller that is due to leave does that first.`,
    params: {
      agent: agentName,
      goal,
      keep: z.boolean().default(false).describe('The agent keeps the goal true until it is withdrawn.'),
    },
    method: {
      only: 'planning',
      arguments: { agent: 'string', goal: 'string', 'options?': '{ keep?: boolean }' },
      returns: 'void',
    },
    run(driver, given) {
      const { site, agent } = findAgent(driver.world, given.agent);
      command(driver, site, 'giveGoal', { ...given, agent });
    },
  }),
  withdrawGoal: call({
    summary: 'Takes back a goal that was given to an agent, or without `goal` all of them.',
    params: { agent: agentName, goal: goal.optional() },
    method: { only: 'planning', arguments: { agent: 'string', 'goal?': 'string' }, returns: 'void' },
    run(driver, given) {
      const { site, agent } = findAgent(driver.world, given.agent);
      command(driver, site, 'withdrawGoal', { ...given, agent });
    },
  }),
  givenGoals: call({
    summary: "The goals that were given to a site's agents and have not ended.",
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'GivenGoal[]' },
    run({ world }, given): GivenGoal[] {
      const { site, simulation } = siteOf(world, given.site);
      return simulation.control.goals.list().map((each) => ({ ...each, agent: worldName(site, each.agent) }));
    },
  }),
  watch: call({
    summary: `From now on, gives a \`watch\` event whenever a condition becomes true or false. It gives whether the condition
      holds now, or \`null\` while a hand-written level without words for it runs. Watching changes nothing about the run.`,
    params: { condition, site: siteName },
    method: { only: 'planning', arguments: { condition: 'string', 'site?': 'string' }, returns: 'boolean | null' },
    run: (driver, { condition, site }) => command(driver, siteOf(driver.world, site), 'watch', { condition }) ?? null,
  }),
  unwatch: call({
    summary: 'Stops watching a condition.',
    params: { condition, site: siteName },
    method: { only: 'planning', arguments: { condition: 'string', 'site?': 'string' }, returns: 'void' },
    run: (driver, { condition, site }) => command(driver, siteOf(driver.world, site), 'unwatch', { condition }),
  }),
  watches: call({
    summary: 'The conditions that are watched at a site.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'Watch[]' },
    run: ({ world }, { site }): Watch[] =>
      siteOf(world, site)
        .simulation.control.watches.list()
        .map(({ condition, holds = null }) => ({ condition, holds })),
  }),
};

function areRows(list: unknown): boolean {
  const isItem = (item: unknown): boolean => typeof item === 'string' || Number.isFinite(item);
  return Array.isArray(list) && list.every((row) => Array.isArray(row) && row.every(isItem));
}

function oneCallIn(written: string): ActionCall {
  const [first, ...more] = callsIn(written);
  if (more.length > 0) throw new Refusal('give one action at a time');
  return first;
}

/** The name within a site of an agent that is given by that name or by its world-wide one. */
function nameAt(world: World, site: SiteRegion, name: string): string {
  const { site: home, agent } = splitName(name);
  if (home !== undefined && siteOf(world, home) !== site) throw new Refusal(`${name} is not of ${site.name}`);
  return agent;
}
