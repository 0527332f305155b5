/** The calls that question witnesses. Their work can be paused, and only the alibis that it needs change the run. */

import { z } from 'zod';
import { after, finish, mapping, type Paced } from '../engine/base/paced';
import { Refusal } from '../engine/base/refusal';
import { type Call, callText } from '../engine/pddl/model';
import { timeText } from '../engine/project/clock';
import { callsIn } from '../engine/regions/planning/directing/read-input';
import { requireRemembered } from '../engine/regions/planning/directing/revealing';
import { requireAgent } from '../engine/regions/planning/inspection/query';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import { plainAction, worldName } from '../engine/regions/planning/region/plain-turns';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import { actionView, declarationOf } from '../engine/regions/planning/site/action-views';
import { justAfter } from '../engine/regions/planning/site/finest-past';
import type { SiteSimulation } from '../engine/regions/planning/site/site-simulation';
import { findDeed } from '../engine/regions/planning/witnessing/find-deed';
import { finestPastOf } from '../engine/regions/planning/witnessing/finest-past-of';
import { type SiteSighting, testimonyAt } from '../engine/regions/planning/witnessing/testimony';
import { type SiteWitness, witnessesAt } from '../engine/regions/planning/witnessing/witnesses';
import { call, type Driver, text } from './call';
import { AlibiError } from './error';
import {
  agentName,
  command,
  findAgent,
  laggingSitesOf,
  mustRunOn,
  siteName,
  siteOf,
  siteOfTraveller,
  splitName,
} from './regions';
import { type PastSource, presentPast, type SitePast } from './site-past';
import type { Span } from './types';
import type { Sighting, Witness } from './witness-types';

const time = z.number().min(0).optional();

const deed = z.union(
  [text, z.object({ text, agent: text.optional(), site: text.optional(), time, start: time })],
  'expected an action as PDDL, or an object with that as its "text"',
);

export const WITNESS_CALLS = {
  testimony: call({
    summary: `What an agent saw, in order and wherever it was: the actions that it did or saw, who came and went, and
      whom it had in sight for how long. Time that is forgotten is an entry too. It finds the alibis that this needs,
      and is refused where a turn has none.`,
    params: {
      agent: agentName,
      from: time.describe('The default is the start of the run.'),
      to: time.describe('The default is now. If it equals `from`, the testimony is about that one moment.'),
    },
    method: { only: 'planning', arguments: { agent: 'string', 'span?': 'Span' }, returns: 'Sighting[]' },
    run: (driver, given): Sighting[] => finish(testimonyOf(driver, given, presentPast(driver))),
  }),
  witnesses: call({
    summary: `The other agents who saw a deed, the earliest first. They are exactly those whose testimony has it. It
      finds the alibis that this needs, and is refused for forgotten time and for a deed that did not happen.`,
    params: {
      deed: deed.describe('An action as `story`, `testimony`, `history` or an event gives it, or its PDDL text.'),
      time: time.describe('When it or its turn began. The default is the `time` or `start` that the deed has.'),
      site: siteName.describe("The default is the deed's own site, or that of its agent if that is a resident."),
    },
    method: {
      only: 'planning',
      arguments: { deed: 'Action | Deed | string', 'where?': 'string | { time?: number; site?: string }' },
      returns: 'Witness[]',
    },
    run: (driver, given): Witness[] => finish(witnessesOf(driver, given, presentPast(driver))),
  }),
};

/** The work of `testimony`. Only the sites that the agent was at get alibis. */
export function testimonyOf(driver: Driver, given: Span & { agent: string }, source: PastSource): Paced<Sighting[]> {
  const { world } = driver;
  const { from = 0, to = Math.max(from, world.time) } = given;
  const { site: home, agent } = findAgent(world, given.agent);
  requireAgent(home.simulation, agent, given.agent);
  requireSpan(home, from, to);
  const until = Math.min(to, world.time);
  if (given.to !== undefined && !home.simulation.absent.has(agent) && mustRunOn(world, home, until))
    command(driver, home, 'tellUntil', { until });
  const sites = siteOfTraveller(world, agent) ? laggingSitesOf(world) : [home];
  const wasThere = (simulation: SiteSimulation): boolean =>
    sites.length === 1 || finestPastOf(simulation).mayHaveHosted(agent, from, to);
  let forgotten = Math.max(...sites.map(({ simulation }) => simulation.history.past.until));
  const pasts = sites
    .filter(({ simulation }) => simulation.knowsFinest || (remembersAny(simulation, from, to) && wasThere(simulation)))
    .map((site) => ({ site: site.site, read: source(site, explainedUntil(site, from, to)) }));
  return (function* () {
    const sightings: Sighting[] = [];
    for (const { site, read } of pasts)
      yield* read(function* (past) {
        const { simulation } = past;
        forgotten = Math.max(forgotten, simulation.history.past.until);
        if (simulation.knowsFinest && !wasThere(simulation)) return;
        const seen = yield* sightingsIn(past, agent, from, to);
        yield* mapping(seen, (each) => sightings.push(plainSighting({ site, simulation }, each)));
      });
    const momentOf = (each: Sighting): number => ('seenAt' in each ? each.seenAt : each.time);
    sightings.sort((first, second) => momentOf(first) - momentOf(second));
    if (forgotten > from) sightings.unshift({ kind: 'forgotten', time: from, until: Math.min(forgotten, to) });
    return sightings;
  })();
}

/** Lists what an agent saw in the remembered part of a span at one site, after finding the alibis for it. */
export function* sightingsAt(
  driver: Driver,
  site: SiteRegion,
  agent: string,
  from: number,
  to: number,
): Paced<SiteSighting[]> {
  if (!remembersAny(site.simulation, from, to)) return [];
  return yield* presentPast(driver)(site, explainedUntil(site, from, to))((past) => sightingsIn(past, agent, from, to));
}

function* sightingsIn(
  { simulation, failure }: SitePast,
  agent: string,
  from: number,
  to: number,
): Paced<SiteSighting[]> {
  if (failure) throw new Refusal(failureView(simulation, failure).message);
  if (!remembersAny(simulation, from, to)) return [];
  const first = Math.max(from, simulation.history.past.until);
  yield* simulation.reader().seeking(first);
  return yield* testimonyAt(simulation, agent, first, to);
}

function remembersAny({ history }: SiteSimulation, from: number, to: number): boolean {
  return Math.max(from, history.past.until) <= Math.min(to, history.time);
}

/** A testimony about one moment needs the turn that holds it. */
function explainedUntil({ simulation }: SiteRegion, from: number, to: number): number {
  return Math.max(to, justAfter(Math.max(from, simulation.history.past.until)));
}

export function requireSpan({ simulation }: SiteRegion, from: number, to: number): void {
  const [start, end] = [from, to].map((each) => timeText(each, simulation.project.settings.clock));
  if (to < from) throw new Refusal(`the stretch ends at ${end}, before it starts at ${start}`);
}

/** The work of `witnesses`. */
export function witnessesOf(
  driver: Driver,
  given: { deed: z.output<typeof deed>; time?: number; site?: string },
  source: PastSource,
): Paced<Witness[]> {
  const named = typeof given.deed === 'string' ? { text: given.deed } : given.deed;
  const began = named.start ?? given.time ?? named.time;
  if (began === undefined) throw new AlibiError('argument', "time: the deed has none, so give its turn's start");
  const site = siteOf(driver.world, given.site ?? named.site ?? splitName(named.agent ?? '').site);
  const [action, ...more] = callsIn(named.text);
  if (more.length > 0) throw new Refusal('ask about one deed at a time');
  return after(witnessesOfCall(driver, site, action, began, source), (found) =>
    found.map(({ agent, seenAt, place }) => ({ agent: worldName(site.site, agent), seenAt, ...(place && { place }) })),
  );
}

/** Only the deed's own alibi tells how long it lasted, so a site with searched levels finds its alibis before any pause. */
export function witnessesOfCall(
  driver: Driver,
  site: SiteRegion,
  action: Call,
  began: number,
  source = presentPast(driver),
): Paced<SiteWitness[]> {
  const { project, knowsFinest } = site.simulation;
  if (!project.levels.some(({ number }) => declarationOf(project, number, action)))
    throw new Refusal(`there is no action "${action.name}"`);
  requireRemembered(site.simulation, began);
  if (began > site.time) {
    const known = timeText(site.time, project.settings.clock);
    throw new Refusal(`${callText(action)} has not happened: the site has run only until ${known}`);
  }
  explain(driver, site, justAfter(began));
  const ends = knowsFinest ? [] : findDeed(site.simulation, action, began).map(({ lastsUntil }) => lastsUntil);
  const until = Math.max(justAfter(began), ...ends);
  explain(driver, site, until);
  return source(
    site,
    until,
  )(function* ({ simulation }) {
    requireRemembered(simulation, began);
    yield* simulation.reader().seeking(began);
    return yield* witnessesAt(simulation, findDeed(simulation, action, began));
  });
}

function explain(driver: Driver, site: SiteRegion, until: number): void {
  const { simulation } = site;
  const failure = !simulation.knowsFinest && command(driver, site, 'explain', { until: Math.min(until, site.time) });
  if (failure) throw new Refusal(failureView(simulation, failure).message);
}

function plainSighting(
  { site, simulation }: Pick<SiteRegion, 'site' | 'simulation'>,
  sighting: SiteSighting,
): Sighting {
  if (sighting.kind === 'untold') return sighting;
  const where = { site: site.name, ...(sighting.place && { place: sighting.place }) };
  if (sighting.kind === 'met') {
    const { kind, agent, time, until } = sighting;
    return { kind, agent: worldName(site, agent), time, until, ...where };
  }
  const { kind, time, seenAt } = sighting;
  const level = simulation.project.levels.length;
  return { kind, ...plainAction(site, actionView(simulation, level, sighting.call)), level, time, seenAt, ...where };
}
