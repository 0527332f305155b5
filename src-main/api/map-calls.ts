/** The calls about a crowd, traffic or units map. */

import { z } from 'zod';
import { orderShape } from '../engine/regions/map/map-definition';
import { point } from '../engine/regions/map/schema';
import { call, text } from './call';
import { command, mapOf } from './regions';

const bounds = z
  .strictObject({ min: point, max: point })
  .optional()
  .describe('`{ min: [x, y], max: [x, y] }` in metres. The default is the whole map.');

export const MAP_CALLS = {
  layout: call({
    summary:
      "What never changes during a run: the map's bounds, its levels, how its bodies look, its layers and its tools.",
    params: {},
    method: { only: 'map', arguments: {}, returns: 'Layout' },
    run: ({ world }) => mapOf(world).scenario.layout,
  }),
  scenery: call({
    summary: 'The walls, buildings and roads that lie within or reach into the bounds, as polygons.',
    params: { bounds },
    method: { only: 'map', arguments: { 'bounds?': 'Bounds' }, returns: 'Scenery' },
    run({ world }, { bounds }) {
      const { scenario } = mapOf(world);
      return scenario.scenery(bounds ?? scenario.layout.bounds);
    },
  }),
  frame: call({
    summary: `The position, heading and level of each body after the latest tick, as typed arrays. At a coarse level a
      position is an estimate. Looking changes nothing about the run.`,
    params: {
      bounds,
      limit: z.int().min(0).optional().describe('The most bodies to give. Those at the finest level come first.'),
      layers: z.array(text).optional().describe("The `id`s of the layout's layers to draw as overlays."),
      everyone: z.boolean().optional().describe("Gives every member of an aggregate in the aggregate's place."),
    },
    method: { only: 'map', arguments: { 'request?': 'FrameRequest' }, returns: 'SpatialFrame' },
    run: ({ world }, request) => mapOf(world).simulation.frame(request),
  }),
  bodyStory: call({
    summary:
      'One body and its recent past, whose coarse stretches are its alibi. It is `null` where the body is not in the world.',
    params: { body: z.int().min(0).describe("One of a frame's `ids`.") },
    method: { only: 'map', name: 'story', arguments: { body: 'number' }, returns: 'Story | null' },
    run: ({ world }, { body }) => mapOf(world).simulation.story(body) ?? null,
  }),
  order: call({
    summary: `Uses one of the layout's tools, such as sending a unit somewhere, and gives a sentence on what was done. It
      is refused where the tool cannot be used like that.`,
    params: orderShape,
    method: { only: 'map', arguments: { order: 'Order' }, returns: 'string' },
    run: (driver, order) => command(driver, mapOf(driver.world), 'order', order),
  }),
};
