import { callText } from '../../pddl/model';
import { printExpression } from '../../pddl/printing/print';
import type { GroundLevel } from '../../regions/planning/grounded/level/ground-level';
import { readNumber } from '../../task/numbers';
import { holds, type State } from '../../task/task';

/** Gives a state's facts and numbers as PDDL, without the static ones, which are the same everywhere. */
export function stateLines(level: GroundLevel): (state: State) => string[] {
  const { task } = level;
  const facts = task.facts.map((fact) => (level.declares(fact) ? callText(fact) : ''));
  return (state) => [
    ...facts.filter((text, fact) => text && holds(state, fact)),
    ...task.numbers.flatMap((fluent, index) => {
      const value = readNumber(task, state, index);
      return Number.isNaN(value) ? [] : [`(= ${callText(fluent)} ${printExpression({ kind: 'number', value })})`];
    }),
  ];
}
