import { expect, test } from 'vitest';
import { Interpreter } from '../../../../src-main/engine/pddl/interpreter/interpreter';
import { callText } from '../../../../src-main/engine/pddl/model';
import { printDomain, printProblem } from '../../../../src-main/engine/pddl/printing/print';
import { ground } from '../../../../src-main/engine/task/grounding/ground';
import { readNumber } from '../../../../src-main/engine/task/numbers';
import { SuccessorGenerator } from '../../../../src-main/engine/task/successors';
import { holds, type State, type Task } from '../../../../src-main/engine/task/task';
import { applied, satisfies, stepCost } from '../../../../src-main/engine/task/transition';
import { stateText } from '../../support/brute-force';
import { Dice } from '../../support/dice';
import { randomTask } from '../../support/random-task';

const SEEDS = Number(process.env.SEEDS ?? 300);

function packedText(task: Task, state: State) {
  const facts = task.facts.slice(0, task.declaredFactCount).filter((_, index) => holds(state, index));
  const numbers = [
    ...task.staticNumbers,
    ...task.numbers.map((fluent, index) => ({ fluent, value: readNumber(task, state, index) })),
  ]
    .filter(({ fluent, value }) => !Number.isNaN(value) && fluent.name !== 'total-cost')
    .map(({ fluent, value }) => `${callText(fluent)} = ${value}`);
  return [...[...facts, ...task.staticFacts].map(callText), ...numbers].sort().join(' ');
}

/** Gives the number of steps compared. */
function walkTogether(seed: number) {
  const { domain, problem } = randomTask(seed);
  const dice = new Dice(seed);
  const task = ground(domain, problem);
  const generator = new SuccessorGenerator(task);
  const interpreter = new Interpreter(domain, problem);
  const buffer = new Int32Array(task.actions.length);
  let packed = task.initial;
  let named = interpreter.state(problem);
  let steps = 0;
  for (let turn = 0; turn < 8; turn++) {
    expect(packedText(task, packed), 'state').toBe(stateText(named));
    expect(!!task.goal && satisfies(task, packed, task.goal), 'goal').toBe(interpreter.holds(named, problem.goal));
    const actions = Array.from(
      buffer.subarray(0, generator.applicable(packed, buffer)),
      (index) => task.actions[index],
    );
    expect(actions.map(callText).sort(), 'actions').toEqual(interpreter.applicableActions(named).map(callText).sort());
    const successors = actions.map((action) => {
      const next = applied(task, packed, action);
      const outcome = interpreter.apply(named, action);
      if (!outcome.applicable) throw new Error(`${callText(action)} is listed but cannot run`);
      expect(packedText(task, next), `after ${callText(action)} in ${stateText(named)}`).toBe(stateText(outcome.state));
      const cost = stepCost(task, packed, action, next);
      if (named.totalCost < 1e6 && cost < 1e6) expect(cost, `cost of ${callText(action)}`).toBeCloseTo(outcome.cost, 6);
      return [next, outcome.state] as const;
    });
    if (successors.length === 0) break;
    steps += successors.length;
    [packed, named] = dice.pick(successors);
  }
  return steps;
}

test('the grounded engine agrees with the interpreter along random walks', () => {
  let steps = 0;
  const faults: string[] = [];
  for (let seed = 1; seed <= SEEDS; seed++) {
    try {
      steps += walkTogether(seed);
    } catch (error) {
      const { domain, problem } = randomTask(seed);
      faults.push(
        `seed ${seed}: ${error}${faults.length === 0 ? `\n${printDomain(domain)}${printProblem(problem)}` : ''}`,
      );
    }
  }
  expect(faults.join('\n')).toBe('');
  expect(steps).toBeGreaterThan(10 * SEEDS);
});
