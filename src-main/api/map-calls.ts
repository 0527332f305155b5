/** The calls about a crowd, traffic or units map, which is a world of its own or lies within a planning world. */

import { z } from 'zod';
import { Refusal } from '../engine/base/refusal';
import { orderShape } from '../engine/regions/map/map-definition';
import type { MapRegion } from '../engine/regions/map/map-region';
import { point } from '../engine/regions/map/schema';
import { worldName } from '../engine/regions/planning/region/plain-turns';
import { AgentFinder } from '../engine/world/agent-finder';
import type { Maps } from '../engine/world/maps/maps';
import { frameOf, pathOf } from '../engine/world/maps/views';
import type { World } from '../engine/world/world';
import { call, text } from './call';
import type { MapStatus, Path, Promotion } from './map-types';
import { agentName, command, findAgent, mapOf } from './regions';

const bounds = z
  .strictObject({ min: point, max: point })
  .optional()
  .describe('`{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.');
const map = text
  .optional()
  .describe('In a planning world, one of its `maps`. It may be left out where there is only one.');
const body = z.int().min(0).describe("One of a frame's `ids`.");

export const MAP_CALLS = {
  maps: call({
    summary: 'The crowd maps of the sites, and then the roads between them. The list is empty where there are none.',
    params: {},
    method: { only: 'planning', arguments: {}, returns: 'MapStatus[]' },
    run: ({ world: { maps } }): MapStatus[] =>
      maps.all.map((run) => {
        const site = maps.crowdOn(run)?.site.name;
        const { name, origin } = run.map;
        const kind = site === undefined ? { kind: 'traffic' as const } : { kind: 'crowd' as const, site };
        return { name, ...kind, origin: [...origin], census: run.region.census() };
      }),
  }),
  layout: call({
    summary:
      "What never changes during a run: the map's bounds, its levels, how its bodies look, its layers and its tools.",
    params: { map },
    method: { arguments: { 'map?': 'string' }, returns: 'Layout', onMap: { arguments: {} } },
    run: ({ world }, { map }) => regionOf(world, map).scenario.layout,
  }),
  scenery: call({
    summary: 'The walls, buildings and roads that lie within or reach into the bounds, as polygons.',
    params: { bounds, map },
    method: {
      arguments: { 'bounds?': 'Bounds', 'map?': 'string' },
      returns: 'Scenery',
      onMap: { arguments: { 'bounds?': 'Bounds' } },
    },
    run({ world }, { bounds, map }) {
      const { scenario } = regionOf(world, map);
      return scenario.scenery(bounds ?? scenario.layout.bounds);
    },
  }),
  frame: call({
    summary: `The position, heading and level of each body after the latest tick, as typed arrays. At a coarse level a
      position is an estimate. Named agents are left out, as \`positions\` has them. Looking changes nothing about the run.`,
    params: {
      bounds,
      limit: z.int().min(0).optional().describe('The most bodies to give. Those at the finest level come first.'),
      layers: z.array(text).optional().describe("The `id`s of the layout's layers to draw as overlays."),
      everyone: z.boolean().optional().describe("Gives every member of an aggregate in the aggregate's place."),
      map,
    },
    method: {
      arguments: { 'request?': 'FrameRequest', 'map?': 'string' },
      returns: 'SpatialFrame',
      onMap: { arguments: { 'request?': 'FrameRequest' } },
    },
    run: ({ world }, { map, ...request }) =>
      isOneMap(world, map) ? mapOf(world).simulation.frame(request) : frameOf(world.maps, map, request),
  }),
  bodyStory: call({
    summary:
      'One body and its recent past, whose coarse stretches are its alibi. It is `null` where the body is not in the world.',
    params: { body },
    method: { only: 'map', name: 'story', arguments: { body: 'number' }, returns: 'Story | null' },
    run: ({ world }, { body }) => mapOf(world).simulation.story(body) ?? null,
  }),
  mapStory: call({
    summary: 'An extra or a car and its recent past. It is `null` where the map has no such body.',
    params: { body, map },
    method: { only: 'planning', arguments: { body: 'number', 'map?': 'string' }, returns: 'Story | null' },
    run: ({ world }, { body, map }) => world.maps.named(map).storyOf(body) ?? null,
  }),
  order: call({
    summary: `Uses one of the layout's tools, such as sending a unit somewhere, and gives a sentence on what was done. It
      is refused where the tool cannot be used like that.`,
    params: { ...orderShape, map },
    method: {
      arguments: { order: 'Order', 'map?': 'string' },
      returns: 'string',
      onMap: { arguments: { order: 'Order' } },
    },
    run: (driver, { map, ...order }) =>
      isOneMap(driver.world, map)
        ? command(driver, mapOf(driver.world), 'order', order)
        : (driver.apply({ kind: 'order', map, order }) as string),
  }),
  follow: call({
    summary: `Makes an anonymous person of a crowd a named agent, with a home, a job and a past that fit where it was seen.
      It returns to the crowd when the observer has forgotten it. The same happens by itself to somebody whom the observer
      keeps in the middle of its view for ten seconds.`,
    params: { body, map },
    method: { only: 'planning', arguments: { body: 'number', 'map?': 'string' }, returns: 'Promotion' },
    run(driver, given): Promotion {
      const { site, agent, ...invented } = driver.apply({ kind: 'follow', ...given }) as ReturnType<Maps['follow']>;
      return { agent: worldName(site.site, agent), ...invented };
    },
  }),
  path: call({
    summary: `Where an agent has walked on its site's crowd map, as points in time that can be replayed. A stretch that
      nobody saw goes the shortest way round the walls. It changes nothing about the run.`,
    params: {
      agent: agentName,
      from: z.number().default(0).describe('The default is the start of what is remembered.'),
      to: z.number().optional().describe('The default is now.'),
    },
    method: { only: 'planning', arguments: { agent: 'string', 'span?': 'Span' }, returns: 'Path' },
    run({ world }, { from, to = world.time, ...given }): Path {
      const { site, agent } = findAgent(world, given.agent);
      const crowd = world.maps.crowds.get(site);
      AgentFinder.of(world).laneOf(site, agent);
      if (!crowd) throw new Refusal(`${site.name} has no crowd map`);
      return pathOf(crowd, agent, from, to);
    },
  }),
};

/** Tells whether the world is a map itself, and then refuses the name of one within it. */
function isOneMap({ definition: { kind } }: World, name: string | undefined): boolean {
  if (kind !== 'planning' && name !== undefined) throw new Refusal(`a ${kind} world is one map, so leave "map" out`);
  return kind !== 'planning';
}

function regionOf(world: World, name: string | undefined): MapRegion {
  return isOneMap(world, name) ? mapOf(world) : world.maps.named(name).region;
}
