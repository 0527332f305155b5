import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { proposeAvoidCells } from '../../../../../src-main/engine/regions/crowd/maps/avoid';
import { AVOID, type CellGrid, CLEAR, WALL } from '../../../../../src-main/engine/regions/crowd/maps/grid';
import {
  MAX_MAP_FILE,
  type MapContent,
  readMap,
  writeMap,
} from '../../../../../src-main/engine/regions/crowd/maps/map-file';
import { CrowdTerrain } from '../../../../../src-main/engine/regions/crowd/routes/terrain';
import { randomMap } from '../../../support/crowds';
import { Dice } from '../../../support/dice';

const gridOf = (content: MapContent) => readMap('map', content).grid as CellGrid;
const textOf = (content: MapContent) => readMap('map', content).fault?.message ?? writeMap('map.txt', gridOf(content));
const SMALL = '.#~\n#..\n';
const FILES = ['a.txt', 'a.map', 'a.png', 'a.bmp'];

/** Of 3 × 2 pixels. `table` holds the colours, or the masks. */
function bmp(depth: number, packing: number, table: number[], pixels: number[], height = 2) {
  const start = 54 + 4 * table.length;
  const words = [0, 0, start, 40, 3, height, 1 + (depth << 16), packing, 0, 0, 0, 0, 0, ...table];
  return Uint8Array.from([0x42, 0x4d, ...new Uint8Array(Int32Array.from(words).buffer), ...pixels]);
}

describe('reading', () => {
  test.each(FILES)('%s gives back what was written', (file) => {
    for (let seed = 1; seed < 9; seed++) {
      const grid = gridOf(randomMap(new Dice(seed), seed, 9 - seed, 30).join('\n'));
      expect(gridOf(writeMap(file, grid))).toEqual(grid);
    }
  });

  const shades = [0xffffff, 0, 0x808080];
  const png = (more: object) => encode({ width: 3, height: 2, data: new Uint8Array(), ...more });
  test.each<[string, MapContent]>([
    ['a text as people save it', '\ufeff\r\n.#~ \t\r\n#..\r\n\r\n\x1a'],
    ['MovingAI', 'type octile\r\nwidth 3\r\nheight 2\r\nmap\r\nGTS\r\n@..'],
    ['a PNG of 16 bits', png({ channels: 1, depth: 16, data: Uint16Array.of(65535, 900, 30000, 0, 65535, 64000) })],
    ['a PNG with clear glass', png({ channels: 2, data: Uint8Array.of(0, 0, 0, 255, 0, 128, 9, 255, 0, 0, 255, 255) })],
    [
      'a PNG with a palette',
      png({
        channels: 1,
        depth: 2,
        palette: [
          [255, 255, 255],
          [0, 0, 90],
          [0, 200, 0],
        ],
        data: Uint8Array.of(0b00011000, 0b01000000),
      }),
    ],
    ['a BMP from the top down', bmp(4, 0, shades, [0x01, 0x20, 0, 0, 0x10, 0, 0, 0], -2)],
    ['a BMP in runs of bytes', bmp(8, 1, shades, [1, 1, 2, 0, 0, 0, 0, 3, 0, 1, 2, 0, 0, 1])],
    ['a BMP in runs of half bytes', bmp(4, 2, shades, [2, 0x10, 1, 0, 0, 0, 0, 3, 0x01, 0x20, 0, 1])],
    [
      'a BMP with masks',
      bmp(16, 3, [0xf800, 0x7e0, 0x1f], [0, 0, 255, 255, 255, 255, 0, 0, 255, 255, 0, 0, 0x10, 0x84, 0, 0]),
    ],
  ])('%s', (_, content) => expect(textOf(content)).toBe(SMALL));

  test('painting a MovingAI map keeps its trees', () => {
    const original = 'type octile\nheight 1\nwidth 3\nmap\nTG.\n';
    expect(writeMap('a.map', { columns: 3, rows: 1, cells: Uint8Array.of(WALL, CLEAR, WALL) }, original)).toBe(
      original.replace('G.', 'G@'),
    );
  });

  test.each([
    ['...\n..\n...', 2, 3, 'row 1 has 2 cells, but the map is 3 wide'],
    ['....\n...\n...', 1, 4, 'row 0 has 4 cells, but the map is 3 wide'],
    ['...\n\n...', 2, 1, 'row 1 has 0 cells'],
    ['...\n.x.', 2, 2, '"x" is not a cell'],
    ['. .', 1, 2, 'a space is not a cell'],
    [' \n', 1, 1, 'no cells'],
    ['type octile\nheight 3\nwidth 2\nmap\n..\n..', 6, 1, 'has 2 rows, but its height is 3'],
    ['type octile\nheight x\n', 2, 1, 'with a whole number'],
    ['type octile\nheight 99999\nwidth 99999\nmap\n', 1, 1, 'the limits are 4096 a side'],
  ])('the fault of %j has its place', (text, line, column, message) => {
    expect(readMap('m.txt', text).fault).toMatchObject({
      file: 'm.txt',
      line,
      column,
      message: expect.stringContaining(message),
    });
  });

  test('what is too large is refused before it is unpacked', () => {
    expect(textOf(new Uint8Array(MAX_MAP_FILE + 1))).toContain('limit of 40 MB');
    const bytes = encode({ width: 600, height: 600, channels: 1, data: new Uint8Array(360_000) });
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    header.setUint32(16, 1e6);
    expect(textOf(bytes)).toContain('1000000 × 600 cells');
    header.setUint32(16, 1);
    expect(textOf(bytes)).toContain('more pixels than its size allows');
  });

  test('damaged files give a grid or a fault', () => {
    const dice = new Dice(4);
    const samples = [
      ...FILES.map((file) => writeMap(file, gridOf(SMALL))),
      bmp(8, 1, shades, [1, 1, 2, 0, 0, 0, 0, 3, 0, 1, 2, 0, 0, 1]),
    ];
    let refused = 0;
    for (let round = 0; round < 1000; round++) {
      const sample = dice.pick(samples);
      const bytes = typeof sample === 'string' ? Buffer.from(sample) : sample.slice();
      for (let change = dice.below(3); change >= 0; change--) bytes[dice.below(bytes.length)] = dice.below(256);
      const cut = dice.chance(20) ? bytes.subarray(0, dice.below(bytes.length)) : bytes;
      const { grid, fault } = readMap('m', typeof sample === 'string' ? cut.toString() : cut);
      if (fault) refused++;
      else expect(grid.cells.length).toBe(grid.columns * grid.rows);
    }
    expect(refused).toBeGreaterThan(500);
  });
});

describe('proposed avoid cells', () => {
  const proposed = (grid: CellGrid, kind: number, kept: number[] = []) => {
    const cells = grid.cells.slice();
    for (const cell of proposeAvoidCells(grid, kept)) cells[cell] = kind;
    return { ...grid, cells };
  };

  test('line the walls and leave the middle of a door', () => {
    const map = ['.......', '.......', '.......', '##...##', '.......', '.......', '.......'];
    const lined = ['~~~~~~~', '~.....~', '~~~.~~~', '##~.~##', '~~~.~~~', '~.....~', '~~~~~~~'];
    expect(writeMap('a.txt', proposed(gridOf(map.join('\n')), AVOID))).toBe(`${lined.join('\n')}\n`);
  });

  test('never part two clear cells, nor take a kept one', () => {
    for (let seed = 0; seed < 30; seed++) {
      const grid = gridOf(randomMap(new Dice(seed), 12, 9, 0).join('\n'));
      const kept = [grid.cells.indexOf(CLEAR), grid.cells.lastIndexOf(CLEAR)];
      const [before, after] = [grid, proposed(grid, WALL, kept)].map((each) => new CrowdTerrain(each));
      const left = [...grid.cells.keys()].filter((cell) => after.cells[cell] === CLEAR);
      const regions = (terrain: CrowdTerrain) => new Set(left.map((cell) => terrain.regionOf(cell))).size;
      expect(left).toEqual(expect.arrayContaining(kept));
      expect(regions(after)).toBe(regions(before));
    }
  });
});
