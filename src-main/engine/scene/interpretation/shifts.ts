import type { Call } from '../../pddl/model';
import type { ActionSketch } from './action-sketch';
import { isFixed, isKey, type PredicateSurvey, type ProjectSurvey } from './survey';

/** A predicate that an action reads about both ends of a shift, with the arguments that hold them. */
export interface Guard {
  name: string;
  from: number;
  to: number;
}

/** A *shift* is a predicate in which actions replace one argument with another, as in a move or a step of a gauge. */
export interface Shift {
  relation: PredicateSurvey;
  /** The argument that is swapped. */
  slot: number;
  /** What must hold, and what must not, between the old value and the new. */
  ways: Guard[];
  blocks: Guard[];
  /** Unary predicates that must not hold of the new value. */
  bars: string[];
  actionCount: number;
  /** Whether some action does this and nothing else. */
  alone: boolean;
  /** Whether some action needs something else to be at the same value. */
  meets: boolean;
}

export function findShifts(survey: ProjectSurvey): Shift[] {
  const shifts = new Map<string, Shift>();
  for (const action of survey.actions) {
    for (const before of action.deletes) {
      const relation = survey.relations.get(before.name);
      if (!relation || before.terms.length > 2) continue;
      for (const after of action.adds.filter(({ name }) => name === before.name)) {
        const swapped = [...before.terms.keys()].filter((slot) => before.terms[slot] !== after.terms[slot]);
        if (swapped.length !== 1 || isChained(action, before, after)) continue;
        const [slot] = swapped;
        const key = `${slot} ${relation.name}`;
        const shift = shifts.get(key) ?? {
          relation,
          slot,
          ways: [],
          blocks: [],
          bars: [],
          actionCount: 0,
          alone: false,
          meets: false,
        };
        shifts.set(key, shift);
        record(shift, action, before.terms[slot], after.terms[slot]);
      }
    }
  }
  for (const shift of shifts.values()) shift.meets = survey.actions.some((action) => meetsIn(action, shift));
  return [...shifts.values()];
}

/**
 * The values in order, where the shift's ways string them into one line that has a direction, as
 * numbers do and corridors do not.
 */
export function chainOf(shift: Shift, survey: ProjectSurvey): string[] | undefined {
  const neighbours = new Map<string, Set<string>>();
  for (const { name, from, to } of shift.ways) {
    const relation = survey.relations.get(name);
    if (!relation || !isFixed(relation)) continue;
    const steps = { rows: relation.rows.filter((row) => row[from] !== row[to]) };
    if (!isKey(steps, from) || !isKey(steps, to)) return undefined;
    const pairs = new Set(relation.rows.map((row) => `${row[from]} ${row[to]}`));
    for (const row of steps.rows) {
      if (pairs.has(`${row[to]} ${row[from]}`)) return undefined;
      neighbours.set(row[from], (neighbours.get(row[from]) ?? new Set<string>()).add(row[to]));
      neighbours.set(row[to], (neighbours.get(row[to]) ?? new Set<string>()).add(row[from]));
    }
  }
  if ([...neighbours.values()].some((others) => others.size > 2)) return undefined;
  // Authors declare the lowest step first.
  const chain = [...survey.sorts.keys()].filter((name) => neighbours.get(name)?.size === 1).slice(0, 1);
  for (const step of chain) {
    const next = [...(neighbours.get(step) ?? [])].find((other) => other !== chain.at(-2));
    if (next !== undefined) chain.push(next);
  }
  return chain.length > 1 && chain.length === neighbours.size ? chain : undefined;
}

/** In a push, the pusher's old place and the pushed thing's old place look like a swap of subjects. */
function isChained(action: ActionSketch, before: Call, after: Call): boolean {
  if (before.terms.length < 2 || before.terms[0] === after.terms[0]) return false;
  return action.adds.some(({ name, terms }) => name === before.name && terms[0] === before.terms[0]);
}

function record(shift: Shift, action: ActionSketch, from: string, to: string): void {
  const guards = (atoms: Call[]): Guard[] =>
    atoms
      .filter(({ name, terms }) => name !== shift.relation.name && terms.includes(from) && terms.includes(to))
      .map(({ name, terms }) => ({ name, from: terms.indexOf(from), to: terms.indexOf(to) }));
  shift.ways.push(...guards(action.needs));
  shift.blocks.push(...guards(action.avoids));
  shift.bars.push(
    ...action.avoids.filter(({ terms }) => terms.length === 1 && terms[0] === to).map(({ name }) => name),
  );
  shift.actionCount++;
  shift.alone ||= [...action.adds, ...action.deletes].every(({ name }) => name === shift.relation.name);
}

function meetsIn(action: ActionSketch, { relation, slot, ways }: Shift): boolean {
  return action.needs.some((own) => {
    if (own.name !== relation.name) return false;
    const isOther = ({ name, terms }: Call): boolean =>
      terms.includes(own.terms[slot]) &&
      terms.some((term) => !own.terms.includes(term)) &&
      !ways.some((way) => way.name === name);
    return action.needs.some(isOther);
  });
}
