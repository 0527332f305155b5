import { type Call, ROOT_TYPE } from '../../pddl/model';
import type { Meaning } from '../../project/settings/scene-schema';
import { chainOf, type Shift } from './shifts';
import { isFixed, isKey, kindOf, objectsOfSorts, type PredicateSurvey, type ProjectSurvey, shareIn } from './survey';

const NOTHING: ReadonlySet<string> = new Set();

/** The objects that a shift is about: those that move, or that own the gauge. */
export function subjectsOf({ relation, slot }: Shift): ReadonlySet<string> {
  return relation.ranges[1 - slot] ?? NOTHING;
}

export function valuesOf({ relation, slot }: Shift): ReadonlySet<string> {
  return relation.ranges[slot];
}

/** The shifts that take something from one place to another. */
export function findMoves(survey: ProjectSurvey, shifts: Shift[], told: Map<string, Meaning>): Shift[] {
  const ranked = shifts
    .filter((shift) => !told.has(shift.relation.name) && mayMove(shift, survey))
    .map((shift) => ({ shift, score: evidenceOfMoving(shift, survey) }))
    .sort((a, b) => b.shift.relation.ranges.length - a.shift.relation.ranges.length || b.score - a.score);
  // What is itself moved is a carrier, not a place.
  const isHandover = (shift: Shift): boolean =>
    shift.ways.length === 0 &&
    ranked.some((other) => other.score > 0 && shareIn(valuesOf(shift), subjectsOf(other.shift)) > 0.5);
  const moves = shifts.filter((shift) => told.get(shift.relation.name) === 'at');
  for (const { shift, score } of ranked) {
    if (score > 0 && !isHandover(shift) && !moves.some((move) => rulesOut(move, shift))) moves.push(shift);
  }
  // If both a mover and a gauge on its places look like moves, only the mover is kept.
  const kept = moves.filter((shift) => !moves.some((move) => shareIn(subjectsOf(shift), valuesOf(move)) > 0.5));
  if (kept.length > 0) return kept;
  // With nothing else to go by, a line that one action walks along is a corridor.
  return ranked.flatMap(({ shift }) => (shift.actionCount === 1 && shift.ways.length > 0 ? [shift] : [])).slice(0, 1);
}

/** The objects between which things move, and all others of their kinds. */
export function findPlaces(survey: ProjectSurvey, moves: Shift[], told: Map<string, Meaning>): Set<string> {
  const reached = moves.flatMap((move) => [...valuesOf(move)]);
  for (const [name, meaning] of told) {
    const ranges = survey.relations.get(name)?.ranges ?? [];
    if (meaning === 'path') reached.push(...ranges.slice(0, 2).flatMap((range) => [...range]));
  }
  for (const [name, meaning] of told) {
    const ranges = survey.relations.get(name)?.ranges ?? [];
    const known = new Set(reached);
    if (meaning === 'at' && ranges.every((range) => shareIn(range, known) === 0))
      reached.push(...(ranges.at(-1) ?? []));
  }
  if (reached.length === 0) reached.push(...junctions(survey));
  const kinds = new Set(reached.map((object) => kindOf(survey, object)));
  kinds.delete(ROOT_TYPE);
  return new Set([...reached, ...objectsOfSorts(survey, [...kinds])]);
}

/** Where no one action moves anything: objects joined by a fixed relation, at which others come and go. */
function junctions({ relations }: ProjectSurvey): ReadonlySet<string> {
  const pairs = [...relations.values()].filter(({ ranges }) => ranges.length === 2);
  const joined = pairs.filter((relation) => isFixed(relation) && shareIn(relation.ranges[0], relation.ranges[1]) > 0.5);
  const isVisited = (nodes: Set<string>): boolean =>
    pairs.some(
      ({ added, deleted, ranges }) =>
        added && deleted && shareIn(ranges[1], nodes) > 0.5 && shareIn(ranges[0], nodes) === 0,
    );
  const isNetwork = (relation: PredicateSurvey): boolean => !isKey(relation, 0) && !isKey(relation, 1);
  return joined.find((relation) => isNetwork(relation) && isVisited(relation.ranges[0]))?.ranges[0] ?? NOTHING;
}

/** A thing handed between agents, or stacked on its own kind, is not changing place. */
function mayMove(shift: Shift, survey: ProjectSurvey): boolean {
  const values = valuesOf(shift);
  if (shift.relation.ranges.length === 1 && !isToken(shift.relation, survey)) return false;
  return values.size > 0 && shareIn(values, survey.agents) <= 0.5 && shareIn(subjectsOf(shift), values) <= 0.5;
}

/** Whether a unary predicate always holds of exactly one object. */
function isToken({ name, rows }: PredicateSurvey, { actions }: ProjectSurvey): boolean {
  const count = (atoms: Call[]): number => atoms.filter((atom) => atom.name === name).length;
  return rows.length === 1 && actions.every(({ adds, deletes }) => count(adds) === count(deletes));
}

function evidenceOfMoving(shift: Shift, survey: ProjectSurvey): number {
  const meeting = shift.meets ? 2 : 0;
  if (chainOf(shift, survey)) return meeting;
  if (shift.ways.length + shift.blocks.length >= shift.actionCount) return meeting + 3;
  const isOfAgents = shift.ways.length > 0 && shareIn(subjectsOf(shift), survey.agents) > 0.5;
  return meeting + (shift.alone || isOfAgents ? 1 : 0);
}

/** Something that moves has one place at each level, and a predicate that only shadows a move is none. */
function rulesOut(move: Shift, shift: Shift): boolean {
  if (move.relation === shift.relation) return true;
  if (shift.relation.ranges.length === 1) return !shift.alone && subjectsOf(move).size > 0;
  return shareIn(subjectsOf(shift), subjectsOf(move)) > 0.5 && move.relation.finestLevel === shift.relation.finestLevel;
}
