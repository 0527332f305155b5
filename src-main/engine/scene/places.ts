import { ROOT_TYPE } from '../pddl/model';
import { type Census, kindOf, objectsOfSorts, shareIn } from './census';
import type { Meaning } from './schema';
import { chainOf, type Shift } from './shifts';

const NOTHING: ReadonlySet<string> = new Set();

/** The objects that a shift is about: those that move, or that own the gauge. */
export function subjectsOf({ relation, slot }: Shift): ReadonlySet<string> {
  return relation.ranges[1 - slot] ?? NOTHING;
}

export function valuesOf({ relation, slot }: Shift): ReadonlySet<string> {
  return relation.ranges[slot];
}

/** The shifts that take something from one place to another. */
export function findMoves(census: Census, shifts: Shift[], told: Map<string, Meaning>): Shift[] {
  const open = shifts.filter((shift) => !told.has(shift.relation.name) && mayMove(shift, census));
  const ranked = open
    .map((shift) => ({ shift, score: evidenceOfMoving(shift, census) }))
    .sort((a, b) => b.score - a.score);
  const moves = shifts.filter((shift) => told.get(shift.relation.name) === 'at');
  for (const { shift, score } of ranked) {
    const isLoneWalk = moves.length === 0 && shift.actionCount === 1 && shift.ways.length > 0;
    if ((score > 0 || isLoneWalk) && !moves.some((move) => rulesOut(move, shift))) moves.push(shift);
  }
  // What is itself moved is a carrier, not a place.
  return moves.filter((shift) => !moves.some((move) => shareIn(valuesOf(shift), subjectsOf(move)) > 0.5));
}

/** The objects between which things move, and all others of their kinds. */
export function findPlaces(census: Census, moves: Shift[], told: Map<string, Meaning>): Set<string> {
  const reached = moves.flatMap((move) => [...valuesOf(move)]);
  for (const [name, meaning] of told) {
    const ranges = census.relations.get(name)?.ranges ?? [];
    if (meaning === 'path') reached.push(...ranges.slice(0, 2).flatMap((range) => [...range]));
  }
  for (const [name, meaning] of told) {
    const ranges = census.relations.get(name)?.ranges ?? [];
    const known = new Set(reached);
    if (meaning === 'at' && ranges.every((range) => shareIn(range, known) === 0))
      reached.push(...(ranges.at(-1) ?? []));
  }
  const kinds = new Set(reached.map((object) => kindOf(census, object)));
  kinds.delete(ROOT_TYPE);
  return new Set([...reached, ...objectsOfSorts(census, [...kinds])]);
}

/** A thing handed between agents, or stacked on its own kind, is not changing place. */
function mayMove(shift: Shift, census: Census): boolean {
  const values = valuesOf(shift);
  return values.size > 0 && shareIn(values, census.agents) <= 0.5 && shareIn(subjectsOf(shift), values) <= 0.5;
}

function evidenceOfMoving(shift: Shift, census: Census): number {
  const meeting = shift.meets ? 2 : 0;
  if (chainOf(shift, census)) return meeting;
  if (shift.ways.length > 0) return meeting + 3;
  const isAgents = shareIn(subjectsOf(shift), census.agents) > 0.5;
  // A unary swap with no way and no meeting is a token changing hands.
  if (shift.relation.ranges.length === 1) return shift.alone ? meeting + 1 : 0;
  return shift.alone || isAgents || shift.blocks.length > 0 || shift.actionCount === 1
    ? meeting + (shift.alone ? 1 : 0)
    : 0;
}

/** A place does not move, and something that moves has one place at each level. */
function rulesOut(move: Shift, shift: Shift): boolean {
  if (move.relation === shift.relation || shareIn(subjectsOf(shift), valuesOf(move)) > 0.5) return true;
  return shareIn(subjectsOf(shift), subjectsOf(move)) > 0.5 && move.relation.finestLevel === shift.relation.finestLevel;
}
