import { z } from 'zod';
import { type Call, callText } from '../engine/pddl/model';
import { MAX_SITES } from '../engine/project/sites-schema';
import { readNumber } from '../engine/task/numbers';
import { holds } from '../engine/task/task';
import {
  denyAction,
  forceActions,
  retireAgent,
  reveal,
  setFacts,
  spawnAgent,
} from '../engine/worlds/planning/directing';
import { failureView } from '../engine/worlds/planning/inspection/turn-views';
import { askThePast } from '../engine/worlds/planning/query';
import type { Failure } from '../engine/worlds/planning/refinement/history-refiner';
import { callsIn } from '../engine/worlds/planning/script-player';
import { Refusal } from '../engine/worlds/refusal';
import { splitName, storyOf, worldName } from '../engine/worlds/sites/agents';
import { saveSites } from '../engine/worlds/sites/saving';
import type { SiteRun } from '../engine/worlds/sites/site-run';
import { belongingsByText, whereaboutsOf } from '../engine/worlds/sites/site-views';
import { totalCounters } from '../engine/worlds/sites/totals';
import type { Reading } from '../engine/worlds/views';
import { callsOn, now, text } from './call';
import type { Game } from './game';
import { plainAction, plainTurn } from './turns';
import type { Answer, Deed, Facts, Site } from './types';

/** So that an observability which equals a threshold is not rounded to just below it. */
const NUDGE = 1e-12;

const call = callsOn<Game>();
const site = text.optional();
const share = z.number().min(0).max(1);
const time = z.number().min(0);
const span = { from: time.optional(), to: time.optional() };

const reading = z
  .strictObject({
    site,
    observability: share.optional(),
    distance: z.union([time, z.literal(Number.POSITIVE_INFINITY)], 'expected metres, 0 or more').optional(),
    visibility: share.optional(),
  })
  .refine(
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
    const bySite: Reading[] = [];
    for (const { site, observability = 0, distance, visibility } of readings) {
      const part = observability > 0 ? observability + NUDGE : 0;
      bySite[world.site(site).index] = {
        distance: distance ?? (1 - part) * proximityRange,
        visibility: visibility ?? part,
      };
    }
    world.observe(bySite);
  }),
  advance: call({ seconds: time }, (game, { seconds }) => game.advance(seconds)),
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

  upcoming: call({ site }, (game, named) => {
    const site = game.world.site(named.site);
    return plainTurn(site, game.withProposal(site));
  }),
  act: call({ action: text, site }, (game, named) => {
    const calls = callsIn(named.action);
    const site = siteOfAction(game, calls[0], named.site);
    return plainTurn(
      site,
      game.withProposal(site, () => forceActions(site.world, calls)),
    );
  }),
  deny: call({ action: text, site }, (game, named) => {
    const [denied, ...more] = callsIn(named.action);
    if (more.length > 0) throw new Refusal('deny one action at a time');
    const site = siteOfAction(game, denied, named.site);
    return plainTurn(
      site,
      game.withProposal(site, () => denyAction(site.world, denied)),
    );
  }),
  set: call({ effect: text, site }, (game, { effect, site }) => {
    at(game, site, ({ world }) => setFacts(world, effect));
  }),
  reveal: call({ condition: text, site, time: time.optional() }, (game, { condition, site, time }) => {
    at(game, site, (each) => reveal(each.world, condition, knownUntil(game, each, time)));
  }),
  spawn: call({ type: text, site }, (game, { type, site }) =>
    at(game, site, (each) => worldName(each, spawnAgent(each.world, type).change?.name ?? '')),
  ),
  retire: call({ agent: text, site }, (game, named) => {
    const { agent, site = named.site } = splitName(named.agent);
    at(game, site, ({ world }) => retireAgent(world, agent));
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

  facts: call({ site }, ({ world }, { site }) => factsOf(world.site(site))),
  ask: call({ condition: text, site, ...span }, (game, { condition, site, from, to }) =>
    at(game, site, (each): Answer[] => {
      const { world } = each;
      const first = knownUntil(game, each, from ?? world.history.roots.at(0)?.start ?? world.history.time);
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
  history: call({ site, ...span }, ({ world }, { from = 0, to = world.time, ...named }) => {
    const site = world.site(named.site);
    return site.world.history.roots
      .filter(({ start, end }) => (start === end ? start >= from && end <= to : end > from && start < to))
      .map((turn) => plainTurn(site, turn));
  }),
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
  const named = world.travel.travellers.find(({ traveller }) => terms.includes(traveller.name));
  return name === undefined && named ? named.site : world.site(name);
}

function noAlibi({ world }: SiteRun, failure: Failure): Refusal {
  return new Refusal(failureView(world.ground, failure).message);
}

function statusOf({ name, site, world, wanted, observability, importance, recentImportance, cost }: SiteRun): Site {
  return {
    name,
    position: [...site.position],
    time: world.history.time,
    level: world.level,
    wanted,
    pinned: world.pinnedLevel !== undefined,
    observability,
    importance: Math.min(importance + recentImportance, 1),
    cost,
    ...(world.failure && { failure: failureView(world.ground, world.failure).message }),
  };
}

function factsOf({ world: { running, state, absent } }: SiteRun): Facts {
  const { task, level } = running;
  const isHere = ({ terms }: Call): boolean => !terms.some((term) => absent.has(term));
  const facts: Facts = {};
  task.facts.forEach((fact, index) => {
    if (holds(state, index) && running.declares(fact) && isHere(fact)) facts[callText(fact)] = true;
  });
  task.numbers.forEach((fluent, index) => {
    const value = readNumber(task, state, index);
    const isDeclared = level.domain.functions.some(({ name }) => name === fluent.name);
    if (Number.isFinite(value) && isDeclared && isHere(fluent)) facts[callText(fluent)] = value;
  });
  return facts;
}
