import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bench, CLI, ROOT, sharedPath } from './bench';

const MILLION = 1_000_000;
const ROVERS = join(ROOT, 'resources/examples/rovers');
/** Loaded before the command, it reports what the whole process used. */
const METER = `process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = { megabytes: (maxRSS * 1024) / 1e6, seconds: (userCPUTime + systemCPUTime) / 1e6 };
  require('node:fs').writeFileSync(process.env.USAGE_FILE, JSON.stringify(usage));
});`;

function graph(folder: string, ...args: string[]) {
  const env = { ...process.env, USAGE_FILE: join(folder, 'usage.json') };
  const command = ['--require', join(folder, 'meter.cjs'), CLI, 'graph', '--json', ...args];
  let output: string;
  try {
    output = execFileSync(process.execPath, command, { env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    if (error.status !== 3) throw error;
    output = error.stdout;
  }
  return { ...JSON.parse(output), ...JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')) };
}

function rovers(bench: Bench, folder: string) {
  const upTo = (states: number, ...more: string[]) =>
    graph(folder, ROVERS, '--level', '1', '--max-states', `${states}`, ...more);
  const [idle, quarter, million] = [1, MILLION / 4, MILLION].map((states) => upTo(states));
  bench.figure('rovers: states', million.states, { exactly: MILLION });
  bench.figure('rovers: peak memory of the whole process', million.megabytes, { atMost: 200 }, 'MB');
  bench.figure('rovers: CPU time, with statistics', million.seconds, undefined, 's');
  const perState = ({ seconds, states }) => (seconds - idle.seconds) / states;
  bench.figure('time per state at a million against a quarter', perState(million) / perState(quarter), { atMost: 1.5 });
  bench.figure('rovers: CPU time with patterns too', upTo(MILLION, '--patterns').seconds, undefined, 's');
  const exported = upTo(MILLION, '--graphml', devNull, '--light');
  bench.figure('rovers: peak memory while writing GraphML', exported.megabytes, { atMost: 200 }, 'MB');
  bench.figure('rovers: CPU time with GraphML too', exported.seconds, undefined, 's');
}

function competition(bench: Bench, folder: string) {
  const ipc = sharedPath('ipc');
  if (!ipc) return bench.skip('known counts of reachable states', 'the competition tasks are absent');
  for (const { domain, problem, reachableStates } of JSON.parse(readFileSync(join(ipc, 'reachable.json'), 'utf8'))) {
    const { states, edges, megabytes, seconds } = graph(folder, join(ipc, domain), join(ipc, problem));
    bench.figure(`${problem}: states`, states, { exactly: reachableStates });
    if (states < MILLION / 2) continue;
    bench.figure(`${problem}: peak memory`, megabytes, { atMost: 200 }, 'MB');
    bench.note(`${edges.toLocaleString('en')} edges in ${seconds.toFixed(1)} s of CPU time`);
  }
}

export function run(bench: Bench) {
  const folder = mkdtempSync(join(tmpdir(), 'alibi-graph-'));
  try {
    writeFileSync(join(folder, 'meter.cjs'), METER);
    rovers(bench, folder);
    competition(bench, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
