import { AVOID, type CellGrid, CLEAR, emptyGrid, MapFault, requireSize, WALL } from './grid';

interface Alphabet {
  kinds: Record<string, number | undefined>;
  /** What is written for a clear, a wall and an avoid cell. */
  written: string;
  legend: string;
}

const PLAIN: Alphabet = {
  kinds: { '.': CLEAR, '#': WALL, '~': AVOID },
  written: '.#~',
  legend: '"." for clear, "#" for a wall or "~" for a cell to avoid',
};

/** Trees and water cannot be entered from the ground. A swamp can, so it stands for a cell to avoid. */
const MOVING_AI: Alphabet = {
  kinds: { '.': CLEAR, G: CLEAR, '@': WALL, O: WALL, T: WALL, W: WALL, S: AVOID },
  written: '.@S',
  legend: '"." or "G" for clear, "@", "O", "T" or "W" for a wall, or "S" for a cell to avoid',
};

interface Layout {
  lines: string[];
  /** The indices of the line of the first row, and of the line after the last. */
  first: number;
  end: number;
  alphabet: Alphabet;
  declared?: { width: number; height: number };
}

/** Reads a plain or a MovingAI map, whichever the text is. Throws a `MapFault`. */
export function readTextMap(text: string): CellGrid {
  const { lines, first, end, alphabet, declared } = layoutOf(text);
  if (declared) requireSize(declared.width, declared.height);
  if (declared && declared.height !== end - first) {
    throw new MapFault('ragged-map', `this map has ${end - first} rows, but its height is ${declared.height}`, end);
  }
  const rows = lines.slice(first, end).map((line) => line.trimEnd());
  const grid = emptyGrid(declared?.width ?? commonestLength(rows), rows.length);
  for (const [row, line] of rows.entries()) {
    const shared = Math.min(line.length, grid.columns);
    for (let column = 0; column < shared; column++) {
      const kind = alphabet.kinds[line[column]];
      if (kind === undefined) {
        const message = `${characterAt(line, column)} is not a cell; expected ${alphabet.legend}`;
        throw new MapFault('bad-map', message, first + row + 1, column + 1);
      }
      grid.cells[row * grid.columns + column] = kind;
    }
    if (line.length === grid.columns) continue;
    const message = `row ${row} has ${line.length} cells, but the map is ${grid.columns} wide`;
    throw new MapFault('ragged-map', message, first + row + 1, shared + 1);
  }
  return grid;
}

/** Keeps the format of `original`, and its characters wherever a cell is unchanged. */
export function writeTextMap(grid: CellGrid, original: string, prefersMovingAi: boolean): string {
  const { lines, first, declared } = layoutOrNone(original);
  const isMovingAi = declared !== undefined || (prefersMovingAi && original.trim() === '');
  const { kinds, written } = isMovingAi ? MOVING_AI : PLAIN;
  const result = isMovingAi ? ['type octile', `height ${grid.rows}`, `width ${grid.columns}`, 'map'] : [];
  for (let row = 0; row < grid.rows; row++) {
    const old = lines[first + row] ?? '';
    const cells = grid.cells.subarray(row * grid.columns, (row + 1) * grid.columns);
    result.push(
      Array.from(cells, (kind, column) => (kinds[old[column]] === kind ? old[column] : written[kind])).join(''),
    );
  }
  return `${result.join('\n')}\n`;
}

function layoutOrNone(text: string): Pick<Layout, 'lines' | 'first' | 'declared'> {
  try {
    return layoutOf(text);
  } catch {
    return { lines: [], first: 0 };
  }
}

function layoutOf(text: string): Layout {
  const lines = text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/);
  // Old editors end a file with a control-Z.
  const isFilled = (line: string): boolean => !['', '\x1a'].includes(line.trim());
  const first = Math.max(lines.findIndex(isFilled), 0);
  const end = lines.findLastIndex(isFilled) + 1;
  if (!/^\s*(type|height|width)\s/i.test(lines[first])) return { lines, first, end, alphabet: PLAIN };
  const sizes = new Map<string, number>();
  for (let index = first; index < end; index++) {
    const [key, value = ''] = lines[index].trim().toLowerCase().split(/\s+/);
    if (key === 'map') {
      const [width, height] = [sizes.get('width'), sizes.get('height')];
      if (width === undefined || height === undefined) {
        throw new MapFault('bad-map', 'expected a "height" and a "width" before this', index + 1);
      }
      return { lines, first: index + 1, end, alphabet: MOVING_AI, declared: { width, height } };
    }
    if (key === 'type' || key === '') continue;
    if ((key !== 'width' && key !== 'height') || !/^\d+$/.test(value)) {
      throw new MapFault('bad-map', 'expected "height" or "width" with a whole number, or "map"', index + 1);
    }
    sizes.set(key, Number(value));
  }
  throw new MapFault('bad-map', 'expected the line "map" after this', end);
}

/** Returns the commonest length of a row, so that the odd row is blamed even if it is the first. */
function commonestLength(rows: string[]): number {
  const counts = new Map<number, number>();
  let best = rows[0]?.length ?? 0;
  for (const { length } of rows) {
    counts.set(length, (counts.get(length) ?? 0) + 1);
    if (length > 0 && (counts.get(length) ?? 0) > (counts.get(best) ?? 0)) best = length;
  }
  return best;
}

function characterAt(line: string, column: number): string {
  const code = line.codePointAt(column) ?? 0;
  if (code === 32) return 'a space';
  if (code === 9) return 'a tab';
  return code > 32 && code < 127 ? `"${line[column]}"` : `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
}
