import type { Point } from '../../spatial/views';
import { isWall, WALL } from '../maps/grid';
import type { CrowdModel } from '../model';
import type { Terrain } from '../routes/terrain';
import type { Bodies } from './bodies';
import { Claims } from './claims';
import { Leeway } from './leeway';
import { Markers } from './markers';

export const T = {
  idle: 0.06,
  full: 0.2,
  creep: 0.2,
  lag: 0.2,
  comfort: 0.14,
  shove: 0.6,
  veer: 0.3,
  goal: 0.05,
  patience: 1.5,
  dodge: 0.9,
};
const MAX_NEIGHBOURS = 1024;
/** Kept beyond the radius, against rounding. */
const SKIN = 1e-4;

/** BioCrowds with a body radius. It holds nothing of a run between two calls, so runs can share it. */
export class Motion {
  readonly markers: Markers;
  private readonly claims: Claims;
  private readonly leeway = new Leeway();
  private readonly found = new Int32Array(MAX_NEIGHBOURS);
  /** The offsets of one body's neighbours. */
  private readonly otherX = new Float64Array(MAX_NEIGHBOURS);
  private readonly otherY = new Float64Array(MAX_NEIGHBOURS);
  /** By body. */
  private readonly stepX: Float64Array;
  private readonly stepY: Float64Array;
  private readonly cellSize: number;
  private readonly seconds: number;
  private readonly radius: number;
  /** By group. `nearWall` marks the cells from which a wall can be within reach. */
  private readonly gaits: { terrain: Terrain; reach: number; nearWall: Uint8Array }[];

  constructor({ settings, groups, population }: CrowdModel) {
    const longestReach = Math.max(0, ...groups.map((group) => group.settings.proxemics));
    const nearWalls = new Map<Terrain, Uint8Array>();
    this.markers = new Markers(settings.markers);
    this.claims = new Claims(this.markers, longestReach);
    this.stepX = new Float64Array(population);
    this.stepY = new Float64Array(population);
    this.cellSize = settings.cellSize;
    this.seconds = settings.stepSeconds;
    this.radius = settings.bodyRadius + SKIN;
    this.gaits = groups.map(({ terrain, settings: { proxemics } }) => {
      const nearWall = nearWalls.get(terrain) ?? cellsNearWalls(terrain, Math.ceil(longestReach / settings.cellSize));
      nearWalls.set(terrain, nearWall);
      return { terrain, reach: proxemics, nearWall };
    });
  }

  /** All bodies step at once. Each keeps to its own half of every gap, so no two can come too close. */
  step(bodies: Bodies): void {
    const { x, y, count } = bodies;
    const { stepX, stepY } = this;
    bodies.moved();
    for (let body = 0; body < count; body++) this.chooseStep(bodies, body);
    for (let body = 0; body < count; body++) {
      x[body] += stepX[body];
      y[body] += stepY[body];
    }
    bodies.moved();
  }

  /** Whether a body of a group would touch neither a wall nor, with `margin` metres to spare, another body. */
  isFree(bodies: Bodies, group: number, x: number, y: number, margin = 0): boolean {
    const { cellSize, radius } = this;
    const { terrain } = this.gaits[group];
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor((x + (corner & 1 ? radius : -radius)) / cellSize);
      if (isWall(terrain, column, Math.floor((y + (corner & 2 ? radius : -radius)) / cellSize))) return false;
    }
    return bodies.near(x, y, 2 * radius + margin, this.found) === 0;
  }

  /** Those that a body holds now. */
  markersOf(bodies: Bodies, body: number): Point[] {
    const { claims, found, otherX, otherY } = this;
    const { terrain, reach } = this.gaits[bodies.group[body]];
    const [atX, atY] = [bodies.x[body], bodies.y[body]];
    const others = found.subarray(0, bodies.near(atX, atY, 2 * reach, found)).filter((other) => other !== body);
    for (const [index, other] of others.entries()) {
      otherX[index] = bodies.x[other] - atX;
      otherY[index] = bodies.y[other] - atY;
    }
    claims.gather(atX, atY, reach);
    claims.yieldTo(otherX, otherY, others.length);
    claims.yieldToWalls(terrain, this.cellSize, atX, atY);
    return Array.from({ length: claims.count }, (_, marker) => [atX + claims.x[marker], atY + claims.y[marker]]);
  }

  private chooseStep(bodies: Bodies, body: number): void {
    const { claims, leeway, found, otherX, otherY, seconds, radius, cellSize } = this;
    const { x, y, vx, vy } = bodies;
    const { terrain, reach, nearWall } = this.gaits[bodies.group[body]];
    const atX = x[body];
    const atY = y[body];
    const toAimX = bodies.aimX[body] - atX;
    const toAimY = bodies.aimY[body] - atY;
    const toAim = Math.sqrt(toAimX * toAimX + toAimY * toAimY);
    const walks = toAim > bodies.halt[body];
    const speed = Math.min(bodies.speed[body], (cellSize - radius) / seconds);
    const stride = speed * seconds;
    const comfort = 2 * radius + T.comfort;
    const contact = Math.max(2 * (radius + stride), comfort);
    const cell = ((atY / cellSize) | 0) * terrain.columns + ((atX / cellSize) | 0);

    let wantedX = 0;
    let wantedY = 0;
    let others = 0;
    let oncoming = 0;
    leeway.clear();
    const neighbours = bodies.near(atX, atY, walks ? Math.max(2 * reach, contact) : contact, found);
    for (let index = 0; index < neighbours; index++) {
      const other = found[index];
      if (other === body) continue;
      const dx = x[other] - atX;
      const dy = y[other] - atY;
      otherX[others] = dx;
      otherY[others++] = dy;
      const squared = dx * dx + dy * dy;
      if (squared >= contact * contact) continue;
      const distance = Math.sqrt(squared) + 1e-12;
      leeway.limit(dx / distance, dy / distance, distance / 2 - radius);
      const shove = (T.shove * Math.max(comfort - distance, 0)) / (T.comfort * distance);
      wantedX -= shove * dx;
      wantedY -= shove * dy;
      if (
        (bodies.aimX[other] - x[other]) * toAimX + (bodies.aimY[other] - y[other]) * toAimY < 0 &&
        dx * toAimX + dy * toAimY > 0
      )
        oncoming = 1;
    }

    if (walks) {
      const stalled = bodies.stalled[body];
      const veer =
        stalled > T.patience && others > 0
          ? T.dodge * Math.sin(stalled + bodies.person[body]) + oncoming * T.veer
          : oncoming * T.veer;
      const scale = 1 / (toAim * Math.sqrt(1 + veer * veer));
      const aheadX = (toAimX - veer * toAimY) * scale;
      const aheadY = (toAimY + veer * toAimX) * scale;
      claims.gather(atX, atY, reach);
      claims.yieldTo(otherX, otherY, others);
      if (nearWall[cell]) claims.yieldToWalls(terrain, cellSize, atX, atY);
      claims.weigh(aheadX, aheadY);
      const room = claims.pullX * aheadX + claims.pullY * aheadY;
      const full = T.full * Math.min(reach, 1);
      const idle = T.idle * Math.min(reach, 1);
      const pace = Math.min(Math.max((room - idle) / (full - idle), T.creep / speed), 1) * speed;
      const headX = claims.pullX + T.goal * aheadX;
      const headY = claims.pullY + T.goal * aheadY;
      const arriving = bodies.halt[body] > 0 ? Math.min(pace, 2 * toAim) : pace;
      const along = arriving / (Math.sqrt(headX * headX + headY * headY) + 1e-9);
      wantedX += headX * along;
      wantedY += headY * along;
    }

    const blend = seconds / Math.max(T.lag, seconds);
    const nextX = vx[body] + blend * (wantedX - vx[body]);
    const nextY = vy[body] + blend * (wantedY - vy[body]);
    const time = seconds * Math.min(speed / Math.sqrt(nextX * nextX + nextY * nextY + 1e-12), 1);
    if (terrain.touchesWall(cell)) leeway.limitByWalls(terrain, cellSize, atX, atY, radius);
    leeway.allow(nextX * time, nextY * time);
    this.stepX[body] = leeway.stepX;
    this.stepY[body] = leeway.stepY;
    vx[body] = leeway.stepX / seconds;
    vy[body] = leeway.stepY / seconds;
  }
}

/** Marks the cells within `range` cells of a wall or of the map's edge. */
function cellsNearWalls(terrain: Terrain, range: number): Uint8Array {
  const { cells, offsets } = terrain;
  let near = cells.map((kind, cell) => (kind === WALL || terrain.touchesWall(cell) ? 1 : 0));
  for (let ring = 1; ring < range; ring++) {
    const inner = near;
    near = inner.map((isNear, cell) => (isNear || offsets.some((offset) => inner[cell + offset]) ? 1 : 0));
  }
  return near;
}
