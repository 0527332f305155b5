/** Conditions and effects over numbered objects, with negation pushed inwards and most derived predicates spelt out. */

import type { Arithmetic, Assignment, Comparator } from '../../../../pddl/model';
import type { TableLayout } from './layout';
import type { ObjectSet } from './universe';

/** Variables are told apart by identity, so none can hide another. */
export interface LiftedVariable {
  kind: ObjectSet;
  /** True for a quantified variable that may stand for an agent or a created object. It skips absent ones. */
  skipsAbsent?: boolean;
}

/** A variable, or the number of an object. */
export type LiftedTerm = LiftedVariable | number;

export interface LiftedAtom {
  layout: TableLayout;
  terms: LiftedTerm[];
}

export type Amount =
  | { kind: 'constant'; value: number }
  | ({ kind: 'number' } & LiftedAtom)
  | { kind: 'arithmetic'; operator: Arithmetic; operands: Amount[] };

/**
 * A condition. If `value` is false, the formula says the opposite. So `forall` is written as an `exists` that is false.
 */
export type LiftedFormula =
  | ({ kind: 'fact'; value: boolean } & LiftedAtom)
  | { kind: 'same'; left: LiftedTerm; right: LiftedTerm; value: boolean }
  | { kind: 'member'; term: LiftedTerm; of: ObjectSet; value: boolean }
  /**
   * An undefined side makes the comparison itself false, or true if `isTrueIfUndefined` is set. That is set under PDDL's
   * `not`, so that the negation fails too.
   */
  | {
      kind: 'compare';
      comparator: Comparator;
      left: Amount;
      right: Amount;
      value: boolean;
      isTrueIfUndefined?: boolean;
    }
  | { kind: 'and' | 'or'; parts: LiftedFormula[] }
  | { kind: 'exists'; variables: LiftedVariable[]; body: LiftedFormula; value: boolean };

/** One add, delete or update. It happens for each binding of `variables` that meets `condition`. */
export interface EffectPart extends LiftedAtom {
  variables: LiftedVariable[];
  condition: LiftedFormula;
  operation: 'add' | 'delete' | Assignment;
  amount?: Amount;
}

export const TRUE: LiftedFormula = { kind: 'and', parts: [] };

export function isVariable(term: LiftedTerm): term is LiftedVariable {
  return typeof term !== 'number';
}

/** Whether a part deletes a fact of all objects of a kind, under no condition. */
export function isWholesale({ operation, variables, condition }: EffectPart): boolean {
  return operation === 'delete' && variables.length > 0 && conjunctsOf(condition).length === 0;
}

export function junction(kind: 'and' | 'or', parts: readonly LiftedFormula[]): LiftedFormula {
  const flat = parts.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  const deciding = flat.find((part) => 'parts' in part && part.parts.length === 0);
  return deciding ?? (flat.length === 1 ? flat[0] : { kind, parts: flat });
}

export function exists(variables: readonly LiftedVariable[], body: LiftedFormula): LiftedFormula {
  return variables.length === 0 ? body : { kind: 'exists', variables: [...variables], body, value: true };
}

export function negated(formula: LiftedFormula): LiftedFormula {
  if ('parts' in formula) return { kind: formula.kind === 'and' ? 'or' : 'and', parts: formula.parts.map(negated) };
  return { ...formula, value: !formula.value };
}

export function conjunctsOf(formula: LiftedFormula): LiftedFormula[] {
  return formula.kind === 'and' ? formula.parts : [formula];
}

/**
 * Returns the conjuncts with the body of each `exists` among them in its place. This suits a search in which repeated
 * matches do no harm.
 */
export function opened(formula: LiftedFormula): { variables: LiftedVariable[]; conjuncts: LiftedFormula[] } {
  const result = { variables: [] as LiftedVariable[], conjuncts: [] as LiftedFormula[] };
  for (const part of conjunctsOf(formula)) {
    if (part.kind !== 'exists' || !part.value) result.conjuncts.push(part);
    else {
      const inner = opened(part.body);
      result.variables.push(...part.variables, ...inner.variables);
      result.conjuncts.push(...inner.conjuncts);
    }
  }
  return result;
}

export function numbersIn(amount: Amount): LiftedAtom[] {
  if (amount.kind === 'arithmetic') return amount.operands.flatMap(numbersIn);
  return amount.kind === 'number' ? [amount] : [];
}

/** The facts and numbers that a formula mentions. */
export function atomsIn(formula: LiftedFormula): LiftedAtom[] {
  if ('parts' in formula) return formula.parts.flatMap(atomsIn);
  if (formula.kind === 'exists') return atomsIn(formula.body);
  if (formula.kind === 'compare') return [...numbersIn(formula.left), ...numbersIn(formula.right)];
  return formula.kind === 'fact' ? [formula] : [];
}

/** Whether a formula has a quantifier over agents, so that it may change when one comes or goes. */
export function dependsOnPresence(formula: LiftedFormula): boolean {
  if ('parts' in formula) return formula.parts.some(dependsOnPresence);
  return (
    formula.kind === 'exists' && (formula.variables.some((each) => each.skipsAbsent) || dependsOnPresence(formula.body))
  );
}

export function isStatic(formula: LiftedFormula): boolean {
  return atomsIn(formula).every(({ layout }) => !layout.isFluent) && !dependsOnPresence(formula);
}

const freeVariables = new WeakMap<LiftedFormula, LiftedVariable[]>();

/** Lists the free variables of a formula, without repeats. */
export function freeIn(formula: LiftedFormula): LiftedVariable[] {
  let free = freeVariables.get(formula);
  if (!free) {
    free = [...new Set(termsIn(formula).filter(isVariable))];
    freeVariables.set(formula, free);
  }
  return free;
}

function termsIn(formula: LiftedFormula): LiftedTerm[] {
  if ('parts' in formula) return formula.parts.flatMap(freeIn);
  if (formula.kind === 'exists') return freeIn(formula.body).filter((each) => !formula.variables.includes(each));
  if (formula.kind === 'same') return [formula.left, formula.right];
  return formula.kind === 'member' ? [formula.term] : atomsIn(formula).flatMap(({ terms }) => terms);
}

/**
 * Returns the formula with its facts replaced. `replacement` gets each fact in positive form, and may leave it as it
 * is.
 */
export function withFacts(
  formula: LiftedFormula,
  replacement: (fact: LiftedAtom) => LiftedFormula | undefined,
): LiftedFormula {
  if ('parts' in formula)
    return junction(
      formula.kind,
      formula.parts.map((part) => withFacts(part, replacement)),
    );
  if (formula.kind === 'exists') return { ...formula, body: withFacts(formula.body, replacement) };
  if (formula.kind !== 'fact') return formula;
  const replaced = replacement(formula);
  return !replaced ? formula : formula.value ? replaced : negated(replaced);
}

/** Returns a copy with other terms in place of some variables. Its quantifiers get fresh variables. */
export function substituted(formula: LiftedFormula, terms: ReadonlyMap<LiftedTerm, LiftedTerm>): LiftedFormula {
  const term = (each: LiftedTerm): LiftedTerm => terms.get(each) ?? each;
  const amount = (each: Amount): Amount => {
    if (each.kind === 'arithmetic') return { ...each, operands: each.operands.map(amount) };
    return each.kind === 'number' ? { ...each, terms: each.terms.map(term) } : each;
  };
  switch (formula.kind) {
    case 'fact':
      return { ...formula, terms: formula.terms.map(term) };
    case 'same':
      return { ...formula, left: term(formula.left), right: term(formula.right) };
    case 'member':
      return { ...formula, term: term(formula.term) };
    case 'compare':
      return { ...formula, left: amount(formula.left), right: amount(formula.right) };
    case 'exists': {
      const variables = formula.variables.map((variable) => ({ ...variable }));
      const inner = new Map(terms);
      for (const [index, variable] of formula.variables.entries()) inner.set(variable, variables[index]);
      return { ...formula, variables, body: substituted(formula.body, inner) };
    }
    default:
      return { kind: formula.kind, parts: formula.parts.map((part) => substituted(part, terms)) };
  }
}

/** Derived predicates that are worked out together and stored, since they are recursive or too large to spell out. */
export interface Stratum {
  index: number;
  rules: { head: TableLayout; parameters: LiftedVariable[]; body: LiftedFormula }[];
  /** The basic tables that they depend on. */
  sources: TableLayout[];
}
