import { execFileSync, execSync } from 'node:child_process';
import { join } from 'node:path';
import { findElectron, withDisplay } from '../../scripts/electron-runtime';
import { ProjectAnalysis } from '../../src-main/engine/tools/language/analysis/analysis';
import { ReadCache } from '../../src-main/engine/tools/language/analysis/read-cache';
import { diagnose } from '../../src-main/engine/tools/language/checks/diagnostics';
import { readProjectSource } from '../../src-main/files/project-folder';
import { type Bench, ROOT } from './bench';
import { median } from './language/median';

const ROUNDS = 9;
const ROVERS = readProjectSource(join(ROOT, 'resources/examples/rovers')).source.files;

/** The rovers on a map with this many more paths, ten from each waypoint. */
function roversWith(facts: number) {
  const count = facts / 10;
  const objects = Array.from({ length: count }, (_, index) => `w${index}`).join(' ');
  const paths = Array.from({ length: facts }, (_, index) => {
    const from = Math.floor(index / 10);
    return `(connected w${from} w${(from + 1 + (index % 10)) % count})`;
  });
  const problem = ROVERS['problem.pddl']
    .replace('(:objects', `(:objects ${objects} - waypoint`)
    .replace('(:init', `(:init\n    ${paths.join('\n    ')}`);
  return { ...ROVERS, 'problem.pddl': problem };
}

/** Gives the CPU milliseconds from one more edit of a file to all of the project's diagnostics. */
function editor(facts: number) {
  const files: Record<string, string> = roversWith(facts);
  const cache = new ReadCache();
  return (file: string) => {
    files[file] += '; edited\n';
    const before = process.cpuUsage();
    const errors = diagnose(new ProjectAnalysis({ files: { ...files } }, cache)).filter(
      ({ severity }) => severity === 'error',
    );
    const { user, system } = process.cpuUsage(before);
    if (errors.length > 0) throw new Error(errors[0].message);
    return (user + system) / 1000;
  };
}

function diagnostics(bench: Bench) {
  const [small, large] = [editor(5_000), editor(50_000)];
  // Ten small edits make as much garbage as one large one, so that both pay for collecting it.
  const tenSmall = () => Array.from({ length: 10 }, () => small('problem.pddl')).reduce((sum, time) => sum + time) / 10;
  const rounds = Array.from({ length: ROUNDS + 1 }, () => [tenSmall(), large('problem.pddl'), large('level-3.pddl')]);
  const [usual, tenfold, elsewhere] = [0, 1, 2].map((index) => median(rounds.slice(1).map((round) => round[index])));
  bench.figure('diagnostics after an edit of 5,000 facts', usual, undefined, 'ms');
  bench.figure('diagnostics after an edit of 50,000 facts', tenfold, undefined, 'ms');
  bench.figure('diagnostics after an edit of a domain beside 50,000 facts', elsewhere, undefined, 'ms');
  bench.figure('50,000 facts against 5,000', tenfold / usual, { atMost: 12 }, 'times');
}

function typing(bench: Bench) {
  execSync('npm run --silent build:app', { cwd: ROOT, stdio: 'inherit' });
  const env = { ...process.env, ELECTRON_EXEC_PATH: findElectron(), ELECTRON_RUN_AS_NODE: undefined };
  const [command, ...args] = withDisplay([process.execPath, '--import', 'tsx', 'tests/bench/language/typing.ts']);
  const { idle, searching } = JSON.parse(execFileSync(command, args, { cwd: ROOT, env, encoding: 'utf8' }));
  for (const [key, label] of [
    ['paint', 'keystroke to paint'],
    ['completion', 'keystroke to completion list'],
  ]) {
    bench.note(`${label}: ${idle[key].toFixed(1)} ms when idle, ${searching[key].toFixed(1)} ms during a search`);
    bench.figure(`${label}, during a search against idle`, searching[key] / idle[key], { atMost: 2 }, 'times');
  }
}

export function run(bench: Bench) {
  diagnostics(bench);
  typing(bench);
}
