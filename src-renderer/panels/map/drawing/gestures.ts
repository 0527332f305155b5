/** What the pointer does in the world, in the preview and on the map alike. */

import type { Bodies } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { currentStand, movePathPoint, placeObserver, roundedPoint } from '../../../run/map/observer';
import { mapState, pathOf, useMapUi, viewpointOf } from '../../../run/map/store';
import { clickWorld } from '../../../run/map/tools';
import { useWorld } from '../../../run/store';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';
import { headingGrip } from './marks';

/** Converts between points on the ground and a panel's pixels. */
export interface MapProjection {
  /** Returns undefined for a pixel above the horizon. */
  toGround(pixel: Point): Point | undefined;
  /** Returns undefined for a point that is out of view. `height` is in metres. */
  toScreen(at: Point, height?: number): Point | undefined;
  metresPerPixel(at: Point): number;
  /** Returns the bodies at the positions where they are drawn. */
  bodies(): Bodies | undefined;
}

type Grip = 'observer' | 'heading' | number;

const GRIP_PIXELS = 11;
const BODY_HEIGHT = 0.8;

/**
 * Returns what can be dragged at a pixel: the observer, the knob that turns it, or the index of a point of its path.
 */
export function gripAt(projection: MapProjection, [x, y]: Point): Grip | undefined {
  const state = mapState();
  const viewpoint = viewpointOf(state);
  if (state.armed) return undefined;
  const isAt = (at: Point): boolean => {
    const pixel = projection.toScreen(at);
    return pixel !== undefined && Math.hypot(pixel[0] - x, pixel[1] - y) < GRIP_PIXELS;
  };
  if (viewpoint && isAt(viewpoint.at)) return 'observer';
  if (viewpoint && isAt(headingGrip(viewpoint, projection.metresPerPixel(viewpoint.at)))) return 'heading';
  const index = state.showsPath ? pathOf(state).findIndex(({ at }) => isAt(at)) : -1;
  return index < 0 ? undefined : index;
}

function bodyAt(projection: MapProjection, [x, y]: Point): number | undefined {
  const bodies = projection.bodies();
  const looks = useWorld.getState().map?.layout.looks;
  if (!bodies || !looks) return undefined;
  let [nearest, least] = [-1, Infinity];
  for (let index = 0; index < bodies.ids.length; index++) {
    const pixel = projection.toScreen([bodies.x[index], bodies.y[index]], BODY_HEIGHT);
    const distance = pixel ? (pixel[0] - x) ** 2 + (pixel[1] - y) ** 2 : Infinity;
    if (distance < least) [nearest, least] = [index, distance];
  }
  if (nearest < 0) return undefined;
  const metres = Math.max(looks[bodies.look[nearest]].length * 0.6, BODY_HEIGHT);
  const reach = metres / projection.metresPerPixel([bodies.x[nearest], bodies.y[nearest]]);
  return Math.sqrt(least) <= Math.max(GRIP_PIXELS, reach) ? bodies.ids[nearest] : undefined;
}

export function cursorAt(projection: MapProjection, pixel: Point, canGrip = true): string {
  if (useMapUi.getState().armed) return 'crosshair';
  return canGrip && gripAt(projection, pixel) !== undefined ? 'move' : '';
}

export function dragGrip(grip: Grip, press: MouseEvent, projection: MapProjection, element: Element): void {
  const { mapView, observer = mapView?.observer } = useWorld.getState();
  const path = pathOf(mapState());
  let spot: Point | undefined;
  followPointer(press, {
    move(event) {
      const ground = projection.toGround(pixelOf(event, element));
      if (!ground) return;
      spot = roundedPoint(ground);
      const [x, y] = currentStand().at;
      if (grip === 'observer') placeObserver({ at: spot });
      else if (grip === 'heading') placeObserver({ heading: (Math.atan2(spot[1] - y, spot[0] - x) * 180) / Math.PI });
      else useMapUi.setState({ draftPath: path.with(grip, { ...path[grip], at: spot }) });
    },
    end(hasMoved) {
      if (!hasMoved) click(press, projection, element);
      else if (spot && typeof grip === 'number') movePathPoint(grip, spot);
    },
    cancel() {
      useWorld.setState({ observer });
      useMapUi.setState({ draftPath: undefined });
    },
  });
}

export function click(event: MouseEvent, projection: MapProjection, element: Element): void {
  const pixel = pixelOf(event, element);
  clickWorld(bodyAt(projection, pixel), projection.toGround(pixel));
}

export function teleportObserver(event: MouseEvent, projection: MapProjection, element: Element): void {
  const at = projection.toGround(pixelOf(event, element));
  if (at && !useMapUi.getState().armed) placeObserver({ at });
}
