export const CLEAR = 0;
export const WALL = 1;
/** Routes keep off such a cell, but bodies may enter it. */
export const AVOID = 2;

export const MAX_MAP_SIDE = 4096;
export const MAX_MAP_CELLS = 2 ** 22;

/** A map of cells. A cell is named by its index, `row * columns + column`. */
export interface CellGrid {
  columns: number;
  rows: number;
  cells: Uint8Array;
}

/** Cells from one corner to the other, both included. */
export type CellArea = [left: number, top: number, right: number, bottom: number];

/** Says why a map cannot be read. Its line and column count from 1. A fault in a picture has no place. */
export class MapFault extends Error {
  constructor(
    readonly code: 'bad-map' | 'ragged-map' | 'map-too-large',
    message: string,
    readonly line = 1,
    readonly column = 1,
  ) {
    super(message);
  }
}

export function requireSize(columns: number, rows: number): void {
  if (!(columns >= 1 && rows >= 1)) throw new MapFault('bad-map', 'this map has no cells');
  if (columns <= MAX_MAP_SIDE && rows <= MAX_MAP_SIDE && columns * rows <= MAX_MAP_CELLS) return;
  const limits = `${MAX_MAP_SIDE} a side and ${MAX_MAP_CELLS} in all`;
  throw new MapFault('map-too-large', `this map has ${columns} × ${rows} cells; the limits are ${limits}`);
}

export function emptyGrid(columns: number, rows: number): CellGrid {
  requireSize(columns, rows);
  return { columns, rows, cells: new Uint8Array(columns * rows) };
}

/** Makes an area from `[column, row]`, or from two opposite corners. */
export function areaOf([column, row, otherColumn = column, otherRow = row]: readonly number[]): CellArea {
  const { min, max } = Math;
  return [min(column, otherColumn), min(row, otherRow), max(column, otherColumn), max(row, otherRow)];
}

/** The middle of an area, in metres. */
export function middleOf([left, top, right, bottom]: CellArea, cellSize: number): [x: number, y: number] {
  return [((left + right + 1) / 2) * cellSize, ((top + bottom + 1) / 2) * cellSize];
}

/** Lists the cells of some areas without repeats, in the order of the map. */
export function cellsIn({ columns, cells }: CellGrid, areas: readonly CellArea[]): Int32Array {
  const first = Math.min(...areas.map(([left, top]) => top * columns + left));
  const last = Math.max(...areas.map(([, , right, bottom]) => bottom * columns + right));
  const inside = new Uint8Array(Math.min(last + 1, cells.length) - first);
  for (const [left, top, right, bottom] of areas) {
    for (let row = top; row <= bottom; row++) {
      inside.fill(1, row * columns + left - first, row * columns + right + 1 - first);
    }
  }
  const found: number[] = [];
  for (let offset = inside.indexOf(1); offset >= 0; offset = inside.indexOf(1, offset + 1)) found.push(first + offset);
  return Int32Array.from(found);
}

export function columnAndRow({ columns }: CellGrid, cell: number): [column: number, row: number] {
  return [cell % columns, Math.floor(cell / columns)];
}

/** Writes a cell as the project file does. */
export function cellText(grid: CellGrid, cell: number): string {
  return `[${columnAndRow(grid, cell).join(', ')}]`;
}

/** Tells whether a cell is a wall. Everything outside the map counts as wall. */
export function isWall({ columns, rows, cells }: CellGrid, column: number, row: number): boolean {
  return column < 0 || row < 0 || column >= columns || row >= rows || cells[row * columns + column] === WALL;
}

/** The grey of a clear, a wall and an avoid cell in a picture that is written. */
export const GREYS = [255, 0, 128];

/**
 * Dark is wall, light is clear, and what lies between is to be avoided. Channels go up to 255, and transparency shows
 * white.
 */
export function cellOfColour(red: number, green: number, blue: number, alpha = 255): number {
  const light = 255 - ((255 - (0.299 * red + 0.587 * green + 0.114 * blue)) * alpha) / 255;
  return light < 64 ? WALL : light < 224 ? AVOID : CLEAR;
}
