/** The pieces that lie on a crowd's map and can be dragged. All lengths are in cells. */

import type { JsonPath } from '../../../src-main/engine/project/json-edit';
import type { CellArea } from '../../../src-main/engine/regions/crowd/maps/grid';
import type { CrowdSettings } from '../../../src-main/engine/regions/crowd/model/schema';
import type { Point } from '../../../src-main/engine/regions/observer';
import type { Item, PlacedList } from './store';

const PLACED_LISTS: PlacedList[] = ['events', 'places', 'closed', 'doors', 'sources', 'exits', 'groups', 'stations'];

export interface Piece {
  list: PlacedList;
  index: number;
  /** The path in alibi.json of the numbers that place the piece. */
  path: JsonPath;
  area: CellArea;
  label: string;
}

export function isPlacedList(list: string): list is PlacedList {
  return PLACED_LISTS.some((each) => each === list);
}

export function areaBetween([column, row]: Point, [otherColumn, otherRow]: Point): CellArea {
  const { min, max } = Math;
  return [min(column, otherColumn), min(row, otherRow), max(column, otherColumn), max(row, otherRow)];
}

export function middleOf([left, top, right, bottom]: CellArea): Point {
  return [(left + right + 1) / 2, (top + bottom + 1) / 2];
}

/** Returns the pieces in drawing order, so those on top come last. */
export function piecesOf(settings: CrowdSettings): Piece[] {
  return PLACED_LISTS.flatMap((list) =>
    settings[list].flatMap((item, index) => {
      const name = item.name ?? 'closed';
      const found = (value: unknown, path: JsonPath, label: string): Piece[] => {
        if (!Array.isArray(value)) return [];
        if (typeof value[0] !== 'number') return value.flatMap((each, at) => found(each, [...path, at], label));
        const [x, y, toX = x, toY = y] =
          list === 'events' ? value.map((metres) => Math.floor(metres / settings.cellSize)) : value;
        return [{ list, index, path, label, area: areaBetween([x, y], [toX, toY]) }];
      };
      if ('at' in item) return found(item.at, [list, index, 'at'], name);
      return [...found(item.from, [list, index, 'from'], name), ...found(item.to, [list, index, 'to'], `→ ${name}`)];
    }),
  );
}

/** Returns the smallest piece at a point, so that a large piece never hides a small one. */
export function pieceAt(pieces: Piece[], [x, y]: Point, slack: number): Piece | undefined {
  const size = ({ area: [left, top, right, bottom] }: Piece): number => (right - left + 1) * (bottom - top + 1);
  return pieces
    .filter(
      ({ area }) =>
        x >= area[0] - slack && x <= area[2] + 1 + slack && y >= area[1] - slack && y <= area[3] + 1 + slack,
    )
    .sort((one, other) => size(other) - size(one))
    .at(-1);
}

/** Returns whether a piece shows the handle that resizes it. */
export function hasCorner({ list, index }: Piece, selected: Item | undefined): boolean {
  return list === selected?.list && index === selected.index && list !== 'stations' && list !== 'events';
}

/**
 * Returns an area as alibi.json writes it: an event in metres, a single cell as two numbers, and any other area as
 * four.
 */
export function writtenPlace(list: PlacedList, area: CellArea, cellSize: number): number[] {
  if (list === 'events') return middleOf(area).map((cells) => Number((cells * cellSize).toFixed(2)));
  return area[0] === area[2] && area[1] === area[3] ? area.slice(0, 2) : area;
}

/** Returns the item that a drag from one cell to another adds to a list. */
export function newItem(
  list: PlacedList,
  from: Point,
  to: Point,
  { cellSize, groups }: CrowdSettings,
): Record<string, unknown> {
  const at = [writtenPlace(list, areaBetween(from, to), cellSize)];
  switch (list) {
    case 'stations':
      return { name: 'station', at: [to], seconds: 3 };
    case 'groups':
      return { name: 'group', agents: 10, from, to };
    case 'sources':
      return { name: 'source', at };
    case 'exits':
      return { name: 'exit', at };
    case 'places':
      return { name: 'place', at };
    case 'doors':
      return { name: 'door', at };
    case 'closed':
      if (groups.length === 0) throw new Error('An area is closed to some groups. Add a group first.');
      return { at, to: [groups[0].name] };
    case 'events': {
      const radius = Math.round(Math.hypot(to[0] - from[0], to[1] - from[1]) * cellSize) || undefined;
      return { name: 'event', at: writtenPlace(list, areaBetween(from, from), cellSize), radius };
    }
  }
}

/** Yields the areas that a square brush covers on its way from one cell to another. */
export function* cellsAlong(from: Point, to: Point, size: number): Generator<CellArea> {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  let last = from;
  for (let step = 0; step <= steps; step++) {
    const [column, row] = [0, 1].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps));
    // A wall that steps diagonally would leave a gap at its corners.
    for (const y of new Set([last[1], row])) yield brushArea([column, y], size);
    last = [column, row];
  }
}

export function brushArea([column, row]: Point, size: number): CellArea {
  const back = Math.floor((size - 1) / 2);
  return [column - back, row - back, column - back + size - 1, row - back + size - 1];
}
