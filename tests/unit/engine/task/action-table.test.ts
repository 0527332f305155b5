import { expect, it } from 'vitest';
import { Footprints, interfere, writesOf } from '../../../../src-main/engine/regions/planning/grounded/level/footprint';
import { InterferenceLedger } from '../../../../src-main/engine/regions/planning/grounded/level/interference';
import { ActionTable } from '../../../../src-main/engine/task/action-table';
import { ground } from '../../../../src-main/engine/task/grounding/ground';
import { IncrementalRuleEvaluator } from '../../../../src-main/engine/task/incremental-rule-evaluator';
import { applied, isApplicable } from '../../../../src-main/engine/task/transition';
import { Dice } from '../../support/dice';
import { randomTask } from '../../support/random-task';

const tasks = Array.from({ length: 200 }, (_, seed) => {
  const { domain, problem } = randomTask(seed);
  return ground(domain, problem);
}).filter(({ actions }) => actions.length > 0);

it('the flat table and partial derivation do what the plain transition does', () => {
  let steps = 0;
  for (const [seed, task] of tasks.entries()) {
    const [table, derivation, footprints] = [
      new ActionTable(task),
      new IncrementalRuleEvaluator(task),
      new Footprints(task),
    ];
    const dice = new Dice(seed);
    let state = task.initial;
    for (let step = 0; step < 12; step++, steps++) {
      const options = task.actions.filter((action) => isApplicable(task, state, action));
      const found = task.actions.filter(({ index }) => table.isApplicable(state, index));
      expect(found.map(({ index }) => index).join(), `seed ${seed}`).toBe(options.map(({ index }) => index).join());
      if (options.length === 0) break;
      const action = dice.pick(options);
      const next = state.slice();
      if (step % 2 === 0) table.applyEffects(next, action.index);
      else table.applyAll(next, [action]);
      derivation.update(next, writesOf(footprints.of(action)));
      state = applied(task, state, action);
      expect(next.join(), `seed ${seed}`).toBe(state.join());
    }
  }
  expect(steps).toBeGreaterThan(500);
});

it('the ledger puts each action just after the last one with which it interferes', () => {
  for (const [seed, task] of tasks.entries()) {
    const footprints = new Footprints(task);
    const ledger = new InterferenceLedger(task, footprints, Int32Array.from(task.actions.keys()));
    const dice = new Dice(seed);
    for (let run = 0; run < 2; run++) {
      const placed: { footprint; turn: number }[] = [];
      ledger.clear();
      for (const action of dice.several(12, 12, () => dice.pick(task.actions))) {
        const footprint = footprints.of(action);
        const rivals = placed.filter((other) => interfere(other.footprint, footprint));
        const earliest = Math.max(0, ...rivals.map(({ turn }) => turn + 1));
        expect(ledger.earliestTurn(action.index), `seed ${seed}`).toBe(earliest);
        if (!ledger.isContested[action.index])
          expect(rivals.filter((other) => other.footprint !== footprint)).toEqual([]);
        const turn = earliest + dice.below(2);
        ledger.record(action.index, turn);
        placed.push({ footprint, turn });
      }
    }
  }
});
