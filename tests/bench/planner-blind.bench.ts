import { type Bench, sharedPath } from './bench';
import { FAST_DOWNWARD, runAlibi, runFastDownward, type TaskFiles, tasksIn } from './planners';

const ours = (task: TaskFiles) => runAlibi(task, ['--search', 'astar', '--heuristic', 'blind'], true);
const theirs = (task: TaskFiles) => runFastDownward(task, [], ['--search', 'astar(blind())']);

/** Each planner's idle process is its own run on a tiny task. Our time includes reading and grounding; theirs does not. */
export function run(bench: Bench) {
  const folder = sharedPath('ipc');
  if (!folder) return bench.skip('blind search', '../shared/ipc is absent');
  const [tiny] = tasksIn(folder, 'expected.json');
  const idle = ours(tiny);
  const peerIdle = FAST_DOWNWARD ? theirs(tiny) : undefined;
  const tasks = tasksIn<{ cost: number }>(folder, 'blind.json');
  const rows = tasks.map((task) => {
    const result = ours(task);
    const rate = result.statistics.expanded / (result.seconds - idle.seconds);
    const megabytes = (result.peakKB - idle.peakKB) / 1024;
    const peer = peerIdle && theirs(task);
    const peerRate = peer ? peer.expanded / peer.searchSeconds : Number.NaN;
    const peerMegabytes = peer ? (peer.peakKB - peerIdle.peakKB) / 1024 : Number.NaN;
    const text = (perSecond: number, size: number) =>
      `${Math.round(perSecond / 1000)}k states/s in ${size.toFixed(0)} MB`;
    bench.note(`${task.name}: ${text(rate, megabytes)}${peer ? ` against ${text(peerRate, peerMegabytes)}` : ''}`);
    return { isRight: result.cost === task.cost, speed: rate / peerRate, memory: megabytes / peerMegabytes };
  });
  bench.figure('costs matched', rows.filter((row) => row.isRight).length, { exactly: tasks.length });
  if (!peerIdle) return bench.skip('speed and memory side by side', 'FAST_DOWNWARD does not name fast-downward.py');
  bench.figure('states a second against astar(blind()), worst', Math.min(...rows.map((row) => row.speed)), {
    atLeast: 1,
  });
  bench.figure('memory beyond idle against it, worst', Math.max(...rows.map((row) => row.memory)), { atMost: 1.5 });
}
