import { Random } from '../../../base/random';
import type { UnitArea, UnitGroup } from '../settings/schema';
import { boundsOf, norm } from './geometry';
import type { UnitTerrain } from './terrain';

/** Between the places that units start at, in radii. */
const PITCH = 2.1;
const DARTS = 30;
const MAX_SCAN = 1_000_000;

export interface Placement {
  x: Float64Array;
  y: Float64Array;
  group: Uint8Array;
  /** The groups of which only `fit` random units found room. */
  crowded: { group: number; fit: number }[];
  /** The entries of `at` that are in an obstacle, off the map, or on another unit. */
  misplaced: { group: number; index: number; cause: 'terrain' | 'unit' }[];
}

export function sizeOf({ units, at }: UnitGroup): number {
  return units + at.length;
}

export function wholeMap({ size }: UnitTerrain): UnitArea {
  return [
    [0, 0],
    [size[0], size[1]],
  ];
}

/** Units are numbered group by group. The random ones take points of a lattice, those with the least room first. */
export function placeUnits(terrain: UnitTerrain, groups: readonly UnitGroup[], seed: number): Placement {
  const firsts = [0];
  for (const group of groups) firsts.push(firsts[firsts.length - 1] + sizeOf(group));
  const count = firsts[groups.length];
  const [x, y] = [new Float64Array(count), new Float64Array(count)];
  const placement: Placement = { x, y, group: new Uint8Array(count), crowded: [], misplaced: [] };
  const pitch = PITCH * terrain.radius;
  const stride = Math.ceil(terrain.size[0] / pitch) + 2;
  const byTile = new Map<number, number[]>();
  const isTaken = (atX: number, atY: number): boolean => {
    const tile = Math.floor(atY / pitch) * stride + Math.floor(atX / pitch);
    return [-stride, 0, stride].some((down) =>
      [-1, 0, 1].some((right) =>
        byTile.get(tile + down + right)?.some((id) => norm(x[id] - atX, y[id] - atY) < 2 * terrain.radius),
      ),
    );
  };
  const put = (id: number, atX: number, atY: number): void => {
    [x[id], y[id]] = [atX, atY];
    const tile = Math.floor(atY / pitch) * stride + Math.floor(atX / pitch);
    byTile.set(tile, [...(byTile.get(tile) ?? []), id]);
  };

  for (const [group, { at }] of groups.entries()) {
    placement.group.fill(group, firsts[group], firsts[group + 1]);
    for (const [index, point] of at.entries()) {
      if (!terrain.isFree(...point)) placement.misplaced.push({ group, index, cause: 'terrain' });
      else if (isTaken(...point)) placement.misplaced.push({ group, index, cause: 'unit' });
      else put(firsts[group] + index, ...point);
    }
  }

  const lattices = groups.map(({ from = wholeMap(terrain) }, group) => {
    const { min, max } = boundsOf(from);
    const [left, top] = min.map((metres) => Math.max(Math.ceil(metres / pitch - 0.5), 0));
    const [right, bottom] = max.map((metres, axis) => Math.floor(Math.min(metres, terrain.size[axis]) / pitch + 0.5));
    const columns = Math.max(right - left, 0);
    return { group, left, top, columns, slots: columns * Math.max(bottom - top, 0) };
  });
  for (const { group, left, top, columns, slots } of lattices.sort((one, other) => one.slots - other.slots)) {
    const { units, at } = groups[group];
    const random = new Random(seed, group);
    let fit = 0;
    const trySlot = (slot: number): boolean => {
      const [atX, atY] = [(left + (slot % columns) + 0.5) * pitch, (top + Math.floor(slot / columns) + 0.5) * pitch];
      if (isTaken(atX, atY) || !terrain.isFree(atX, atY)) return false;
      put(firsts[group] + at.length + fit++, atX, atY);
      return true;
    };
    const darts = slots > MAX_SCAN ? 1000 * DARTS : Math.min(DARTS, slots);
    for (let misses = 0; fit < units && misses < darts; ) misses = trySlot(random.below(slots)) ? 0 : misses + 1;
    for (let slot = 0; fit < units && slot < slots && slots <= MAX_SCAN; slot++) trySlot(slot);
    if (fit < units) placement.crowded.push({ group, fit });
  }
  return placement;
}
