import { BufferAttribute, type BufferGeometry, Color } from 'three';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Stand } from '../../../../src-main/engine/studio/city/views';
import { stepFrom } from '../../../run/map/bounds';
import { Vertices } from '../../map/preview/vertices';

/** A point on the ground, and a height above it. */
export type Corner = [at: Point, height: number];

/** The direction that the light comes from, along the ground. */
const SUN = [-0.5, 0.87];

/** Collects faces that are seen from both sides and have the light baked in. */
export class Masonry {
  private readonly vertices = new Vertices();
  private readonly texels: number[] = [];

  /** A convex face. `texels` gives each corner its point of the texture, and by default all get the texture's corner. */
  face(corners: Corner[], colour: Color, texels?: Point[]): void {
    for (let last = 2; last < corners.length; last++)
      for (const index of [0, last - 1, last]) {
        const [[x, y], height] = corners[index];
        this.vertices.add(x, y, height, colour);
        this.texels.push(...(texels?.[index] ?? [0.02, 0.02]));
      }
  }

  /** An upright face on an edge of an outline that runs clockwise on the map. `bays` tile it with the texture. */
  wall(from: Point, to: Point, foot: number, top: number, colour: Color, bays?: Point): void {
    const corners: Corner[] = [
      [from, foot],
      [to, foot],
      [to, top],
      [from, top],
    ];
    this.face(corners, lit(colour, from, to), bays && [[0, 0], [bays[0], 0], bays, [0, bays[1]]]);
  }

  prism(outline: Point[], foot: number, top: number, colour: Color): void {
    for (const [index, from] of outline.entries())
      this.wall(from, outline[(index + 1) % outline.length], foot, top, colour);
    this.face(
      outline.map((at) => [at, top]),
      colour,
    );
  }

  /** A box, by its spans in metres ahead of a stand, to its right, and up. */
  box(stand: Stand, [back, front]: Point, [left, right]: Point, [foot, top]: Point, colour: string): void {
    const outline = [
      beside(stand, back, left),
      beside(stand, front, left),
      beside(stand, front, right),
      beside(stand, back, right),
    ];
    this.prism(outline, foot, top, new Color(colour));
  }

  toGeometry(): BufferGeometry {
    return this.vertices.toGeometry().setAttribute('uv', new BufferAttribute(Float32Array.from(this.texels), 2));
  }
}

export function beside({ at, heading }: Stand, ahead: number, right: number): Point {
  return stepFrom(stepFrom(at, heading, ahead), heading + 90, right);
}

/** The colour of a face on an edge of an outline that runs clockwise on the map. */
export function lit(colour: Color, [x, y]: Point, [toX, toY]: Point): Color {
  const facing = ((toY - y) * SUN[0] + (x - toX) * SUN[1]) / (Math.hypot(toX - x, toY - y) || 1);
  return colour.clone().multiplyScalar(0.76 + 0.24 * facing);
}

/** A number from 0 to 1 that is always the same for a point and a purpose. */
export function luckAt([x, y]: Point, purpose: number): number {
  const wave = Math.sin(x * 12.9898 + y * 78.233 + purpose * 37.719) * 43_758.5453;
  return wave - Math.floor(wave);
}

export function pickAt<Choice>(choices: readonly Choice[], at: Point, purpose: number): Choice {
  return choices[Math.floor(luckAt(at, purpose) * choices.length)];
}
