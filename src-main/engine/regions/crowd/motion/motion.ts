import { sin } from '../../../base/maths';
import type { Point } from '../../observer';
import { isWall, WALL } from '../maps/grid';
import type { CrowdModel } from '../model/model';
import type { CrowdTerrain } from '../routes/terrain';
import type { CrowdBodies } from './bodies';
import { MAX_NEIGHBOURS, MarkerClaims } from './claims';
import {
  BRAKING,
  COMFORT,
  CREEP,
  DODGE,
  FULL_PULL,
  HASTE,
  IDLE_PULL,
  INSISTING,
  inTheWay,
  LAG,
  MOST_VEER,
  PATIENCE,
  RESOLVE,
  RETREAT,
  SHOVE,
  veerFrom,
} from './gait';
import { Markers } from './markers';
import { WallClearance } from './wall-clearance';

/** A margin beyond the radius that guards against rounding errors. */
const SKIN = 1e-4;

/** BioCrowds with a body radius. It holds nothing of a run between two calls, so runs can share it. */
export class CrowdMotion {
  readonly markers: Markers;
  private readonly claims: MarkerClaims;
  private readonly clearance = new WallClearance();
  private readonly found = new Int32Array(MAX_NEIGHBOURS);
  /** For each body, the unit vector toward its aim (0 if it stands), and its step. */
  private readonly aheadX: Float64Array;
  private readonly aheadY: Float64Array;
  private readonly stepX: Float64Array;
  private readonly stepY: Float64Array;
  private readonly cellSize: number;
  private readonly seconds: number;
  private readonly radius: number;
  /** The data of each group. `nearWall` marks the cells from which a wall can be within reach. */
  private readonly gaits: { terrain: CrowdTerrain; reach: number; nearWall: Uint8Array }[];

  constructor({ settings, groups, population }: CrowdModel) {
    const longestReach = Math.max(0, ...groups.map((group) => group.settings.proxemics));
    const nearWalls = new Map<CrowdTerrain, Uint8Array>();
    this.markers = new Markers(settings.markers);
    this.claims = new MarkerClaims(this.markers, settings.cellSize);
    this.aheadX = new Float64Array(population);
    this.aheadY = new Float64Array(population);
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
  step(bodies: CrowdBodies): void {
    const { x, y, count } = bodies;
    const { aheadX, aheadY, stepX, stepY } = this;
    bodies.moved();
    for (let body = 0; body < count; body++) {
      const dx = bodies.aimX[body] - x[body];
      const dy = bodies.aimY[body] - y[body];
      const distance = Math.sqrt(dx * dx + dy * dy);
      const scale = distance > bodies.halt[body] ? 1 / distance : 0;
      aheadX[body] = dx * scale;
      aheadY[body] = dy * scale;
    }
    for (let body = 0; body < count; body++) this.chooseStep(bodies, body);
    for (let body = 0; body < count; body++) {
      x[body] += stepX[body];
      y[body] += stepY[body];
    }
    bodies.moved();
  }

  /** Whether a body of a group would touch neither a wall nor, with `margin` metres to spare, another body. */
  isFree(bodies: CrowdBodies, group: number, x: number, y: number, margin = 0): boolean {
    const { cellSize, radius } = this;
    const { terrain } = this.gaits[group];
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor((x + (corner & 1 ? radius : -radius)) / cellSize);
      if (isWall(terrain, column, Math.floor((y + (corner & 2 ? radius : -radius)) / cellSize))) return false;
    }
    return bodies.near(x, y, 2 * radius + margin, this.found) === 0;
  }

  /** Returns the markers that a body holds now. */
  markersOf(bodies: CrowdBodies, body: number): Point[] {
    const { claims, found } = this;
    const { terrain, reach } = this.gaits[bodies.group[body]];
    const [atX, atY] = [bodies.x[body], bodies.y[body]];
    const held: Point[] = [];
    claims.clear();
    for (const other of found.subarray(0, bodies.near(atX, atY, 2 * reach, found))) {
      if (other !== body) claims.yieldTo(bodies.x[other] - atX, bodies.y[other] - atY);
    }
    claims.weigh(atX, atY, reach, 1, 0, terrain, held);
    return held;
  }

  private chooseStep(bodies: CrowdBodies, body: number): void {
    const { claims, clearance, found, seconds, radius, cellSize } = this;
    const { x, y, vx, vy } = bodies;
    const { terrain, reach, nearWall } = this.gaits[bodies.group[body]];
    const atX = x[body];
    const atY = y[body];
    const aheadX = this.aheadX[body];
    const aheadY = this.aheadY[body];
    const walks = aheadX !== 0 || aheadY !== 0;
    const speed = Math.min(bodies.speed[body], (cellSize - radius) / seconds);
    const contact = Math.max(2 * (radius + speed * seconds), 2 * radius + BRAKING);
    const range = walks ? Math.max(2 * reach, contact) : contact;
    const fading = 1 / (range * range);
    const cell = ((atY / cellSize) | 0) * terrain.columns + ((atX / cellSize) | 0);

    // What the neighbours ask for: a velocity away from those who press, a turn of the course, and a share to brake by.
    let wantedX = 0;
    let wantedY = 0;
    let veer = 0;
    let blocked = 0;
    claims.clear();
    clearance.clear();
    let neighbours = bodies.near(atX, atY, range, found);
    // In such a crush only the nearest matter, and none of those may be missed.
    if (neighbours === found.length) neighbours = bodies.near(atX, atY, contact, found);
    for (let index = 0; index < neighbours; index++) {
      const other = found[index];
      if (other === body) continue;
      const dx = x[other] - atX;
      const dy = y[other] - atY;
      const squared = dx * dx + dy * dy;
      claims.yieldTo(dx, dy);
      const before = dx * aheadX + dy * aheadY;
      const aside = dy * aheadX - dx * aheadY;
      const alike = this.aheadX[other] * aheadX + this.aheadY[other] * aheadY;
      veer += (1 - squared * fading) * veerFrom(before, aside, alike);
      if (squared >= contact * contact) continue;
      const distance = Math.sqrt(squared) + 1e-12;
      clearance.limit(dx / distance, dy / distance, distance / 2 - radius);
      let shove = (SHOVE * Math.max(2 * radius + COMFORT - distance, 0)) / (COMFORT * distance);
      if (bodies.rank[other] <= bodies.rank[body]) {
        blocked = Math.max(blocked, inTheWay(distance - 2 * radius, before / distance));
        if (bodies.stalled[other] > INSISTING) shove += RETREAT / distance;
      } else if (bodies.stalled[body] > INSISTING) shove = 0;
      wantedX -= shove * dx;
      wantedY -= shove * dy;
    }

    // The markers give the direction, and the room that they leave ahead gives the pace.
    if (walks) {
      const stalled = bodies.stalled[body];
      if (stalled > PATIENCE && neighbours > 1) veer += DODGE * sin(stalled + bodies.person[body]);
      veer = Math.min(Math.max(veer, -MOST_VEER), MOST_VEER);
      const scale = 1 / Math.sqrt(1 + veer * veer);
      const courseX = (aheadX - veer * aheadY) * scale;
      const courseY = (aheadY + veer * aheadX) * scale;
      claims.weigh(atX, atY, reach, courseX, courseY, nearWall[cell] ? terrain : undefined, undefined);
      const room = (claims.pullX * courseX + claims.pullY * courseY) / Math.min(reach, 1);
      const pace =
        Math.min(
          Math.max((speed * (room - IDLE_PULL)) / (FULL_PULL - IDLE_PULL), stalled > PATIENCE ? HASTE : CREEP),
          speed,
        ) *
        (1 - blocked);
      const resolve = RESOLVE * Math.max(stalled / PATIENCE - 1, 1);
      const headX = claims.pullX + resolve * courseX;
      const headY = claims.pullY + resolve * courseY;
      const toAim = (bodies.aimX[body] - atX) * aheadX + (bodies.aimY[body] - atY) * aheadY;
      const arriving = bodies.halt[body] > 0 ? Math.min(pace, 2 * toAim) : pace;
      const along = arriving / (Math.sqrt(headX * headX + headY * headY) + 1e-9);
      wantedX += headX * along;
      wantedY += headY * along;
    }

    const blend = seconds / Math.max(LAG, seconds);
    const nextX = vx[body] + blend * (wantedX - vx[body]);
    const nextY = vy[body] + blend * (wantedY - vy[body]);
    const time = seconds * Math.min(speed / Math.sqrt(nextX * nextX + nextY * nextY + 1e-12), 1);
    if (terrain.touchesWall(cell)) clearance.limitByWalls(terrain, cellSize, atX, atY, radius);
    clearance.allow(nextX * time, nextY * time);
    this.stepX[body] = clearance.stepX;
    this.stepY[body] = clearance.stepY;
    vx[body] = clearance.stepX / seconds;
    vy[body] = clearance.stepY / seconds;
  }
}

/** Marks the cells within `range` cells of a wall or of the map's edge. */
function cellsNearWalls(terrain: CrowdTerrain, range: number): Uint8Array {
  const { cells, offsets } = terrain;
  let near = cells.map((kind, cell) => (kind === WALL || terrain.touchesWall(cell) ? 1 : 0));
  for (let ring = 1; ring < range; ring++) {
    const inner = near;
    near = inner.map((isNear, cell) => (isNear || offsets.some((offset) => inner[cell + offset]) ? 1 : 0));
  }
  return near;
}
