import { expect, test } from 'vitest';
import { Interpreter } from '../../../../src-main/engine/pddl/interpreter/interpreter';
import { formatPddl } from '../../../../src-main/engine/pddl/printing/format';
import { printDomain, printProblem } from '../../../../src-main/engine/pddl/printing/print';
import { readCalls } from '../../../../src-main/engine/pddl/reading/read-calls';
import { readCondition } from '../../../../src-main/engine/pddl/reading/read-condition';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { readProblem } from '../../../../src-main/engine/pddl/reading/read-problem';
import { readProjection } from '../../../../src-main/engine/pddl/reading/read-projection';
import { Dice } from '../../support/dice';
import { fixtureCases, taskOf } from '../../support/pddl-text';
import { randomTask } from '../../support/random-task';

const SEEDS = Number(process.env.SEEDS ?? 600);
const WORDS =
  `( ( ) ) () - ? ?x ; : :action :derived :private :agent :agents :parameters :effect :init :goal :metric :functions
  (:types (:private (either define (define and (not (forall (when (sum = (= (/ 0 1e999 total-cost (total-time) object
  __proto__ constructor " \u0000 \ud800 é \u200b -x x- (increase at :vars :constraints`.split(/[ \n]+/);

function mutated(dice: Dice, text: string) {
  const pieces = text.split(/(?=[() ])|(?<=[() ])/).filter((piece) => piece !== ' ');
  for (let edits = dice.pick([0, 1, 1, 2, 4, 20]); edits > 0; edits--) {
    const at = dice.below(pieces.length + 1);
    const from = dice.below(pieces.length + 1);
    const inserted = dice.pick([[], [dice.pick(WORDS)], pieces.slice(from, from + dice.below(9))]);
    pieces.splice(at, dice.pick([0, 0, 1, 1, 1, 5, dice.chance(10) ? Infinity : 2]), ...inserted);
  }
  return pieces.join(' ');
}

test('damaged text never crashes a reader, and what is accepted prints, reads back and runs', () => {
  const cases = fixtureCases();
  let accepted = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const dice = new Dice(seed * 7919);
    const task = randomTask(seed);
    const source =
      seed % 2 ? dice.pick(cases) : { domainText: printDomain(task.domain), problemText: printProblem(task.problem) };
    const domainText = mutated(dice, source.domainText);
    const problemText = mutated(dice, source.problemText);
    const domain = readDomain(domainText, 'f');
    const problem = readProblem(problemText, 'f', domain.model);
    const reads = [
      domain,
      problem,
      readProjection(
        domainText.replace('domain', 'projection'),
        'f',
        { ...task.domain, predicates: [] },
        domain.model,
        [],
      ),
      readCondition(problemText.slice(problemText.indexOf(':goal') + 5), 'f', domain.model, problem.model.objects),
      readCalls(problemText.slice(dice.below(80)), 'f'),
    ];
    for (const read of reads) {
      const { length } = read.tree.text;
      expect(read.occurrences().filter(({ start, end }) => !(start >= 0 && start <= end && end <= length))).toEqual([]);
      expect(read.diagnostics.filter(({ line, column }) => !(line >= 1 && column >= 1))).toEqual([]);
    }
    const once = formatPddl(domainText, 'f').text;
    if (once !== undefined) expect(formatPddl(once, 'f').text, `seed ${seed}`).toBe(once);
    const interpreter = new Interpreter(domain.model, problem.model);
    interpreter.applicableActions(interpreter.state(problem.model));
    if ([...domain.diagnostics, ...problem.diagnostics].some(({ severity }) => severity === 'error')) continue;
    accepted++;
    const again = taskOf(printDomain(domain.model), printProblem(problem.model));
    expect(again, `seed ${seed}`).toEqual({ domain: domain.model, problem: problem.model });
  }
  expect(accepted).toBeGreaterThan(SEEDS / 50);
});
