import { atan2, cos, sin } from '../../../base/maths';
import { emptyBodies, isWithin, shapesOf } from '../../map/shapes';
import type { Bounds, FrameRequest, Overlay, SpatialFrame } from '../../map/views';
import type { Point } from '../../observer';
import { isWall, middleOf } from '../maps/grid';
import { INDIVIDUAL } from '../model/model';
import type { GroupRoute } from '../planning/plan-cache';
import type { Crowd } from '../run/crowd';

/** Of a larger view, only the markers in its middle are drawn. */
const MAX_MARKERS = 60_000;
const MAX_CLAIM_LINES = 20_000;
const MAX_HEAT_SIDE = 256;
/** In people a square metre. */
const PACKED = 4;
/** Slower than this, a body faces its aim and not the way that it is pushed. */
const SHUFFLING = 0.4;

export function frameOf(crowd: Crowd, routes: readonly GroupRoute[], request: FrameRequest): SpatialFrame {
  const { bodies, people, model } = crowd;
  const { limit = Infinity, layers = [] } = request;
  const whole = [model.grid.columns, model.grid.rows].map((cells) => cells * model.settings.cellSize);
  const clipped = (point: Point): Point =>
    [0, 1].map((axis) => Math.min(Math.max(point[axis], 0), whole[axis])) as Point;
  const bounds = {
    min: clipped(request.bounds?.min ?? [0, 0]),
    max: clipped(request.bounds?.max ?? [Infinity, Infinity]),
  };
  const within: number[] = [];
  for (let body = 0; body < bodies.count; body++)
    if (isWithin(bounds, bodies.x[body], bodies.y[body])) within.push(body);

  // A sample by id, so that the same people are shown from frame to frame.
  const stride = Math.ceil(within.length / limit);
  const shown =
    stride > 1 ? within.filter((body) => people.id[bodies.person[body]] % stride === 0).slice(0, limit) : within;
  const view = emptyBodies(shown.length);
  for (const [index, body] of shown.entries()) {
    const [x, y, vx, vy] = [bodies.x[body], bodies.y[body], bodies.vx[body], bodies.vy[body]];
    const { cell, station } = crowd.targetOf(bodies.person[body]);
    const faces =
      station && bodies.halt[body] > 0 ? crowd.environment.centreOf(cell) : [bodies.aimX[body], bodies.aimY[body]];
    const bearing = atan2(faces[1] - y, faces[0] - x);
    view.ids[index] = people.id[bodies.person[body]];
    view.x[index] = x;
    view.y[index] = y;
    view.heading[index] = atan2(vy + SHUFFLING * sin(bearing), vx + SHUFFLING * cos(bearing));
    view.look[index] = bodies.group[body];
  }
  view.level.fill(INDIVIDUAL);

  const overlays: Overlay[] = [];
  if (layers.includes('density')) overlays.push(densityOverlay(crowd, within, bounds));
  if (layers.includes('markers')) overlays.push(...markerOverlays(crowd, bounds));
  if (layers.includes('routes')) overlays.push(...routeOverlays(crowd, routes));
  if (layers.includes('stuck')) {
    const circles = shown
      .filter((body) => crowd.isStuck(body))
      .flatMap((body) => [bodies.x[body], bodies.y[body], 0.4]);
    overlays.push({ layer: 'stuck', form: 'rings', tone: 'warning', circles: Float32Array.from(circles) });
  }
  return { time: crowd.time, bodies: view, overlays };
}

/** Each body is shared among the four nearest squares. */
function densityOverlay({ bodies }: Crowd, within: number[], { min, max }: Bounds): Overlay {
  const cellSize = Math.max(Math.ceil(Math.max(max[0] - min[0], max[1] - min[1]) / MAX_HEAT_SIDE), 1);
  const origin = min.map((metres) => Math.floor(metres / cellSize) * cellSize) as Point;
  const [columns, rows] = [0, 1].map((axis) => Math.max(Math.ceil((max[axis] - origin[axis]) / cellSize), 1));
  const values = new Float32Array(columns * rows);
  for (const body of within) {
    const [x, y] = [(bodies.x[body] - origin[0]) / cellSize - 0.5, (bodies.y[body] - origin[1]) / cellSize - 0.5];
    for (let corner = 0; corner < 4; corner++) {
      const [column, row] = [Math.floor(x) + (corner & 1), Math.floor(y) + (corner >> 1)];
      const square = Math.min(Math.max(row, 0), rows - 1) * columns + Math.min(Math.max(column, 0), columns - 1);
      values[square] += ((1 - Math.abs(x - column)) * (1 - Math.abs(y - row))) / (cellSize * cellSize);
    }
  }
  return { layer: 'density', form: 'heat', origin, cellSize, columns, values, max: PACKED, unit: 'people/m²' };
}

/** The markers, and a line from each body to those that it holds. */
function markerOverlays({ environment, model, bodies }: Crowd, { min, max }: Bounds): Overlay[] {
  const { cellSize, markers } = model.settings;
  const kept = Math.min(Math.sqrt(MAX_MARKERS / markers / ((max[0] - min[0]) * (max[1] - min[1]))), 1);
  const [padX, padY] = [0, 1].map((axis) => ((max[axis] - min[axis]) * (1 - kept)) / 2);
  const middle: Bounds = { min: [min[0] + padX, min[1] + padY], max: [max[0] - padX, max[1] - padY] };
  const circles: number[] = [];
  environment.motion.markers.within(...middle.min, ...middle.max, (x, y) => {
    if (!isWall(model.grid, Math.floor(x / cellSize), Math.floor(y / cellSize))) circles.push(x, y, 0.025);
  });
  const lines: Point[][] = [];
  for (let body = 0; body < bodies.count && lines.length < MAX_CLAIM_LINES; body++) {
    const at: Point = [bodies.x[body], bodies.y[body]];
    if (isWithin(middle, ...at))
      lines.push(...environment.motion.markersOf(bodies, body).map((marker) => [at, marker]));
  }
  return [
    { layer: 'markers', form: 'dots', tone: 'plain', circles: Float32Array.from(circles) },
    { layer: 'markers', form: 'lines', tone: 'fine', shapes: shapesOf(lines) },
  ];
}

function routeOverlays({ environment, model }: Crowd, routes: readonly GroupRoute[]): Overlay[] {
  const waypoints = routes.map(({ legs }) =>
    legs.flatMap((leg) => leg.waypoints).map((cell) => environment.centreOf(cell)),
  );
  const linesOf = (isDirect: boolean): Point[][] =>
    model.groups
      .filter(({ index }) => (routes[index].mode === 'direct') === isDirect)
      .map(({ index, from, to }) => {
        const end = middleOf(to[0].areas[0], environment.cellSize);
        return [environment.centreOf(from[0].middle), ...(isDirect ? [end] : waypoints[index])];
      });
  const circles = Float32Array.from(waypoints.flat().flatMap((at) => [...at, 0.12]));
  return [
    { layer: 'routes', form: 'lines', tone: 'fine', shapes: shapesOf(linesOf(false)) },
    { layer: 'routes', form: 'lines', tone: 'plain', shapes: shapesOf(linesOf(true)) },
    { layer: 'routes', form: 'dots', tone: 'fine', circles },
  ];
}
