import type { Point } from '../../../observer';
import { isWall } from '../../maps/grid';
import type { Crowd } from '../../run/crowd';
import { WALKING } from '../../run/people';
import type { Aggregate } from './aggregate';

/** Moves a point as a person would go: along its way, or up its queue. */
export function advance(crowd: Crowd, person: number, at: Point, metres: number): void {
  const { navigation, environment } = crowd;
  if (crowd.people.activity[person] === WALKING) {
    navigation.walk(person, at, metres);
    return;
  }
  const spot = navigation.spotOf(person);
  if (!spot) return;
  const dx = spot[0] - at[0];
  const dy = spot[1] - at[1];
  const share = Math.min(metres / Math.sqrt(dx * dx + dy * dy), 1);
  if (
    isInSight(crowd, person, at, spot[0], spot[1]) &&
    isInSight(crowd, person, at, at[0] + share * dx, at[1] + share * dy)
  ) {
    at[0] += share * dx;
    at[1] += share * dy;
  } else if (
    navigation.metresLeft(person, at[0], at[1]) >
    navigation.metresLeft(person, spot[0], spot[1]) + environment.cellSize
  ) {
    navigation.walk(person, at, metres);
  }
}

/** Whether no wall lies at a point, or between it and `from`. */
export function isInSight(crowd: Crowd, person: number, from: Point, x: number, y: number): boolean {
  const { environment } = crowd;
  const { terrain } = crowd.groupOf(person);
  if (isWall(terrain, Math.floor(x / environment.cellSize), Math.floor(y / environment.cellSize))) return false;
  const first = environment.cellAt(from[0], from[1]);
  const last = environment.cellAt(x, y);
  return first === last || terrain.sees(first, last);
}

/** The nearest point of the same cell that is a body's radius from the walls at its sides. */
export function clearOfWalls(crowd: Crowd, person: number, [x, y]: Point): Point {
  const { cellSize, bodyRadius } = crowd.model.settings;
  const { terrain } = crowd.groupOf(person);
  const column = Math.floor(x / cellSize);
  const row = Math.floor(y / cellSize);
  const gap = (across: number, down: number): number => (isWall(terrain, column + across, row + down) ? bodyRadius : 0);
  return [
    Math.min(Math.max(x, column * cellSize + gap(-1, 0)), (column + 1) * cellSize - gap(1, 0)),
    Math.min(Math.max(y, row * cellSize + gap(0, -1)), (row + 1) * cellSize - gap(0, 1)),
  ];
}

/** Where an aggregate without bodies has got to by now. */
export function centreOf(crowd: Crowd, { x, y, members, pace, movedAt, leg, aheadX, aheadY }: Aggregate): Point {
  const metres = pace * (crowd.time - movedAt);
  const along = Math.min(metres, leg);
  const at: Point = [x + along * aheadX, y + along * aheadY];
  if (leg === 0 && metres > 0 && crowd.people.activity[members[0]] !== WALKING) advance(crowd, members[0], at, metres);
  return at;
}

/**
 * Returns the position of each member. Members without bodies keep their offsets from the centre, pulled in where a
 * wall is in the way.
 */
export function positionsOf(crowd: Crowd, aggregate: Aggregate): Point[] {
  const { members, offsets, size } = aggregate;
  if (aggregate.hasBodies) return members.map((person) => crowd.positionOf(person));
  const centre = centreOf(crowd, aggregate);
  if (size === 1) return [centre];
  return members.map((person, index) => {
    const dx = offsets[2 * index];
    const dy = offsets[2 * index + 1];
    for (let share = 1; share > 0.2; share /= 2) {
      const at: Point = [centre[0] + share * dx, centre[1] + share * dy];
      if (isInSight(crowd, person, centre, at[0], at[1])) return at;
    }
    return [centre[0], centre[1]];
  });
}
