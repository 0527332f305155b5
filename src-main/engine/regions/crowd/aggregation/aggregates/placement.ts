import { square } from '../../../../base/maths';
import { Random } from '../../../../base/random';
import type { Point } from '../../../observer';
import type { Crowd } from '../../run/crowd';
import { WALKING } from '../../run/people';
import { passagesOf } from './passages';

/** The area around a person's place, in square metres, that is searched for room for a body. */
const SEARCHED_METRES = 2000;
const TRIES_A_SQUARE_METRE = 6;
const ELBOW_ROOM = 0.05;

/**
 * Finds a point at or near the given one where the person's body touches no wall and no other body, and where nobody is
 * watching. Returns `undefined` if there is none.
 */
export function roomFor(
  crowd: Crowd,
  person: number,
  at: Point,
  isWatched: (x: number, y: number) => boolean,
): Point | undefined {
  const fits = (x: number, y: number): boolean => !isWatched(x, y) && crowd.isFree(person, x, y, ELBOW_ROOM);
  if (fits(at[0], at[1])) return at;
  const { environment } = crowd;
  const { cellSize } = environment;
  const { moves, offsets } = crowd.groupOf(person).terrain;
  const random = new Random(crowd.seed, crowd.people.id[person], crowd.ticks);
  const first = environment.cellAt(at[0], at[1]);
  const search = (isAllowed: (cell: number) => boolean): Point | undefined => {
    const cells = new Set([first]);
    for (const cell of cells) {
      for (let tries = 0; tries < TRIES_A_SQUARE_METRE * square(cellSize); tries++) {
        const x = environment.xOf(cell) + (random.next() - 0.5) * cellSize;
        const y = environment.yOf(cell) + (random.next() - 0.5) * cellSize;
        if (fits(x, y)) return [x, y];
      }
      if (cells.size * square(cellSize) > SEARCHED_METRES) continue;
      for (let move = 0; move < 4; move++)
        if (moves[cell] & (1 << move) && isAllowed(cell + offsets[move])) cells.add(cell + offsets[move]);
    }
    return undefined;
  };
  // Looking first on this side of the nearest passage keeps people from jumping the queue at a door.
  const { byCell } = passagesOf(crowd.model);
  const lengths = crowd.navigation.guideOf(person, first)?.field.lengths;
  const isOnThisSide = (cell: number): boolean =>
    byCell[cell] === 0 || byCell[cell] === byCell[first] || !lengths || lengths[cell] > lengths[first];
  return search(isOnThisSide) ?? search(() => true);
}

/** Gives a person a body. If the person is walking, the body starts at its pace. */
export function place(crowd: Crowd, person: number, [x, y]: Point, pace: number): void {
  const { bodies } = crowd;
  const body = crowd.giveBody(person, x, y);
  if (crowd.people.activity[person] !== WALKING) return;
  const dx = bodies.aimX[body] - x;
  const dy = bodies.aimY[body] - y;
  const scale = pace / Math.sqrt(dx * dx + dy * dy + 1e-9);
  bodies.vx[body] = scale * dx;
  bodies.vy[body] = scale * dy;
}
