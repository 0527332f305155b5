import { callFromText } from '../../src-main/engine/pddl/model';
import { Planner } from '../../src-main/engine/search/planner';
import { validatePlan } from '../../src-main/engine/search/validate-plan';
import { ground } from '../../src-main/engine/task/grounding/ground';
import { NO_CONDITION } from '../../src-main/engine/task/task';
import { type Bench, sharedPath } from './bench';
import { modelOf, runAlibi, tasksIn } from './planners';

export function run(bench: Bench) {
  const folder = sharedPath('ipc');
  if (!folder) return bench.skip('optimal costs and state counts', '../shared/ipc is absent');

  const known = tasksIn<{ optimalCost: number | null }>(folder, 'expected.json').filter(
    (it) => it.optimalCost !== null,
  );
  let seconds = 0;
  const matched = known.filter((task) => {
    const ours = runAlibi(task, ['--optimal', '--time-limit', '120']);
    const { domain, problem } = modelOf(task);
    const verdict = ours.plan && validatePlan(domain, problem, ours.plan.map(callFromText));
    const isMatch = verdict?.valid && verdict.cost === task.optimalCost && ours.cost === task.optimalCost;
    seconds += ours.seconds;
    if (!isMatch) bench.note(`${task.name}: ${ours.message ?? `cost ${ours.cost}`}, recorded ${task.optimalCost}`);
    else if (ours.seconds > 3) bench.note(`${task.name}: ${ours.seconds.toFixed(1)} s`);
    return isMatch;
  });
  bench.figure('optimal costs matched', matched.length, { exactly: known.length });
  bench.figure('time for all of them', seconds, undefined, 's');

  const counted = tasksIn<{ reachableStates: number }>(folder, 'reachable.json');
  const agreeing = counted.filter((task) => {
    const { domain, problem } = modelOf(task);
    const request = { algorithm: 'breadth-first', goal: NO_CONDITION, accepts: () => false } as const;
    const { states } = new Planner(ground(domain, problem)).search(request).statistics;
    if (states !== task.reachableStates) bench.note(`${task.name}: ${states} states, recorded ${task.reachableStates}`);
    return states === task.reachableStates;
  });
  bench.figure('reachable state counts matched', agreeing.length, { exactly: counted.length });
}
