import { expect, it } from 'vitest';
import { AVOID, WALL } from '../../../../../src-main/engine/regions/crowd/maps/grid';
import { writeMap } from '../../../../../src-main/engine/regions/crowd/maps/map-file';
import { avoidCellsFor, paintMap, pddlOfGroup, readDesign } from '../../../../../src-main/engine/tools/design/design';

const ROOM = '#######\n#.....#\n#.....#\n#.....#\n#######\n';
const GROUP = { name: 'walkers', from: [1, 1], to: [5, 3] };

function project(map, content, group = GROUP) {
  const files = { 'alibi.json': JSON.stringify({ format: 1, kind: 'crowd', map, groups: [group] }) };
  return typeof content === 'string'
    ? { files: { ...files, [map]: content } }
    : { files, binaries: { [map]: content } };
}

it.each(['room.txt', 'room.map', 'room.png', 'room.bmp'])('painting %s changes those cells alone', (file) => {
  const { grid } = readDesign(project('room.txt', ROOM)).crowd;
  const content = writeMap(file, grid);
  const { before, after } = paintMap(project(file, content), [10, 17], WALL);
  expect(before).toBe(content);
  expect(readDesign(project(file, after)).crowd.grid.cells).toEqual(grid.cells.with(10, WALL).with(17, WALL));
});

it('a map stays editable while a group starts in a wall, but gives no PDDL', () => {
  const source = project('room.txt', ROOM, { ...GROUP, from: [0, 0] });
  expect(paintMap(source, [0], AVOID).after).toBe(ROOM.replace('#', '~'));
  expect(() => pddlOfGroup(source, 0)).toThrow('errors first');
});

it('a ragged map is not painted over', () => {
  const source = project('room.txt', ROOM.replace('.#', '#'));
  expect(readDesign(source).fault).toMatchObject({ file: 'room.txt', line: 2 });
  expect(() => paintMap(source, [8], WALL)).toThrow(readDesign(source).fault.message);
});

it('the cells proposed for avoiding spare where groups start and end', () => {
  expect(avoidCellsFor(project('room.txt', ROOM, { ...GROUP, from: [3, 2] }))).toContain(8);
  expect(avoidCellsFor(project('room.txt', ROOM))).not.toContain(8);
});
