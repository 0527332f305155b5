import type { Point } from '../../../../src-main/engine/regions/observer';
import type { PointerTools, Viewport } from '../../../panels/preview/scene/drawing';
import { labelKeyOf } from '../../../panels/preview/scene/label-layer';
import { roundedPoint } from '../../../run/map/observer';
import { useMapUi } from '../../../run/map/store';
import { applyTool } from '../../../run/map/tools';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';
import { hasRoomAt, isInSight } from '../model/obstacles';
import { selectIn } from '../model/selection';
import { currentStand, placeWalker, WALKING_SPEED, walk } from '../model/walker';
import type { CityDrawing } from './city-drawing';

const DEGREES_PER_PIXEL = 0.15;
const SECONDS_PER_WHEEL_UNIT = 0.003;
/** A body can be clicked from this far, however small it is drawn. */
const REACH_PIXELS = 9;
const HALF_HEIGHT = 0.9;

export function pointerTools(drawing: CityDrawing, viewport: Viewport): PointerTools {
  const { element } = viewport;
  const groundAt = (event: MouseEvent): Point | undefined => drawing.projection.toGround(pixelOf(event, element));
  const putWalker = (event: MouseEvent): void => {
    const at = groundAt(event);
    if (at && drawing.picture && hasRoomAt(drawing.picture.city, at)) placeWalker({ at });
  };
  return {
    grab(press) {
      if (labelKeyOf(press) !== 'observer') return false;
      followPointer(press, { move: putWalker, end() {} });
      return true;
    },
    click(press) {
      const { armed, selected } = useMapUi.getState();
      const at = groundAt(press);
      if (armed?.tool.needsPoint && (!armed.tool.needsBody || selected !== undefined)) {
        if (at) void applyTool(roundedPoint(at));
      } else if (drawing.picture) {
        const { view } = drawing.picture;
        const labelled = view.frame.names.findIndex(
          (_, index) => labelKeyOf(press) === `agent ${view.frame.bodies.ids[index]}`,
        );
        selectIn(view.frame, labelled < 0 ? bodyAt(drawing, pixelOf(press, element), viewport.isInside) : labelled);
      }
    },
    doubleClick: (event) => useMapUi.getState().armed || putWalker(event),
    hover: () => (useMapUi.getState().armed ? 'crosshair' : ''),
    lookAround() {
      const { heading } = currentStand();
      return (right) => placeWalker({ heading: heading - right * DEGREES_PER_PIXEL });
    },
    walk: (units) => walk(units * SECONDS_PER_WHEEL_UNIT * WALKING_SPEED, 0),
  };
}

/** The index of the body at a pixel: the foremost of those that cover it, or else the nearest within reach. */
function bodyAt({ picture, projection }: CityDrawing, [x, y]: Point, isInside: boolean): number | undefined {
  if (!picture) return undefined;
  const { city, bodies, viewpoint } = picture;
  let [best, least] = [-1, Number.POSITIVE_INFINITY];
  for (let index = 0; index < bodies.ids.length; index++) {
    const at: Point = [bodies.x[index], bodies.y[index]];
    const pixel = projection.toScreen(at, HALF_HEIGHT);
    if (!pixel) continue;
    const [across, down, scale] = [Math.abs(pixel[0] - x), Math.abs(pixel[1] - y), projection.metresPerPixel(at)];
    const halfWidth = Math.max(city.layout.looks[bodies.look[index]].length / 2, 0.3);
    const covers = isInside && across * scale < halfWidth && down * scale < HALF_HEIGHT;
    const pixels = Math.hypot(across, down);
    if (!covers && pixels > Math.max(REACH_PIXELS, isInside ? 0 : Math.max(halfWidth, HALF_HEIGHT) / scale)) continue;
    const rank = covers ? -1 / scale : pixels;
    if (rank < least && (!isInside || !viewpoint || isInSight(city, viewpoint.at, at))) [best, least] = [index, rank];
  }
  return best < 0 ? undefined : best;
}
