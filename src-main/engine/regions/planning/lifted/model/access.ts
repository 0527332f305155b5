/** Works out what formulas read and effects write, from their text alone. */

import {
  type Amount,
  type EffectPart,
  isVariable,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
} from './formula';
import type { ObjectSet } from './universe';

/** 1 is towards true or higher, -1 towards false or lower, and 0 is either. */
export type Direction = -1 | 0 | 1;

/** A fact or number that a formula reads, and the change to it that can make the formula true. */
export interface Need extends LiftedAtom {
  direction: Direction;
  /** The constant that the number is compared with, if there is one. */
  bound?: number;
}

/**
 * Lists the changeable facts and numbers that a formula reads. A stored derived fact stands for all that it depends on.
 */
export function needsOf(formula: LiftedFormula, sign: Direction = 1): Need[] {
  if ('parts' in formula) return formula.parts.flatMap((part) => needsOf(part, sign));
  const direction = times(sign, formula.value ? 1 : -1);
  switch (formula.kind) {
    case 'exists':
      return needsOf(formula.body, direction);
    case 'fact': {
      const { layout, terms } = formula;
      const needs: Need[] = layout.stratum?.sources.map((source) => ({
        layout: source,
        terms: source.columns.map((kind) => ({ kind })),
        direction: 0,
      })) ?? [{ layout, terms, direction }];
      return needs.filter((need) => need.layout.isFluent);
    }
    case 'compare': {
      const { comparator, left, right } = formula;
      const upwards = times(direction, comparator === '=' ? 0 : comparator.startsWith('>') ? 1 : -1);
      const side = (own: Amount, other: Amount, towards: Direction): Need[] =>
        amountNeeds(own, towards).map((need) =>
          own.kind === 'number' && other.kind === 'constant' ? { ...need, bound: other.value } : need,
        );
      return [...side(left, right, upwards), ...side(right, left, times(upwards, -1))];
    }
    default:
      return [];
  }
}

export function amountNeeds(amount: Amount, direction: Direction): Need[] {
  if (amount.kind === 'constant') return [];
  if (amount.kind === 'number')
    return amount.layout.isFluent ? [{ layout: amount.layout, terms: amount.terms, direction }] : [];
  return amount.operands.flatMap((operand, index) => {
    const isAdded = amount.operator === '+' || (amount.operator === '-' && index === 0);
    return amountNeeds(operand, times(direction, isAdded ? 1 : amount.operator === '-' ? -1 : 0));
  });
}

/** Lists what decides whether a part of an effect happens, and by how much. */
export function partNeeds({ condition, amount }: EffectPart, sign: Direction): Need[] {
  return [...needsOf(condition, sign), ...(amount ? amountNeeds(amount, 0) : [])];
}

export function tablesOf(atoms: readonly LiftedAtom[]): Int32Array {
  return Int32Array.from(new Set(atoms.map(({ layout }) => layout.index)));
}

export function directionOf({ operation, amount }: EffectPart): Direction {
  if (operation === 'add' || operation === 'delete') return operation === 'add' ? 1 : -1;
  if (amount?.kind !== 'constant' || (operation !== 'increase' && operation !== 'decrease')) return 0;
  return amount.value >= 0 === (operation === 'increase') ? 1 : -1;
}

function times(first: Direction, second: Direction): Direction {
  return (first * second || 0) as Direction;
}

export function mayBeOf(term: LiftedTerm, kind: ObjectSet): boolean {
  return isVariable(term) ? term.kind.overlaps(kind) : kind.has[term] === 1;
}

export function mayBeSame(first: LiftedTerm, second: LiftedTerm): boolean {
  if (isVariable(first)) return mayBeOf(second, first.kind);
  return isVariable(second) ? mayBeOf(first, second.kind) : first === second;
}

/** Whether two atoms can stand for one fact or number. */
export function mayMeet(first: LiftedAtom, second: LiftedAtom): boolean {
  return first.layout === second.layout && first.terms.every((term, index) => mayBeSame(term, second.terms[index]));
}
