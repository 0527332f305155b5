import { Random } from '../../../base/random';
import type { Place } from '../../../pddl/diagnostic';
import { DisjointSets } from '../city/disjoint-sets';
import type { CityPlan, PlannedJunction, PlannedRoad } from '../city/plan';
import type { MazeSettings } from './schema';

const BYTES_PER_JUNCTION = 220;
const BYTES_PER_ROAD = 290;

/** A random spanning tree of a grid, with some of the other walls opened. Junctions are named as cells of a sheet. */
export function mazePlan({ columns, rows, block, loops, seed }: MazeSettings, place: Place): CityPlan {
  const junctions: PlannedJunction[] = [];
  const walls: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (column + 1 < columns) walls.push(2 * junctions.length);
      if (row + 1 < rows) walls.push(2 * junctions.length + 1);
      junctions.push({ name: `${letters(column)}${row + 1}`, at: [(column + 0.5) * block, (row + 0.5) * block] });
    }
  }
  const beyond = (wall: number): number => (wall >> 1) + (wall & 1 ? columns : 1);
  const random = new Random(seed);
  const joined = new DisjointSets(junctions.length);
  const opened = random.shuffled(walls).filter((wall) => {
    const isLoop = random.next() < loops;
    return joined.join(wall >> 1, beyond(wall)) || isLoop;
  });
  const roads = Array.from(
    Int32Array.from(opened).sort(),
    (wall): PlannedRoad => ({ from: wall >> 1, to: beyond(wall), forward: 1, backward: 1 }),
  );
  return { junctions, roads, placeOf: () => place };
}

/** The peak of the heap while a city is built from the maze. */
export function mazeDemand({ columns, rows, loops }: MazeSettings): { what: string; bytes: number } {
  const bytes = columns * rows * (BYTES_PER_JUNCTION + (1 + loops) * BYTES_PER_ROAD);
  return { what: `a maze of ${columns} × ${rows} junctions`, bytes };
}

function letters(column: number): string {
  return (column >= 26 ? letters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}
