import { area, block } from './units';

const wallWithGap = (width: number) => [block(38, -1, 42, 30 - width / 2), block(38, 30 + width / 2, 42, 61)];
const once = (name: string, units: number, from: number[][], to: number[][]) => ({
  name,
  units,
  from,
  to: [to],
  repeat: false,
});
const [WEST, EAST] = [area(2, 10, 25, 50), area(55, 10, 78, 50)];

/** Small worlds of units, none of them calibrated, in which jams take much of the travel time. */
export const JAM_WORLDS = {
  'a gap': { obstacles: wallWithGap(3), groups: [once('a', 120, WEST, EAST)] },
  'a gap used both ways': { obstacles: wallWithGap(4), groups: [once('a', 50, WEST, EAST), once('b', 50, EAST, WEST)] },
  'a rally point': { size: [100, 100], groups: [once('a', 200, area(10, 10, 90, 90), area(46, 46, 54, 54))] },
  'crossing columns': {
    size: [100, 100],
    groups: [
      once('a', 100, area(2, 45, 32, 55), area(68, 40, 98, 60)),
      once('b', 100, area(45, 2, 55, 32), area(40, 68, 60, 98)),
    ],
  },
};
