import { compare } from '../../../../pddl/interpreter/arithmetic';
import { conjunctsOf, isVariable, type LiftedAtom, type LiftedFormula, type LiftedTerm } from '../model/formula';
import type { Goal } from '../model/model';
import type { AgentRole } from '../model/roles';

/** Tells whether two goals of one agent obviously cannot hold together. The other cases are left to a search. */
export function contradicts(first: Goal, second: Goal, { position }: AgentRole): boolean {
  const isSame = (one: LiftedTerm, other: LiftedTerm): boolean =>
    one === other || (one === first.self && other === second.self);
  const isSameAtom = (one: LiftedAtom, other: LiftedAtom): boolean =>
    one.layout === other.layout && one.terms.every((term, column) => isSame(term, other.terms[column]));

  const clash = (one: LiftedFormula, other: LiftedFormula): boolean => {
    if (one.kind === 'fact' && other.kind === 'fact') {
      if (isSameAtom(one, other)) return one.value !== other.value;
      if (!position || one.layout !== position.layout || other.layout !== one.layout) return false;
      const places = [one, other].map(({ terms }) => terms[1 - position.moverColumn]);
      const isOwn = one.terms[position.moverColumn] === first.self && other.terms[position.moverColumn] === second.self;
      return isOwn && one.value && other.value && !places.some(isVariable);
    }
    if (one.kind !== 'compare' || one.left.kind !== 'number' || one.right.kind !== 'constant') return false;
    if (other.kind !== 'compare' || other.left.kind !== 'number' || other.right.kind !== 'constant') return false;
    if (!isSameAtom(one.left, other.left)) return false;
    // If two bounds on a number can both hold, they do so at one of the bounds, between them, or beyond both.
    const [a, b] = [one.right.value, other.right.value];
    const samples = [a, b, (a + b) / 2, Math.min(a, b) - 1, Math.max(a, b) + 1];
    return !samples.some(
      (x) => compare(one.comparator, x, a) === one.value && compare(other.comparator, x, b) === other.value,
    );
  };
  return conjunctsOf(first.formula).some((one) => conjunctsOf(second.formula).some((other) => clash(one, other)));
}
