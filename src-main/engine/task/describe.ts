import { callText } from '../pddl/model';
import { ruleIndexOf } from './rules';
import type { GroundCondition, GroundExpression, Task } from './task';

/** The parts of a ground condition as PDDL, with auxiliary facts written out as the disjunctions that they name. */
export function describeCondition(task: Task, { positive, negative, comparisons }: GroundCondition): string[] {
  return [
    ...positive.map((fact) => describeFact(task, fact)),
    ...negative.map((fact) => `(not ${describeFact(task, fact)})`),
    ...comparisons.map(({ comparator, left, right, negated }) => {
      const text = `(${comparator} ${describeExpression(task, left)} ${describeExpression(task, right)})`;
      return negated ? `(not ${text})` : text;
    }),
  ];
}

function describeFact(task: Task, fact: number): string {
  if (fact < task.declaredFactCount) return callText(task.facts[fact]);
  const options = (ruleIndexOf(task).bodies.get(fact) ?? []).map((body) => {
    const parts = describeCondition(task, body);
    return parts.length === 1 ? parts[0] : callText({ name: 'and', terms: parts });
  });
  return callText({ name: 'or', terms: options });
}

function describeExpression(task: Task, expression: GroundExpression): string {
  if (expression.kind === 'constant') return String(expression.value);
  if (expression.kind === 'variable') return callText(task.numbers[expression.index]);
  return `(${expression.operator} ${expression.operands.map((it) => describeExpression(task, it)).join(' ')})`;
}
