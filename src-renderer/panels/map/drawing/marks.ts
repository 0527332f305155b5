/** Builds the marks that are drawn on the ground, in the preview and on the map alike. */
import type {
  Bodies,
  Bounds,
  Layout,
  Shapes,
  SpatialFrame,
  Viewpoint,
} from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { extentOf, stepFrom } from '../../../run/map/bounds';
import { type MapState, pathOf, watchedBodies } from '../../../run/map/store';
import type { BodyColours, Colours } from './colours';
import type { Heat } from './heat';

export type Mark =
  | Heat
  | ({ colour: string; alpha: number } & (
      | { form: 'polygons'; shapes: Shapes; height?: number }
      | { form: 'lines'; shapes: Shapes; pixels: number }
      | { form: 'dots'; circles: ArrayLike<number>; height?: number }
      | { form: 'rings'; circles: ArrayLike<number>; pixels: number }
    ));

const OVERLAY_ALPHA = { polygons: 0.17, lines: 0.75, dots: 0.6, rings: 0.9 };
/** The least radius of a lamp on the screen. */
export const LAMP_PIXELS = 2.5;
const HEADING_GRIP_PIXELS = 34;
const ARC_DEGREES = 5;
const NARROW_PIXELS = 8;
const GRID = { leastMetres: 5, mostLines: 120 };
/** With more footprints than this, they are drawn without a rim. */
const MOST_RIMS = 300;

/** Returns the marks of a frame's overlays. A narrow area, such as a distant road, gets a stronger colour. */
export function overlayMarks(
  { overlays }: SpatialFrame,
  colours: Colours,
  metresPerPixel: (at: Point) => number,
): Mark[] {
  const isNarrow = ([x, y, ...rest]: Float32Array): boolean =>
    Math.min(Math.hypot(rest[0] - x, rest[1] - y), Math.hypot(rest[2] - rest[0], rest[3] - rest[1])) <
    NARROW_PIXELS * metresPerPixel([x, y]);
  return overlays.map((overlay) => {
    if (overlay.form === 'heat') return overlay;
    if (overlay.form === 'dots' && overlay.height !== undefined) {
      const { circles } = overlay;
      return { form: 'dots', circles, height: overlay.height, colour: colours.tones[overlay.tone], alpha: 1 };
    }
    const isStrong =
      overlay.form === 'polygons' &&
      (!!overlay.height || (overlay.tone !== 'coarse' && isNarrow(overlay.shapes.points.subarray(0, 6))));
    return {
      ...overlay,
      colour: colours.tones[overlay.tone],
      alpha: OVERLAY_ALPHA[isStrong ? 'lines' : overlay.form],
      pixels: 1,
    };
  });
}

/** Returns grid lines at round distances, which give bare ground a scale. */
export function gridMark({ min, max }: Bounds, { grid: colour }: Colours): Mark {
  const step = Math.max(GRID.leastMetres, 10 ** Math.ceil(Math.log10(extentOf({ min, max }) / GRID.mostLines)));
  const points: number[] = [];
  for (let x = Math.ceil(min[0] / step) * step; x <= max[0]; x += step) points.push(x, min[1], x, max[1]);
  for (let y = Math.ceil(min[1] / step) * step; y <= max[1]; y += step) points.push(min[0], y, max[0], y);
  const starts = Uint32Array.from({ length: points.length / 4 + 1 }, (_, line) => line * 2);
  return { form: 'lines', shapes: { points: Float32Array.from(points), starts }, colour, alpha: 0.6, pixels: 1 };
}

/** Returns a disc under each aggregate, as large as the room that its members take. */
export function footprintMarks(bodies: Bodies, { looks }: Layout, { all, indexOf }: BodyColours): Mark[] {
  const circles = all.map((): number[] => []);
  for (const [body, members] of bodies.members?.entries() ?? []) {
    const radius = Math.sqrt(members) * looks[bodies.look[body]].width * 0.75;
    if (members > 1) circles[indexOf(bodies, body)].push(bodies.x[body], bodies.y[body], radius);
  }
  const hasRims = circles.flat().length <= MOST_RIMS * 3;
  return all.flatMap((colour, index): Mark[] => [
    { form: 'dots', circles: circles[index], colour, alpha: hasRims ? 0.25 : 0.5 },
    { form: 'rings', circles: hasRims ? circles[index] : [], colour, alpha: 0.9, pixels: 1 },
  ]);
}

export function headingGrip({ at, heading }: Viewpoint, metresPerPixel: number): Point {
  return stepFrom(at, heading, HEADING_GRIP_PIXELS * metresPerPixel);
}

/** Returns the marks for the observer's view cone and its stored path. */
export function observerMarks(
  state: MapState,
  viewpoint: Viewpoint | undefined,
  { accent: colour }: Colours,
  metresPerPixel: (at: Point) => number,
): Mark[] {
  const path = state.showsPath ? pathOf(state).map(({ at }) => at) : [];
  const marks: Mark[] = [
    { form: 'lines', shapes: shapeOf(path), colour, alpha: 0.45, pixels: 1.5 },
    {
      form: 'rings',
      circles: path.flatMap((at) => [...at, 3.5 * metresPerPixel(at)]),
      colour,
      alpha: 0.9,
      pixels: 1.5,
    },
  ];
  if (!viewpoint) return marks;
  const { at, heading, fieldOfView, range } = viewpoint;
  const steps = Math.ceil(fieldOfView / ARC_DEGREES);
  const arc = Array.from({ length: steps + 1 }, (_, step) =>
    stepFrom(at, heading + (step / steps - 0.5) * fieldOfView, range),
  );
  const outline = shapeOf(fieldOfView < 360 ? [at, ...arc, at] : arc);
  const pixel = metresPerPixel(at);
  const grip = headingGrip(viewpoint, pixel);
  return [
    ...marks,
    { form: 'polygons', shapes: outline, colour, alpha: 0.13 },
    { form: 'lines', shapes: outline, colour, alpha: 0.8, pixels: 1.5 },
    { form: 'lines', shapes: shapeOf([at, grip]), colour, alpha: 1, pixels: 2 },
    { form: 'dots', circles: [...at, 7 * pixel, ...grip, 4 * pixel], colour, alpha: 1 },
  ];
}

/** Returns where each watched body is drawn. For a body that is not in the frame, its story gives the place. */
export function watchedSpots(state: MapState, bodies: Bodies): { body: number; at: Point; title: string }[] {
  return watchedBodies(state).flatMap((body) => {
    const story = state.mapView?.stories.get(body);
    const index = bodies.ids.indexOf(body);
    return story ? [{ body, title: story.title, at: index < 0 ? story.at : [bodies.x[index], bodies.y[index]] }] : [];
  });
}

/** Returns a ring around each watched body, and its trail. */
export function watchedMarks(
  state: MapState,
  bodies: Bodies,
  { text: colour }: Colours,
  metresPerPixel: (at: Point) => number,
): Mark[] {
  const least = (state.map?.layout.looks[0]?.length ?? 0) * 0.9;
  return watchedSpots(state, bodies).flatMap(({ body, at }): Mark[] => {
    const alpha = body === state.selected ? 0.95 : 0.5;
    const trail = state.mapView?.stories.get(body)?.trail ?? [];
    return [
      { form: 'lines', shapes: shapeOf(trail), colour, alpha: alpha * 0.7, pixels: 2 },
      { form: 'rings', circles: [...at, Math.max(least, 8 * metresPerPixel(at))], colour, alpha, pixels: 2 },
    ];
  });
}

export function shapeOf(points: Point[]): Shapes {
  return { points: Float32Array.from(points.flat()), starts: Uint32Array.of(0, points.length) };
}
