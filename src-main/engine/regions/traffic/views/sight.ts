import { cos, sin } from '../../../base/maths';
import { ViewCone } from '../../map/view-cone';
import type { Viewpoint } from '../../map/views';
import type { Point } from '../../observer';
import { distanceBetween, pointAlong, sideOf } from '../city/polyline';
import { halfWidthOf, type StreetMap } from '../city/street-map';
import type { City } from '../town/town';

const RADIANS = Math.PI / 180;
/** Where roads overlap, a look could go round for ever. After this many portals it takes all that is in range. */
const MAX_PORTALS = 20_000;
/** The observer counts as within a cell from this far outside, in metres. */
const RIM = 0.01;
const NEAR = 12;

/** Finds the cells that can be seen: road `r` is cell `r`, and junction `j` is cell `roadCount + j`. */
export class Sight {
  /** After `look`, the first `count` are those in view. */
  readonly cells: Int32Array;
  count = 0;
  private readonly map: StreetMap;
  private readonly marks: Int32Array;
  private looks = 0;
  /** The portals still to look through: their link and section, and the rays that bound the view of them. */
  private pending = new Float64Array(6 * 64);
  private size = 0;
  /** The rays that bound the view now, left then right. They are less than half a turn apart. */
  private readonly window = new Float64Array(4);
  /** The roads within `NEAR` of a point where the observer was. */
  private near: number[] = [];
  private nearAt: Point = [Infinity, Infinity];
  private readonly outlines = new Map<number, Point[]>();

  constructor(private readonly town: City) {
    this.map = town.map;
    this.cells = new Int32Array(town.map.roadCount + town.map.junctionCount);
    this.marks = new Int32Array(this.cells.length);
  }

  /** From off the streets, the observer looks over the roofs. */
  look(viewpoint: Viewpoint | undefined): void {
    this.looks++;
    this.count = this.size = 0;
    if (!viewpoint) return;
    if (!this.town.settings.buildings || !this.start(viewpoint) || !this.pass(viewpoint)) this.lookOver(viewpoint);
  }

  private see(cell: number): void {
    if (this.marks[cell] === this.looks) return;
    this.marks[cell] = this.looks;
    this.cells[this.count++] = cell;
  }

  /** Whether the observer stands in a cell. */
  private start({ at, heading, fieldOfView }: Viewpoint): boolean {
    const { origins, firstSection } = this.map;
    const { window } = this;
    const parts = Math.ceil(Math.min(fieldOfView, 360) / 120);
    const angle = (Math.min(fieldOfView, 360) / parts) * RADIANS;
    const roads = this.roadsNear(at);
    for (let part = 0; part < parts; part++) {
      const left = heading * RADIANS + (part - parts / 2) * angle;
      window[0] = cos(left);
      window[1] = sin(left);
      window[2] = cos(left + angle);
      window[3] = sin(left + angle);
      for (const road of roads) {
        for (let section = firstSection[road]; section < firstSection[road + 1] - 1; section++) {
          if (!this.isInPiece(section, at[0], at[1])) continue;
          this.see(road);
          this.push(2 * road, section + 1);
          this.push(2 * road + 1, section);
        }
      }
      for (const road of roads) {
        for (let link = 2 * road; link < 2 * road + 2; link++) {
          const isFirst = this.map.mouths.items[this.map.mouths.starts[origins[link]]] === link;
          if (isFirst && this.isInJunction(origins[link], at)) this.enterJunction(origins[link], -1);
        }
      }
    }
    return this.count > 0;
  }

  private roadsNear(at: Point): number[] {
    if (!(Math.abs(at[0] - this.nearAt[0]) < NEAR && Math.abs(at[1] - this.nearAt[1]) < NEAR)) {
      this.nearAt = [...at];
      this.near = this.town.index.around(at[0], at[1], NEAR).sort((first, second) => first - second);
    }
    return this.near;
  }

  private isInPiece(section: number, x: number, y: number): boolean {
    const { sections } = this.map;
    const at = 4 * section;
    return (
      isRightOf(sections, at, at + 4, x, y) &&
      isRightOf(sections, at + 6, at + 2, x, y) &&
      isRightOf(sections, at + 4, at + 6, x, y) &&
      isRightOf(sections, at + 2, at, x, y)
    );
  }

  private isInJunction(junction: number, point: Point): boolean {
    let outline = this.outlines.get(junction);
    if (!outline) {
      if (this.outlines.size > 1000) this.outlines.clear();
      outline = this.map.junctionOutline(junction);
      this.outlines.set(junction, outline);
    }
    for (let to = 0, from = outline.length - 1; to < outline.length; from = to++) {
      if (sideOf(outline[from], outline[to], point) < -RIM) return false;
    }
    return true;
  }

  private enterJunction(junction: number, cameBy: number): void {
    const { mouths, firstSection, roadCount } = this.map;
    this.see(roadCount + junction);
    for (let mouth = mouths.starts[junction]; mouth < mouths.starts[junction + 1]; mouth++) {
      const link = mouths.items[mouth];
      if (link !== cameBy) this.push(link, firstSection[(link >> 1) + (link & 1)] - (link & 1));
    }
  }

  private push(link: number, section: number): void {
    if (this.size === this.pending.length) this.pending = Float64Array.from([...this.pending, ...this.pending]);
    const { pending, window, size } = this;
    pending[size] = link;
    pending[size + 1] = section;
    pending[size + 2] = window[0];
    pending[size + 3] = window[1];
    pending[size + 4] = window[2];
    pending[size + 5] = window[3];
    this.size += 6;
  }

  /** Looks through every pending portal and those behind it. Returns false if there is no end to them. */
  private pass({ at: eye, range }: Viewpoint): boolean {
    const { sections, firstSection, origins } = this.map;
    const { window } = this;
    const x = eye[0];
    const y = eye[1];
    for (let portals = 0; this.size > 0; portals++) {
      if (portals > MAX_PORTALS) return false;
      this.size -= 6;
      const { pending, size } = this;
      const link = pending[size] | 0;
      const section = pending[size + 1] | 0;
      const back = link & 1;
      const leftX = sections[4 * section + 2 * back] - x;
      const leftY = sections[4 * section + 2 * back + 1] - y;
      const rightX = sections[4 * section + 2 - 2 * back] - x;
      const rightY = sections[4 * section + 3 - 2 * back] - y;
      if (leftX * rightY <= leftY * rightX) continue;
      const fromX = pending[size + 2];
      const fromY = pending[size + 3];
      const toX = pending[size + 4];
      const toY = pending[size + 5];
      const cutsLeft = fromX * leftY >= fromY * leftX;
      if (cutsLeft ? leftX * toY <= leftY * toX : fromX * rightY <= fromY * rightX) continue;
      const isFar = leftX * leftX + leftY * leftY > range * range;
      if (isFar && distanceSquared(leftX, leftY, rightX, rightY) > range * range) continue;
      const cutsRight = rightX * toY >= rightY * toX;
      window[0] = cutsLeft ? leftX : fromX;
      window[1] = cutsLeft ? leftY : fromY;
      window[2] = cutsRight ? rightX : toX;
      window[3] = cutsRight ? rightY : toY;
      if (section === firstSection[(link >> 1) + 1 - back] - 1 + back) this.enterJunction(origins[link ^ 1], link ^ 1);
      else {
        this.see(link >> 1);
        this.push(link, section + 1 - 2 * back);
      }
    }
    return true;
  }

  private lookOver(viewpoint: Viewpoint): void {
    const { map } = this;
    const cone = new ViewCone(viewpoint);
    for (const road of this.town.index.around(cone.x, cone.y, cone.range)) {
      const half = halfWidthOf(map.road(road));
      const line = map.lineAlong(2 * road, 0.5);
      if (line.slice(1).some((end, at) => touchesStrip(cone, line[at], end, half))) this.see(road);
      for (const link of [2 * road, 2 * road + 1]) {
        const [x, y] = line[link & 1 ? line.length - 1 : 0];
        if (cone.touches(x, y, map.depthBehind(link) + half)) this.see(map.roadCount + map.origins[link]);
      }
    }
  }
}

/** Tells whether a point is to the right of the line between two corners. */
function isRightOf(corners: Float64Array, from: number, to: number, x: number, y: number): boolean {
  const alongX = corners[to] - corners[from];
  return alongX * (y - corners[from + 1]) - (corners[to + 1] - corners[from + 1]) * (x - corners[from]) >= -RIM;
}

/** Returns the squared distance from the origin to a segment. */
function distanceSquared(fromX: number, fromY: number, toX: number, toY: number): number {
  const dx = toX - fromX;
  const dy = toY - fromY;
  const share = Math.min(Math.max(-(fromX * dx + fromY * dy) / (dx * dx + dy * dy), 0), 1);
  const x = fromX + share * dx;
  const y = fromY + share * dy;
  return x * x + y * y;
}

/** Strides along the strip by as much as it is clear of the cone. */
function touchesStrip(cone: ViewCone, from: Point, to: Point, half: number): boolean {
  const length = distanceBetween(from, to);
  for (let along = 0; along <= length + half; ) {
    const clear = cone.distanceTo(...pointAlong([from, to], along)) - half;
    if (clear <= half) return true;
    along += clear;
  }
  return false;
}
