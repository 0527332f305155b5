import {
  freeIn,
  isStatic,
  isVariable,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
} from '../model/formula';
import type { TableLayout } from '../model/layout';

type Fact = Extract<LiftedFormula, { kind: 'fact' }>;

/** One loop of a join: where its objects come from, and what can be tested once they are bound. */
export interface Loop {
  variables: LiftedVariable[];
  /**
   * Where the objects come from: another term, the facts with a bound term in `column`, or the variable's whole set.
   */
  source: { kind: 'term'; term: LiftedTerm } | { kind: 'facts'; fact: Fact; column: number } | { kind: 'all' };
  tests: LiftedFormula[];
}

/** The assumed share of a column's objects that a changeable table lists for one key. */
const CHANGING_SHARE = 0.25;

/** Orders a join so that each loop is the shortest that can come next, and each test comes as early as it can. */
export function orderJoin(
  variables: readonly LiftedVariable[],
  conjuncts: readonly LiftedFormula[],
): { tests: LiftedFormula[]; loops: Loop[] } {
  const unbound = new Set(variables);
  let waiting = [...conjuncts];
  const takeTests = (): LiftedFormula[] => {
    const ready = waiting.filter((part) => !freeIn(part).some((variable) => unbound.has(variable)));
    waiting = waiting.filter((part) => !ready.includes(part));
    return ready.sort((first, second) => testCost(first) - testCost(second));
  };
  const tests = takeTests();
  const loops: Loop[] = [];
  while (unbound.size > 0) {
    const best = candidates(unbound, waiting).reduce((first, second) =>
      second.length < first.length ? second : first,
    );
    waiting = waiting.filter((part) => part !== best.uses);
    for (const variable of best.variables) unbound.delete(variable);
    loops.push({ variables: best.variables, source: best.source, tests: takeTests() });
  }
  return { tests, loops };
}

/** Static tests go first. If one fails, nothing changeable has been read, so there is nothing to wait on. */
function testCost(formula: LiftedFormula): number {
  return (formula.kind === 'exists' ? 2 : 0) + (isStatic(formula) ? 0 : 1);
}

interface Candidate extends Omit<Loop, 'tests'> {
  length: number;
  uses?: LiftedFormula;
}

function candidates(unbound: ReadonlySet<LiftedVariable>, conjuncts: readonly LiftedFormula[]): Candidate[] {
  const isOpen = (term: LiftedTerm): term is LiftedVariable => isVariable(term) && unbound.has(term);
  const found: Candidate[] = [];
  for (const part of conjuncts) {
    if (part.kind === 'same' && part.value) {
      const [open, term] = isOpen(part.left) ? [part.left, part.right] : [part.right, part.left];
      if (isOpen(open) && !isOpen(term))
        found.push({ variables: [open], source: { kind: 'term', term }, length: 0, uses: part });
    }
    if (part.kind !== 'fact' || !part.value || part.layout.stratum) continue;
    for (const [column, term] of part.terms.entries()) {
      if (isOpen(term) && part.terms.length > 1) continue;
      const variables = [...new Set(part.terms.filter(isOpen))];
      found.push({
        variables,
        source: { kind: 'facts', fact: part, column },
        length: listLength(part, column),
        uses: part,
      });
    }
  }
  for (const variable of unbound)
    found.push({ variables: [variable], source: { kind: 'all' }, length: variable.kind.members.length + 0.5 });
  return found;
}

/** Estimates how many facts match one key in a column. */
function listLength({ layout, terms }: Fact, column: number): number {
  const others = layout.columns.filter((_, index) => index !== column || terms.length === 1);
  if (layout.singleValued === 1 - column) return 1;
  if (layout.isFluent) return others.reduce((product, { members }) => product * members.length * CHANGING_SHARE, 1);
  return layout.initial.cells.length / (terms.length === 1 ? 1 : keyCount(layout, column));
}

const keyCounts = new WeakMap<TableLayout, number[]>();

function keyCount(layout: TableLayout, column: number): number {
  const counts = keyCounts.get(layout) ?? [];
  keyCounts.set(layout, counts);
  counts[column] ??= new Set(layout.initial.cells.map((cell) => layout.objectAt(cell, column))).size || 1;
  return counts[column];
}
