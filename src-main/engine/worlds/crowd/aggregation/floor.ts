import type { Crowd } from '../crowd';
import { WALL } from '../maps/grid';
import type { CrowdModel } from '../model';
import type { Aggregate } from './aggregate';

/** The side of a square is about this, in metres, and a whole number of cells. */
const SIDE = 2;
/** Weidmann's relation of speed to density, written for the share of the floor that footprints cover. */
const WEIDMANN = 1.913 / 5.4;
/** Of the free speed, so that a jam always drains. */
const SLOWEST = 0.2;

const roomsByModel = new WeakMap<CrowdModel, Float32Array>();

/** How full each square of the floor is. Counting costs time for the people, and none for the map. */
export class Floor {
  private readonly side: number;
  private readonly columns: number;
  /** By square: its square metres without walls, and the people in it. */
  private readonly rooms: Float32Array;
  private readonly counts: Float32Array;
  private filled: number[] = [];

  constructor(private readonly model: CrowdModel) {
    const { grid, settings } = model;
    const cells = Math.ceil(SIDE / settings.cellSize);
    this.side = cells * settings.cellSize;
    this.columns = Math.ceil(grid.columns / cells);
    this.counts = new Float32Array(this.columns * Math.ceil(grid.rows / cells));
    this.rooms = roomsByModel.get(model) ?? this.measureRooms(cells);
    roomsByModel.set(model, this.rooms);
  }

  count({ bodies }: Crowd, aggregates: readonly Aggregate[]): void {
    for (const square of this.filled) this.counts[square] = 0;
    this.filled.length = 0;
    for (let body = 0; body < bodies.count; body++) this.add(this.squareAt(bodies.x[body], bodies.y[body]), 1);
    for (const { x, y, size, offsets, radius, hasBodies, isGone } of aggregates) {
      if (hasBodies || isGone) continue;
      if (size === 1) this.add(this.squareAt(x, y), 1);
      else if (offsets)
        for (let at = 0; at < offsets.length; at += 2) this.add(this.squareAt(x + offsets[at], y + offsets[at + 1]), 1);
      else this.add(this.squareAt(x, y), Math.min((size * this.side ** 2) / (Math.PI * radius ** 2), size));
    }
  }

  /** The others round one who stands there, a square metre. */
  densityAt(x: number, y: number): number {
    const square = this.squareAt(x, y);
    return this.counts[square] > 1 ? (this.counts[square] - 1) / this.rooms[square] : 0;
  }

  /** The share of its free speed at which one walks there. */
  easeAt(x: number, y: number): number {
    const cover = this.densityAt(x, y) * this.model.settings.aggregation.footprint;
    return cover > 0 ? Math.max(1 - Math.exp(WEIDMANN * (1 - 1 / cover)), SLOWEST) : 1;
  }

  copyFrom(other: Floor): void {
    this.counts.set(other.counts);
    this.filled = other.filled.slice();
  }

  private squareAt(x: number, y: number): number {
    const column = Math.min(Math.max((x / this.side) | 0, 0), this.columns - 1);
    return Math.min(Math.max((y / this.side) | 0, 0) * this.columns + column, this.counts.length - 1);
  }

  private add(square: number, people: number): void {
    if (this.counts[square] === 0) this.filled.push(square);
    this.counts[square] += people;
  }

  private measureRooms(cellsAcross: number): Float32Array {
    const { grid, settings } = this.model;
    const rooms = new Float32Array(this.counts.length);
    for (let cell = 0; cell < grid.cells.length; cell++) {
      const square =
        Math.floor(cell / grid.columns / cellsAcross) * this.columns + Math.floor((cell % grid.columns) / cellsAcross);
      if (grid.cells[cell] !== WALL) rooms[square] += settings.cellSize ** 2;
    }
    return rooms;
  }
}
