/** What the panels want to see of a map: the part that they look at, the layers, and the bodies that are watched. */
import type { Bounds } from '../../../src-main/engine/regions/map/views';
import { refresh } from '../queue';
import { useWorld } from '../store';
import { around, boundsOf, centreOf, clamped, contains, extentOf, widened } from './bounds';
import { type Surface, useMapUi, watchedBodies } from './store';

/** The most bodies in a frame. */
export const MOST_SHOWN = 20_000;
/** In a larger world, scenery is fetched only this wide, around what is looked at. */
const SCENERY_METRES = 16_000;

const looked = new Map<Surface, Bounds>();

/** Says what a panel has in view, or that it is hidden. */
export function lookAt(surface: Surface, bounds: Bounds | undefined): void {
  if (bounds) looked.set(surface, bounds);
  else looked.delete(surface);
  const wanted = lookedBounds();
  const framed = useWorld.getState().mapRequest?.frame.bounds;
  const isOutgrown = wanted && framed && (!contains(framed, wanted) || extentOf(framed) > extentOf(wanted) * 3);
  if (isOutgrown || Boolean(wanted) !== Boolean(framed)) renewRequest();
}

/** Tells the worker what is wanted from now on, and asks it for a fresh view. */
export function renewRequest(): void {
  const { map, mapRequest } = useWorld.getState();
  if (!map) return;
  const state = useMapUi.getState();
  const wanted = lookedBounds();
  const bounds = wanted && widened(wanted, extentOf(wanted) * 0.2);
  useWorld.setState({
    mapRequest: {
      frame: bounds ? { bounds, limit: MOST_SHOWN, layers: state.layers, everyone: state.showsEveryone } : { limit: 1 },
      bodies: watchedBodies(state),
      scenery: sceneryBounds(map.layout.bounds, wanted, mapRequest?.scenery),
    },
  });
  refresh();
}

function lookedBounds(): Bounds | undefined {
  const { map } = useWorld.getState();
  if (!map || looked.size === 0) return undefined;
  const { bounds } = map.layout;
  const reach = widened(bounds, extentOf(bounds) * 0.1);
  return boundsOf([...looked.values()].flatMap(({ min, max }) => [clamped(min, reach), clamped(max, reach)]));
}

function sceneryBounds(world: Bounds, wanted = world, fetched?: Bounds): Bounds {
  if (extentOf(world) <= SCENERY_METRES) return widened(world, extentOf(world));
  const centre = centreOf(wanted);
  return fetched && contains(fetched, around(centre, SCENERY_METRES / 4))
    ? fetched
    : around(centre, SCENERY_METRES / 2);
}
