import { distance } from './arrangement';
import type { GroundPoint } from './scene';

/** A disc reaches over at most this many cells from its centre, which bounds the work for a huge one. */
const WIDEST_CELLS = 6;

/** Discs of ground that are taken. */
export class Clearance {
  private readonly cells = new Map<number, { at: GroundPoint; radius: number }[]>();

  constructor(private readonly cell = 24) {}

  take(at: GroundPoint, radius: number): void {
    const disc = { at, radius };
    for (const key of this.keys(at, radius)) if (!this.cells.get(key)?.push(disc)) this.cells.set(key, [disc]);
  }

  isFree(at: GroundPoint, radius: number): boolean {
    return this.keys(at, radius).every(
      (key) => this.cells.get(key)?.every((disc) => distance(at, disc.at) >= radius + disc.radius) ?? true,
    );
  }

  private keys([x, z]: GroundPoint, radius: number): number[] {
    const reach = Math.min(radius, this.cell * WIDEST_CELLS);
    const [left, right, top, bottom] = [x - reach, x + reach, z - reach, z + reach].map((metres) =>
      Math.floor(metres / this.cell),
    );
    const keys: number[] = [];
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) keys.push(row * 65_537 + column);
    return keys;
  }
}
