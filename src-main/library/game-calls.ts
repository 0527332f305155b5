import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import type { Call } from '../engine/pddl/model';
import { MAX_SITES } from '../engine/project/settings/sites-schema';
import { retireAgent, setFacts, spawnAgent } from '../engine/regions/planning/directing/directing';
import { reveal } from '../engine/regions/planning/directing/revealing';
import { callsIn } from '../engine/regions/planning/directing/script-player';
import { addToTurn, denyAction, withTurnUnderWay } from '../engine/regions/planning/directing/turn-edits';
import { askThePast } from '../engine/regions/planning/inspection/query';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import type { AlibiFailure } from '../engine/regions/planning/site/site-turn';
import type { SensorReading } from '../engine/regions/planning/site/views';
import { failedGoalsAt, findAgent, storyOf, worldName } from '../engine/studio/old-sites/agents';
import { saveSites } from '../engine/studio/old-sites/saving';
import type { SiteRun } from '../engine/studio/old-sites/site-run';
import { belongingsByText, whereaboutsOf } from '../engine/studio/old-sites/site-views';
import { totalCounters } from '../engine/studio/old-sites/totals';
import { callsOn, named, now, text } from './call';
import type { Game } from './game';
import { agentsAt, factsOf, possibleActions, statusOf } from './site-views';
import { bareTurn, forgottenAt, plainAction, plainTurn } from './turns';
import type { Answer, Deed } from './types';

/** So that an observability which equals a threshold is not rounded to just below it. */
const NUDGE = 1e-12;

const call = callsOn<Game>();
const site = text.optional();
const share = z.number().min(0).max(1);
const time = z.number().min(0);
const span = { from: time.optional(), to: time.optional() };

const reading = named({
  site,
  observability: share.optional(),
  distance: z.union([time, z.literal(Number.POSITIVE_INFINITY)], 'expected metres, 0 or more').optional(),
  visibility: share.optional(),
}).refine(
  ({ observability, distance, visibility }) =>
    [distance, visibility].every((part) => (part === undefined) !== (observability === undefined)),
  'expected "observability", or else "distance" and "visibility"',
);

/** What a game can do with a planning world. `World` tells what each means. */
export const GAME_CALLS = {
  time: call({}, ({ world }) => world.time),
  sites: call({}, ({ world }) => world.sites.map(statusOf)),
  observe: call({ readings: z.array(reading).max(MAX_SITES) }, ({ world }, { readings }) => {
    const { proximityRange } = world.project.settings.observer;
    const bySite: SensorReading[] = [];
    for (const { site, observability = 0, distance, visibility } of readings) {
      const part = observability > 0 ? observability + NUDGE : 0;
      bySite[world.site(site).index] = {
        distance: distance ?? (1 - part) * proximityRange,
        visibility: visibility ?? part,
      };
    }
    world.observe(bySite);
  }),
  advance: call({ seconds: time, hold: z.array(text).max(MAX_SITES).default([]) }, (game, { seconds, hold }) =>
    game.advance(
      seconds,
      hold.map((name) => game.world.site(name)),
    ),
  ),
  prepare: call({ milliseconds: time }, ({ world }, { milliseconds }) => {
    const deadline = now() + milliseconds;
    return world.prepare(() => now() >= deadline);
  }),
  pin: call({ level: z.int().nullable(), site }, ({ world }, { level, site }) =>
    world.pin(world.site(site), level ?? undefined),
  ),
  setImportance: call({ importance: share, site }, ({ world }, { importance, site }) =>
    world.setImportance(world.site(site), importance),
  ),
  setBudget: call({ budget: time.nullable() }, ({ world }, { budget }) => world.setBudget(budget ?? undefined)),

  upcoming: call({ site }, ({ world }, given) => {
    const site = world.site(given.site);
    return bareTurn(site, withTurnUnderWay(site.world));
  }),
  possibleActions: call({ agent: text }, ({ world }, given) => {
    const { site, agent } = findAgent(world, given.agent);
    return possibleActions(site, agent);
  }),
  act: call({ action: text, site }, (game, given) => {
    const calls = callsIn(given.action);
    const site = siteOfAction(game, calls[0], given.site);
    const turn = withTurnUnderWay(site.world, () => addToTurn(site.world, calls));
    return bareTurn(site, turn);
  }),
  deny: call({ action: text, site }, (game, given) => {
    const [denied, ...more] = callsIn(given.action);
    if (more.length > 0) throw new Refusal('deny one action at a time');
    const site = siteOfAction(game, denied, given.site);
    const turn = withTurnUnderWay(site.world, () => denyAction(site.world, denied));
    return bareTurn(site, turn);
  }),
  accept: call({ site }, (game, { site }) => game.accept(game.world.site(site))),
  set: call({ effect: text, site }, (game, { effect, site }) => {
    at(game, site, ({ world }) => setFacts(world, effect));
  }),
  reveal: call({ condition: text, site, time: time.optional() }, (game, { condition, site, time }) => {
    at(game, site, (each) => reveal(each.world, condition, knownUntil(game, each, time)));
  }),
  spawn: call({ type: text, site }, (game, { type, site }) =>
    at(game, site, (each) => worldName(each, spawnAgent(each.world, type).change?.name ?? '')),
  ),
  retire: call({ agent: text }, (game, given) => {
    const { site, agent } = findAgent(game.world, given.agent);
    game.beforeProposal([site], () => retireAgent(site.world, agent));
  }),

  travellers: call({}, ({ world }) => world.travel.travellers.map(whereaboutsOf)),
  send: call({ traveller: text, to: text }, ({ world }, { traveller, to }) =>
    world.travel.send(world.travel.find(traveller), world.site(to)),
  ),
  belongings: call({ traveller: text }, (game, { traveller }) => {
    const { travel } = game.world;
    const found = travel.find(traveller);
    return belongingsByText(game.beforeProposal([found.site], () => travel.belongingsOf(found)));
  }),

  agents: call({ site }, ({ world }, { site }) => agentsAt(world.site(site))),
  facts: call({ site }, ({ world }, { site }) => factsOf(world.site(site))),
  ask: call({ condition: text, site, ...span }, (game, { condition, site, from, to }) =>
    at(game, site, (each): Answer[] => {
      const { world } = each;
      const first = knownUntil(game, each, from ?? world.history.past.until);
      const result = askThePast(world, condition, first, knownUntil(game, each, to));
      if ('obstacles' in result) throw noAlibi(each, result);
      return result.answers.map(({ objects, from, to }) => ({
        objects: Object.fromEntries(result.variables.map((variable, index) => [variable, objects[index]])),
        from,
        to,
      }));
    }),
  ),
  story: call({ agent: text, ...span }, (game, { agent, from = 0, to = game.world.time }): Deed[] => {
    const { world } = game;
    const story = game.beforeProposal(world.sites, () => storyOf(world, agent, [from, to]));
    if ('failure' in story) throw noAlibi(story.site, story.failure);
    return story.doings.map(({ site, level, time, ...view }) => ({
      ...plainAction(world.site(site), view),
      site,
      level,
      time,
    }));
  }),
  history: call({ site, ...span }, ({ world }, { from = 0, to = world.time, ...given }) => {
    const site = world.site(given.site);
    return [...site.world.history.between(from, to)]
      .filter(({ start, end }) => (start === end ? start >= from && end <= to : end > from && start < to))
      .map((turn) => plainTurn(site, turn));
  }),
  forgotten: call({ site }, ({ world }, { site }) => forgottenAt(world.site(site))),
  failedGoals: call({ site }, ({ world }, { site }) => failedGoalsAt(world.site(site))),
  counters: call({}, ({ world }) => Object.fromEntries(totalCounters(world))),

  save: call({}, ({ world }) => JSON.stringify(saveSites(world))),
  choices: call({}, ({ world }) => world.levels.choices.map((choice) => ({ ...choice }))),
};

function at<Result>(game: Game, name: string | undefined, work: (site: SiteRun) => Result): Result {
  const site = game.world.site(name);
  return game.beforeProposal([site], () => work(site));
}

/** A time within the turn under way stands for the end of the one before. */
function knownUntil({ world }: Game, site: SiteRun, time = world.time): number {
  return time <= world.time ? Math.min(time, site.world.history.time) : time;
}

/** An action that names a traveller happens where that is. */
function siteOfAction({ world }: Game, { terms }: Call, name: string | undefined): SiteRun {
  const found = world.travel.travellers.find(({ traveller }) => terms.includes(traveller.name));
  return name === undefined && found ? found.site : world.site(name);
}

function noAlibi({ world }: SiteRun, failure: AlibiFailure): Refusal {
  return new Refusal(failureView(world, failure).message);
}
