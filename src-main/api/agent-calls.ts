/** The calls that tell a game where its places and agents are, and what the agents are doing. */

import { z } from 'zod';
import { plainAction, worldName } from '../engine/regions/planning/region/plain-turns';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import { actionView } from '../engine/regions/planning/site/action-views';
import { AgentFinder, emptyPoints } from '../engine/world/agent-finder';
import { figureOf } from '../engine/world/maps/views';
import type { World } from '../engine/world/world';
import type { AgentStatus, Positions } from './agent-types';
import { call, text } from './call';
import { agentName, command, findAgent, siteName, siteOf, sitesOf } from './regions';

/** Positions are kept as 32-bit numbers, which are exact to a metre up to here. */
const MOST_METRES = 1e7;
const metres = z.number().min(-MOST_METRES).max(MOST_METRES);

const oneSite = siteName.describe("Leaves out the residents of all other sites. By default no site's are left out.");

export const AGENT_CALLS = {
  agent: call({
    summary: `How one agent stands now: its level, place and position, its action, route, goal and plan, and why it is
      idle. It finds no alibi and changes nothing about the run.`,
    params: { agent: agentName },
    method: { only: 'planning', arguments: { agent: 'string' }, returns: 'AgentStatus' },
    run({ world }, given) {
      const { site, agent } = findAgent(world, given.agent);
      return statusOf(world, site, agent);
    },
  }),
  roster: call({
    summary: `The world-wide names of all agents, in the order in which \`positions\` lists them: the residents of each
      site, with those who wait in a pool, and then the travellers.`,
    params: { site: oneSite },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'string[]' },
    run: ({ world }, { site }) => AgentFinder.of(world).names(sitesNamed(world, site)),
  }),
  positions: call({
    summary: `The positions, headings and levels of all agents at this moment, as typed arrays, whatever their levels. It
      is made to be called in every frame, and changes nothing about the run. With a site, a traveller who is at another
      one counts as not in the world.`,
    params: { site: oneSite },
    method: { only: 'planning', arguments: { 'site?': 'string' }, returns: 'Positions' },
    run: ({ world }, { site }): Positions => AgentFinder.of(world).positions(sitesNamed(world, site)),
  }),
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

function sitesNamed(world: World, name: string | undefined): SiteRegion[] {
  return name === undefined ? sitesOf(world) : [siteOf(world, name)];
}

function statusOf(world: World, region: SiteRegion, agent: string): AgentStatus {
  const { site, simulation } = region;
  const finder = AgentFinder.of(world);
  const agents = finder.trackerOf(region);
  const points = emptyPoints(1);
  const where = (): Pick<AgentStatus, 'level' | 'position' | 'heading'> => {
    const [level, x, y, heading] = [points.level[0], points.x[0], points.y[0], points.heading[0]];
    return level === 0 ? { level } : { level, position: [x, y], heading };
  };
  const traveller = world.travel.named(agent);
  if (traveller?.journey) {
    const { from, departs, arrives, way, car } = traveller.journey;
    finder.writeTraveller(traveller, points, 0);
    const ahead = way.filter(({ time }, index) => time > world.time || index === way.length - 1);
    return {
      name: agent,
      ...where(),
      route: ahead.map((stop) => stop.site.name),
      plan: [],
      idle: { kind: 'away', reason: `it is on the road from ${from.name} to ${traveller.site.name}` },
      journey: { from: from.name, to: traveller.site.name, departs, arrives, ...(car && { car: car.id }) },
    };
  }
  if (traveller && traveller.site !== region) return statusOf(world, siteOf(world, traveller.site.name), agent);

  region.levelSwitch.thinkAhead(() => false);
  const lane = finder.laneOf(region, agent);
  agents.write(world.time, [lane], points, 0);
  const crowd = world.maps.crowds.get(region);
  const figure = crowd && figureOf(crowd, agent);
  const { action, route, goal, plan, idle: ownIdle } = agents.reader.report(lane);
  const place = agents.placeOf(lane);
  const awaitsBody = !action && simulation.control.walks.of(agent) !== undefined;
  const idle = awaitsBody ? { kind: 'busy' as const, reason: `its body is still on its way to ${place}` } : ownIdle;
  const { level: planLevel } = agents.reader;
  return {
    name: worldName(site, agent),
    site: site.name,
    ...where(),
    ...(figure && { position: figure.at, heading: figure.heading, body: figure.body }),
    ...(place !== undefined && { place }),
    ...(action && {
      action: {
        ...plainAction(site, actionView(simulation, action.level, action.call)),
        start: action.start,
        ...(action.end !== undefined && { end: action.end }),
      },
    }),
    route,
    ...(goal && { goal }),
    plan: plan.map((each) => plainAction(site, actionView(simulation, planLevel, each))),
    ...(idle && { idle }),
  };
}
