/** The calls that ask about the present and the past of a planning world. */

import { z } from 'zod';
import { finish, mapping, type Paced } from '../engine/base/paced';
import { Refusal } from '../engine/base/refusal';
import { callFromText } from '../engine/pddl/model';
import type { SiteDefinition } from '../engine/project/project';
import { requireRemembered } from '../engine/regions/planning/directing/revealing';
import {
  type AgentActionView,
  answering,
  checkedQuestion,
  listingDoings,
  type QueryAnswers,
  readQuestion,
  requireAgent,
} from '../engine/regions/planning/inspection/query';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import { plainAction, plainChange, plainTurn, worldName } from '../engine/regions/planning/region/plain-turns';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import { actionView, declarationOf } from '../engine/regions/planning/site/action-views';
import type { RefinementFailure } from '../engine/regions/planning/site/views';
import { call, type Driver, text } from './call';
import {
  agentName,
  command,
  findAgent,
  knownUntil,
  laggingSitesOf,
  mustRunOn,
  siteName,
  siteOf,
  siteOfTraveller,
  splitName,
} from './regions';
import { type PastSource, presentPast } from './site-past';
import type { Answer, Deed, Facts, FailedGoal, Forgotten } from './types';

const time = z.number().min(0).optional();
const span = {
  from: time.describe('The default is the start of what is remembered.'),
  to: time.describe('The default is now.'),
};
const toldSpan = { ...span, to: time.describe("The default is the end of the site's latest turn.") };
const question = {
  condition: text.describe('A PDDL condition, such as `(at ?who shop)`.'),
  site: siteName,
  ...toldSpan,
};
/** A time that a user has typed may lie before the run's start, which the world explains better than a schema. */
const anySpan = { from: z.number().optional(), to: z.number().optional() };
const WHERE = 'string | (Span & { site?: string })';

type Asked<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;
type OrFailure<Result> = Result | { failure: RefinementFailure };

export const QUESTION_CALLS = {
  agents: call({
    summary: 'The world-wide names of the agents that are at a site.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'string[]' },
    run({ world }, given) {
      const { site, simulation } = siteOf(world, given.site);
      const { absent, level } = simulation;
      return simulation.agentsAt(level).flatMap((agent) => (absent.has(agent) ? [] : worldName(site, agent)));
    },
  }),
  facts: call({
    summary: 'What holds at a site after its latest turn, at the level that runs. What never changes is left out.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'Facts' },
    run: ({ world }, { site }) => factsAt(siteOf(world, site)),
  }),
  ask: call({
    summary: `Which objects made a condition true, and when. It answers from the finest story, whose alibis
      then bind the run. It is refused for forgotten time, and where a turn has no alibi.`,
    params: question,
    method: { only: 'planning', arguments: { condition: 'string', 'where?': WHERE }, returns: 'Answer[]' },
    run: (driver, given): Answer[] => finish(plainAnswers(unlessFailed(answersTo(driver, given)))),
  }),
  askInFull: call({
    summary: 'Like `ask`, with the level that answered and the turn of each answer, or else the turn without an alibi.',
    params: { ...question, ...anySpan },
    run: answersTo,
  }),
  story: call({
    summary: `What an agent did or took part in, in order, at the finest level and wherever it was. It finds the alibis
      that this needs, and is refused where a turn has none.`,
    params: { agent: agentName, ...toldSpan },
    method: { only: 'planning', arguments: { agent: 'string', 'span?': 'Span' }, returns: 'Deed[]' },
    run: (driver, given): Deed[] => finish(telling(driver, given, presentPast(driver))),
  }),
  storyInFull: call({
    summary: 'Like `story`, with the turn of each action, or else the turn without an alibi.',
    params: { agent: agentName, ...anySpan },
    run: (driver, given) => finish(storyOf(driver, given, presentPast(driver))),
  }),
  history: call({
    summary: 'The turns and changes that ran at a site, with such alibis as they have so far. It looks for no more.',
    params: { site: siteName, ...span },
    method: { only: 'planning', arguments: { 'where?': WHERE }, returns: 'Turn[]' },
    run({ world }, { from = 0, to = world.time, ...given }) {
      const site = siteOf(world, given.site);
      site.simulation.findOwedAlibis(() => false);
      return [...site.simulation.history.between(from, to)]
        .filter(({ start, end }) => (start === end ? start >= from && end <= to : end > from && start < to))
        .map((turn) => plainTurn(site, turn));
    },
  }),
  forgotten: call({
    summary: "Up to when a site's past is forgotten, and the events and changes from then that are still on record.",
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'Forgotten' },
    run: ({ world }, { site }) => forgottenAt(siteOf(world, site)),
  }),
  failedGoals: call({
    summary: 'The goals that agents at a site found out of their reach, each with how often and why.',
    params: { site: siteName },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'FailedGoal[]' },
    run({ world }, given): FailedGoal[] {
      const site = siteOf(world, given.site);
      // The agents decide first, so that the answer is the same whether or not the turn under way was looked at.
      site.simulation.beforeSteering();
      return site.failedGoals().map((failed) => ({ ...failed, agent: worldName(site.site, failed.agent) }));
    },
  }),
};

function unlessFailed<Result extends object>(result: OrFailure<Result>): Result {
  if ('failure' in result) throw new Refusal(result.failure.message);
  return result;
}

/** The work of `ask`. */
export function asking(driver: Driver, given: Asked<typeof question>, source: PastSource): Paced<Answer[]> {
  const { site, from, to } = spanOfQuestion(driver, given);
  const condition = checkedQuestion(site.simulation, given.condition, from, to);
  return source(
    site,
    to,
  )(function* ({ simulation, failure }) {
    if (failure) throw new Refusal(failureView(simulation, failure).message);
    return yield* plainAnswers(yield* answering(simulation, condition, from, to));
  });
}

function plainAnswers({ variables, answers }: QueryAnswers): Paced<Answer[]> {
  return mapping(answers, ({ objects, from, to }) => ({
    objects: Object.fromEntries(variables.map((variable, index) => [variable, objects[index]])),
    from,
    to,
  }));
}

function answersTo(driver: Driver, given: Asked<typeof question>): OrFailure<QueryAnswers> {
  const { site, from, to } = spanOfQuestion(driver, given);
  const result = command(driver, site, 'ask', { condition: given.condition, from, to });
  return 'obstacles' in result ? { failure: failureView(site.simulation, result) } : result;
}

/** The site and the time that a question is about. The site runs on where that time lies within its turn under way. */
function spanOfQuestion(
  driver: Driver,
  { condition, from, to, ...given }: Asked<typeof question>,
): { site: SiteRegion; from: number; to: number } {
  const { world } = driver;
  const site = siteOf(world, given.site);
  const latest = to ?? from;
  if (latest !== undefined && (from ?? 0) <= latest && mustRunOn(world, site, latest)) {
    // A question that is refused must leave the site as it was.
    readQuestion(condition, site.simulation.project.levels);
    if (from !== undefined) requireRemembered(site.simulation, from);
    command(driver, site, 'tellUntil', { until: latest });
  }
  const first = knownUntil(world, site, from ?? site.simulation.history.past.until);
  return { site, from: first, to: knownUntil(world, site, to) };
}

/** The work of `story`. */
export function telling(
  driver: Driver,
  given: Asked<typeof span> & { agent: string },
  source: PastSource,
): Paced<Deed[]> {
  const story = storyOf(driver, given, source);
  const definitions = new Map(laggingSitesOf(driver.world).map(({ name, site }) => [name, site]));
  return (function* () {
    return yield* mapping(unlessFailed(yield* story).doings, ({ site, level, time, ...view }) => ({
      ...plainAction(definitions.get(site) as SiteDefinition, view),
      site,
      level,
      time,
    }));
  })();
}

/** Only the sites that the agent was at get alibis. */
function storyOf(
  driver: Driver,
  { agent: name, from = 0, to: until }: Asked<typeof span> & { agent: string },
  source: PastSource,
): Paced<OrFailure<{ doings: (AgentActionView & { site: string })[] }>> {
  const { world } = driver;
  const to = until ?? world.time;
  const { site: named, agent } = splitName(name);
  // Only alibis that must be searched for are worth sparing.
  const wasAt = ({ simulation }: SiteRegion): boolean =>
    simulation.knowsFinest ||
    [...simulation.history.between(from, to)].some(
      (turn) => turn.start < to && turn.end > from && !simulation.stateBeside(turn, 'after').absent.has(agent),
    );
  const isTraveller = named === undefined && siteOfTraveller(world, agent) !== undefined;
  if (until !== undefined) {
    const { site } = findAgent(world, name);
    requireAgent(site.simulation, agent, name);
    const isThere = !site.simulation.absent.has(agent);
    if (isThere && mustRunOn(world, site, Math.min(to, world.time)))
      command(driver, site, 'tellUntil', { until: Math.min(to, world.time) });
  }
  const sites = isTraveller ? laggingSitesOf(world).filter(wasAt) : [findAgent(world, name).site];
  if (!isTraveller) requireAgent(sites[0].simulation, agent);
  const pasts = sites.map((site) => ({ site: site.name, read: source(site, to) }));
  return (function* () {
    const doings: (AgentActionView & { site: string })[] = [];
    for (const { site, read } of pasts) {
      const failure = yield* read(function* ({ simulation, failure }) {
        if (failure) return failureView(simulation, failure);
        yield* mapping(yield* listingDoings(simulation, agent, from, to), (doing) => doings.push({ ...doing, site }));
        return undefined;
      });
      if (failure) return { failure };
    }
    return { doings: doings.sort((first, second) => first.time - second.time) };
  })();
}

function factsAt({ simulation }: SiteRegion): Facts {
  const { absent } = simulation;
  const isHere = (fact: string): boolean =>
    absent.size === 0 || !callFromText(fact).terms.some((term) => absent.has(term));
  const facts: Facts = {};
  for (const [fact, value] of simulation.present().changing())
    if ((value === true || Number.isFinite(value)) && isHere(fact)) facts[fact] = value;
  return facts;
}

/** An action that the project no longer has is left out. */
function forgottenAt({ site, simulation }: SiteRegion): Forgotten {
  const { project, history } = simulation;
  const { until, events, eventCount } = history.past;
  return {
    until,
    events: events.map(({ time, level, calls = [], change }) => ({
      time,
      level,
      actions: calls
        .map(callFromText)
        .filter((each) => level <= project.levels.length && declarationOf(project, level, each))
        .map((action) => plainAction(site, actionView(simulation, level, action))),
      ...(change && { change: plainChange(change) }),
    })),
    dropped: eventCount - events.length,
  };
}
