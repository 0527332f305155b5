import { square } from '../../../base/maths';
import { cellsIn } from '../maps/grid';
import type { CrowdTerrain } from '../routes/terrain';
import type { EntryArea, NamedArea } from './model';

/**
 * Works out where a group starts, from the `open` cells of a spot. If walls cut the area into parts, those without a
 * way out stay empty, unless none has one. So an area drawn over a street does not fill the yards behind it.
 */
export function originOf(
  spot: NamedArea,
  open: Int32Array,
  terrain: CrowdTerrain,
  destinations: readonly NamedArea[],
): EntryArea {
  const navigation = new Set(
    destinations.flatMap(({ areas }) => [...new Set(cellsIn(terrain, areas).map((cell) => terrain.regionOf(cell)))]),
  );
  const leading = open.filter((cell) => navigation.has(terrain.regionOf(cell)));
  const cells = leading.length > 0 ? leading : open;
  const parts = new Map<number, number[]>();
  for (const cell of cells) {
    const part = parts.get(terrain.regionOf(cell));
    if (part) part.push(cell);
    else parts.set(terrain.regionOf(cell), [cell]);
  }
  const bySize = [...parts].sort((first, second) => second[1].length - first[1].length);
  const middles = bySize.map(([region, part]): [number, number] => [region, middleOf(part, terrain.columns)]);
  return { ...spot, cells, middles: new Map(middles), middle: middles[0][1] };
}

function middleOf(cells: number[], columns: number): number {
  const column = cells.reduce((sum, cell) => sum + (cell % columns), 0) / cells.length;
  const row = cells.reduce((sum, cell) => sum + Math.floor(cell / columns), 0) / cells.length;
  const distanceOf = (cell: number): number =>
    square((cell % columns) - column) + square(Math.floor(cell / columns) - row);
  return cells.reduce((best, cell) => (distanceOf(cell) < distanceOf(best) ? cell : best));
}
