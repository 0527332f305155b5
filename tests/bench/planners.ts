import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { taskOf } from '../unit/support/pddl-text';
import { CLI } from './bench';

export interface TaskFiles {
  domain: string;
  problem: string;
}

export const FAST_DOWNWARD = process.env.FAST_DOWNWARD && resolve(process.env.FAST_DOWNWARD);
/** The system's Python: a version manager's shim would slow the driver's start. */
const PYTHON = existsSync('/usr/bin/python3') ? '/usr/bin/python3' : 'python3';
/** Both planners get the same bare environment, since NODE_OPTIONS or NODE_EXTRA_CA_CERTS slow the start of any Node program. */
const ENVIRONMENT = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot };
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** The entries of one of the collection's JSON files, with full paths. */
export function tasksIn<T>(folder: string, file: string): (T & TaskFiles & { name: string })[] {
  return JSON.parse(readFileSync(join(folder, file), 'utf8')).map((task: TaskFiles) => ({
    ...task,
    name: task.problem,
    domain: join(folder, task.domain),
    problem: join(folder, task.problem),
  }));
}

export function modelOf({ domain, problem }: TaskFiles) {
  return taskOf(readFileSync(domain, 'utf8'), readFileSync(problem, 'utf8'));
}

function timed(command: string, args: string[], cwd?: string) {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(command, args, { cwd, env: ENVIRONMENT, encoding: 'utf8', maxBuffer: 1 << 26 });
  return { stdout, stderr, seconds: (performance.now() - start) / 1000 };
}

/** Runs `alibi plan` as a process of its own. */
export function runAlibi({ domain, problem }: TaskFiles, flags: string[], measuresMemory = false) {
  const node = measuresMemory ? ['--import', PRINT_PEAK] : [];
  const { stdout, stderr, seconds } = timed(process.execPath, [
    ...node,
    CLI,
    'plan',
    domain,
    problem,
    '--json',
    ...flags,
  ]);
  if (!stdout) throw new Error(`alibi plan failed on ${problem}: ${stderr}`);
  return { ...JSON.parse(stdout), seconds, peakKB: Number(/^peak (\d+)/m.exec(stderr)?.[1]) };
}

/** `before` goes to the driver, `after` to the search. */
export function runFastDownward({ domain, problem }: TaskFiles, before: string[], after: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  const { stdout, stderr, seconds } = timed(
    PYTHON,
    [String(FAST_DOWNWARD), ...before, domain, problem, ...after],
    folder,
  );
  rmSync(folder, { recursive: true });
  const figure = (pattern: RegExp) => {
    const match = pattern.exec(stdout);
    if (!match) throw new Error(`Fast Downward printed no ${pattern} on ${problem}: ${stderr}`);
    return Number(match[1]);
  };
  return {
    seconds,
    cost: figure(/Plan cost: (\d+)/),
    expanded: figure(/Expanded (\d+) state/),
    searchSeconds: figure(/Search time: ([\d.]+)s/),
    peakKB: figure(/^Peak memory: (\d+) KB/m),
  };
}
