import type { Meaning } from '../../project/settings/scene-schema';
import { chainOf, type Shift } from './shifts';
import { isFixed, isKey, type PredicateSurvey, type ProjectSurvey, shareIn } from './survey';

/** How the facts of one predicate are drawn. The numbers are argument positions. */
export type PredicateMeaning =
  | { kind: 'path' | 'mark'; from: number; to: number; bothWays: boolean }
  /** `subject` is at, on or with `holder`, or is a part of it, or merely has to do with it. */
  | { kind: 'at' | 'on' | 'with' | 'part' | 'tie'; subject: number; holder: number }
  /** A unary predicate that gives the place of a mover that has no name. */
  | { kind: 'mover' }
  | { kind: 'gauge'; subject: number; value: number; steps: string[] }
  | { kind: 'flag'; subject: number; value?: number; blocks: boolean };

/** What is known before the predicates are read one by one. */
export interface Clues {
  survey: ProjectSurvey;
  shifts: Shift[];
  moves: Shift[];
  places: Set<string>;
}

/** A flag that more places than this share start with tells a viewer nothing. */
const COMMON_SHARE = 0.5;

/** Infers how a predicate is drawn. Returns `undefined` for one that is not drawn. */
export function meaningOf(
  relation: PredicateSurvey,
  clues: Clues,
  told: Meaning | undefined,
): PredicateMeaning | undefined {
  const arity = relation.ranges.length;
  if (told === 'hidden' || arity === 0) return undefined;
  if (told) return toldSense(relation, clues, told);
  if (arity === 1) return unaryMeaning(relation, clues);
  const way = waySense(relation, clues);
  if (way || arity > 2) return way;
  const shift = clues.shifts.find((entry) => entry.relation === relation);
  return (shift && shiftSense(shift, clues)) ?? pairMeaning(relation, clues);
}

function toldSense(
  relation: PredicateSurvey,
  clues: Clues,
  told: Exclude<Meaning, 'hidden'>,
): PredicateMeaning | undefined {
  if (relation.ranges.length === 1) {
    if (told === 'at') return { kind: 'mover' };
    return { kind: 'flag', subject: 0, blocks: told === 'mark' };
  }
  const inferred = waySense(relation, clues);
  const slot = clues.shifts.find((shift) => shift.relation === relation)?.slot ?? 1;
  const placeSlot = Math.max(
    0,
    relation.ranges.findLastIndex((range) => shareIn(range, clues.places) > 0.5),
  );
  switch (told) {
    case 'path':
    case 'mark':
      return { from: 0, to: 1, bothWays: false, ...inferred, kind: told };
    case 'at':
      return { kind: 'at', subject: placeSlot === 0 ? 1 : 0, holder: placeSlot };
    case 'on':
      return { kind: 'on', subject: 0, holder: 1 };
    case 'with':
      return carrying(holderSlot(relation, clues) ?? 0);
    case 'flag':
      return { kind: 'flag', subject: 1 - slot, value: slot, blocks: false };
    case 'gauge':
      return gaugeSense(relation, slot, clues);
  }
}

function unaryMeaning(
  relation: PredicateSurvey,
  { survey, shifts, moves, places }: Clues,
): PredicateMeaning | undefined {
  if (moves.some((move) => move.relation === relation)) return { kind: 'mover' };
  const flag: PredicateMeaning = {
    kind: 'flag',
    subject: 0,
    blocks: moves.some((move) => move.bars.includes(relation.name)),
  };
  if (flag.blocks) return flag;
  if (
    relation.rows.length > 0 &&
    relation.rows.every(([object]) => survey.sorts.get(object)?.includes(relation.name))
  ) {
    return undefined;
  }
  const flagged = relation.rows.filter(([object]) => places.has(object)).length;
  // One that is passed from place to place, as `clear` is, only repeats where things are.
  const isShadow = flagged > 0 && shifts.some((shift) => shift.relation === relation);
  return isShadow || (flagged > 2 && flagged > places.size * COMMON_SHARE) ? undefined : flag;
}

function waySense(
  relation: PredicateSurvey,
  { moves }: Clues,
): Extract<PredicateMeaning, { bothWays: boolean }> | undefined {
  for (const kind of ['path', 'mark'] as const) {
    const guards = moves
      .flatMap((move) => (kind === 'path' ? move.ways : move.blocks))
      .filter(({ name }) => name === relation.name);
    if (guards.length === 0) continue;
    const { from, to } = guards[0];
    return { kind, from, to, bothWays: guards.some((guard) => guard.from === to && guard.to === from) };
  }
  return undefined;
}

function shiftSense(shift: Shift, clues: Clues): PredicateMeaning | undefined {
  const { relation, slot } = shift;
  const subject = 1 - slot;
  if (clues.moves.includes(shift)) return { kind: 'at', subject, holder: slot };
  if (chainOf(shift, clues.survey)) return gaugeSense(relation, slot, clues);
  if (shareIn(relation.ranges[subject], relation.ranges[slot]) > 0.5) return { kind: 'on', subject, holder: slot };
  if (shareIn(relation.ranges[slot], clues.places) > 0.5) return undefined;
  if (standing(relation.ranges[slot], clues) > 0) return carrying(slot);
  return { kind: 'flag', subject, value: slot, blocks: false };
}

function gaugeSense(relation: PredicateSurvey, slot: number, { survey, shifts }: Clues): PredicateMeaning {
  const shift = shifts.find((entry) => entry.relation === relation);
  const declared = [...survey.sorts.keys()].filter((object) => relation.ranges[slot].has(object));
  return { kind: 'gauge', subject: 1 - slot, value: slot, steps: (shift && chainOf(shift, survey)) ?? declared };
}

function pairMeaning(relation: PredicateSurvey, clues: Clues): PredicateMeaning | undefined {
  // What is never undone is a record of the past, not a thing to see.
  if (relation.added && !relation.deleted) return undefined;
  const [first, second] = relation.ranges.map((range) => shareIn(range, clues.places) > 0.5);
  if (first && second && !isFixed(relation)) return { kind: 'tie', subject: 0, holder: 1 };
  if (first && second) return clues.moves.length > 0 ? undefined : { kind: 'path', from: 0, to: 1, bothWays: false };
  if (first || second) return placingSense(relation, first ? 0 : 1, clues);
  if (shareIn(relation.ranges[0], relation.ranges[1]) > 0.5) {
    if (isFixed(relation))
      return standing(relation.ranges[0], clues) > 0 ? { kind: 'tie', subject: 0, holder: 1 } : undefined;
    const stacks = isKey(relation, 0) && !isMutual(relation, clues.survey);
    return { kind: stacks ? 'on' : 'tie', subject: 0, holder: 1 };
  }
  const holder = holderSlot(relation, clues);
  if (holder !== undefined && isKey(relation, 1 - holder)) return carrying(holder);
  return isFixed(relation) ? undefined : { kind: 'tie', subject: 0, holder: 1 };
}

function placingSense(relation: PredicateSurvey, place: number, clues: Clues): PredicateMeaning | undefined {
  const other = 1 - place;
  if (isKey(relation, other)) return { kind: 'at', subject: other, holder: place };
  if (standing(relation.ranges[other], clues) > 0) return undefined;
  if (isFixed(relation) && isKey(relation, place)) return { kind: 'part', subject: place, holder: other };
  return { kind: 'tie', subject: other, holder: place };
}

function isMutual({ name }: PredicateSurvey, survey: ProjectSurvey): boolean {
  return survey.actions.some((action) => {
    const added = action.adds.filter((atom) => atom.name === name);
    return added.some(({ terms }) => added.some((other) => other.terms[0] === terms[1] && other.terms[1] === terms[0]));
  });
}

function carrying(holder: number): PredicateMeaning {
  return { kind: 'with', subject: 1 - holder, holder };
}

/** Which argument carries the other, where anything suggests that one does. */
function holderSlot(relation: PredicateSurvey, clues: Clues): number | undefined {
  // What an action picks up loses the other fact that said where it was.
  for (const action of clues.survey.actions) {
    for (const { terms } of action.adds.filter(({ name }) => name === relation.name)) {
      const lifted = terms.map((term) =>
        action.deletes.some(
          (atom) =>
            atom.terms.length === 2 &&
            atom.name !== relation.name &&
            isLeaving(atom.name, atom.terms, term, terms, clues),
        ),
      );
      if (lifted[0] !== lifted[1]) return lifted[0] ? 1 : 0;
    }
  }
  const [first, second] = relation.ranges.map((range) => standing(range, clues));
  return first === second ? undefined : first > second ? 0 : 1;
}

/** Whether deleting this atom parts `term` from something that is neither a gauge's step nor in the new fact. */
function isLeaving(name: string, terms: string[], term: string, joined: string[], { shifts, moves }: Clues): boolean {
  const isOtherShift = shifts.some((shift) => shift.relation.name === name && !moves.includes(shift));
  return !isOtherShift && terms.includes(term) && terms.some((other) => !joined.includes(other));
}

/** Scores how independent these objects are: 2 for agents, 1 for things that move between places, and otherwise 0. */
function standing(objects: ReadonlySet<string>, { survey, moves }: Clues): number {
  if (shareIn(objects, survey.agents) > 0.5) return 2;
  return moves.some(({ relation, slot }) => shareIn(objects, relation.ranges[1 - slot] ?? new Set()) > 0.5) ? 1 : 0;
}
