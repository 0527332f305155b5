import { callFromText } from '../../src-main/engine/pddl/model';
import { validatePlan } from '../../src-main/engine/search/validate-plan';
import { type Bench, geometricMean, sharedPath } from './bench';
import { FAST_DOWNWARD, modelOf, runAlibi, runFastDownward, tasksIn } from './planners';

export function run(bench: Bench) {
  const folder = sharedPath('ipc');
  if (!folder) return bench.skip('competition tasks', '../shared/ipc is absent');
  const tasks = tasksIn<{ lamaFirst: { cost: number; totalSeconds: number } }>(folder, 'expected.json');
  const rows = tasks.map((task) => {
    const ours = runAlibi(task, ['--time-limit', '60']);
    const recorded = { cost: task.lamaFirst.cost, seconds: task.lamaFirst.totalSeconds };
    const theirs = FAST_DOWNWARD ? runFastDownward(task, ['--alias', 'lama-first']) : recorded;
    const { domain, problem } = modelOf(task);
    const verdict = ours.plan && validatePlan(domain, problem, ours.plan.map(callFromText));
    const isValid = verdict?.valid && verdict.cost === ours.cost;
    if (!isValid) bench.note(`${task.name}: ${ours.message ?? verdict.message ?? 'the cost is wrong'}`);
    else if (theirs.seconds > 1 || ours.seconds > theirs.seconds) {
      const times = `${ours.seconds.toFixed(2)} s against ${theirs.seconds.toFixed(2)} s`;
      bench.note(`${task.name}: ${times}, cost ${ours.cost} against ${theirs.cost}`);
    }
    return { isValid, time: ours.seconds / theirs.seconds, cost: ours.cost / theirs.cost, isHard: theirs.seconds > 1 };
  });
  const solved = rows.filter((row) => row.isValid);
  const hard = rows.filter((row) => row.isHard).map((row) => row.time);
  const target = (atMost: number) => (FAST_DOWNWARD ? { atMost } : undefined);
  const peer = FAST_DOWNWARD ? 'lama-first' : 'recorded lama-first';
  bench.figure('tasks solved with a valid plan', solved.length, { exactly: tasks.length });
  bench.figure(`time against ${peer}, geometric mean`, geometricMean(rows.map((row) => row.time)), target(0.5));
  bench.figure(`the same on the ${hard.length} tasks that take it over a second`, geometricMean(hard), target(1));
  bench.figure('the worst of those', Math.max(...hard));
  const meanCost = solved.reduce((sum, row) => sum + row.cost, 0) / solved.length;
  bench.figure(`plan cost against ${peer}, mean`, meanCost, { atMost: 1.2 });
  if (!FAST_DOWNWARD) bench.skip('time side by side', 'FAST_DOWNWARD does not name fast-downward.py');
}
