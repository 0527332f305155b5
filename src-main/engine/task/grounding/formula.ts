import type { Arithmetic, Comparator } from '../../pddl/model';
import type { Relation } from './relation';

export interface SlotVariable {
  slot: number;
  /** The objects of its type, as a list and as flags by object. */
  objects: readonly number[];
  admits: Uint8Array;
}

/** A predicate or function applied to the objects in some slots of the context's `values`. */
export interface SlotPattern {
  relation: Relation;
  slots: readonly number[];
}

export type Quantity =
  | { kind: 'number'; value: number }
  | ({ kind: 'fluent' } & SlotPattern)
  | { kind: 'arithmetic'; operator: Arithmetic; operands: Quantity[] };

export type SlotAtom = { kind: 'atom'; negated: boolean } & SlotPattern;
export type Quantified = { kind: 'exists' | 'forall'; variables: SlotVariable[]; body: SlotFormula };

/** A condition over interned names, with negation only at the leaves. */
export type SlotFormula =
  | SlotAtom
  | { kind: 'equals'; negated: boolean; slots: readonly number[] }
  | { kind: 'compare'; negated: boolean; comparator: Comparator; left: Quantity; right: Quantity }
  | { kind: 'and' | 'or'; parts: SlotFormula[] }
  | Quantified;

export function conjunctsOf(formula: SlotFormula): SlotFormula[] {
  return formula.kind === 'and' ? formula.parts.flatMap(conjunctsOf) : [formula];
}

export function negationOf(formula: SlotFormula): SlotFormula {
  if ('negated' in formula) return { ...formula, negated: !formula.negated };
  if ('parts' in formula) return { kind: formula.kind === 'and' ? 'or' : 'and', parts: formula.parts.map(negationOf) };
  const kind = formula.kind === 'exists' ? 'forall' : 'exists';
  return { kind, variables: formula.variables, body: negationOf(formula.body) };
}

/** Every atom and fluent in it. */
export function patternsOf(node: SlotFormula | Quantity): (SlotPattern & { negated?: boolean })[] {
  if (node.kind === 'atom' || node.kind === 'fluent') return [node];
  if (node.kind === 'compare') return [...patternsOf(node.left), ...patternsOf(node.right)];
  if (node.kind === 'arithmetic') return node.operands.flatMap(patternsOf);
  if ('parts' in node) return node.parts.flatMap(patternsOf);
  return 'body' in node ? patternsOf(node.body) : [];
}

export function isStatic(formula: SlotFormula): boolean {
  if (formula.kind === 'atom') return formula.relation.isStatic;
  return patternsOf(formula).every((pattern) => pattern.relation.isStatic);
}

/** The slots that it reads, those of constants and quantified variables too. */
export function slotsOf(formula: SlotFormula): readonly number[] {
  if ('slots' in formula) return formula.slots;
  if ('parts' in formula) return formula.parts.flatMap(slotsOf);
  return 'body' in formula ? slotsOf(formula.body) : patternsOf(formula).flatMap((pattern) => pattern.slots);
}
