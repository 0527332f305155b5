import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { isProjected } from '../../../regions/planning/grounded/hierarchy/projector';
import { exactText } from '../../../task/signature';
import type { GroundAction, GroundEffect, GroundExpression } from '../../../task/task';

/**
 * Tells whether each finer action is invisible to the coarser level, or has a coarse namesake that needs no more and
 * changes the same. The finer level then never leaves the coarser one in a state that it could not reach by itself.
 * An answer of false only means that this simple comparison cannot show it.
 */
export function mirrorsEveryStep({ coarse, fine, projector, counterparts }: LevelLink): boolean {
  if (coarse.level.projection) return false;
  const inCoarse = {
    fact: (fact: number): number => projector.sameAs(fact),
    number: (index: number): number => projector.sameAs(fine.task.facts.length + index),
  };
  const asItIs = {
    fact: (fact: number): number => fact,
    number: (index: number): number =>
      isProjected(coarse.task.numbers[index]) ? coarse.task.facts.length + index : -1,
  };
  const mirrored = new Set<GroundAction>();
  for (const action of coarse.task.actions) {
    if (action.conditional.length > 0) continue;
    const [needs, changes] = [needsOf(action, asItIs), changesOf(action, asItIs)];
    for (const step of counterparts.of(action)) {
      const given = needsOf(step, inCoarse);
      if (changes === changesOf(step, inCoarse) && needs.every((need) => given.includes(need))) mirrored.add(step);
    }
  }
  const isInvisible = (effect: GroundEffect): boolean => changesOf(effect, inCoarse) === '';
  return fine.task.actions.every(
    (step) => step.conditional.every(isInvisible) && (mirrored.has(step) || isInvisible(step)),
  );
}

/** Gives the coarse variable that a fact or a number is, or -1. */
interface Naming {
  fact(fact: number): number;
  number(index: number): number;
}

function needsOf({ precondition: { positive, negative, comparisons } }: GroundAction, naming: Naming): string[] {
  return [
    ...positive.map((fact) => `+${naming.fact(fact)}`),
    ...negative.map((fact) => `-${naming.fact(fact)}`),
    ...comparisons.map(({ comparator, negated, left, right }) =>
      exactText([comparator, negated, renamed(left, naming), renamed(right, naming)]),
    ),
  ];
}

function changesOf({ adds, deletes, updates }: GroundEffect, naming: Naming): string {
  const facts = (sign: string, written: readonly number[]): string[] =>
    written.flatMap((fact) => (naming.fact(fact) < 0 ? [] : `${sign}${naming.fact(fact)}`)).sort();
  const numbers = updates
    .filter(({ index }) => naming.number(index) >= 0)
    .map(({ assignment, index, value }) => exactText([assignment, naming.number(index), renamed(value, naming)]));
  return [...facts('+', adds), ...facts('-', deletes), ...numbers].join(' ');
}

function renamed(expression: GroundExpression, naming: Naming): GroundExpression {
  if (expression.kind === 'variable') return { kind: 'variable', index: naming.number(expression.index) };
  if (expression.kind === 'constant') return expression;
  return { ...expression, operands: expression.operands.map((operand) => renamed(operand, naming)) };
}
