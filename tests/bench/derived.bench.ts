import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bench, CLI, ROOT, sharedPath } from './bench';
import { folderOf, WORLDS } from './worlds/shared-world';

/** What `judge.mjs --json` prints. */
interface Verdict {
  levels: number;
  cost?: { finestUs: number; adaptiveUs: number; saving: number; arrivalMs: number };
  likeness: { unfair: string[]; state: { share: number }; story: { share: number } };
  past: { faults: unknown[]; steps: number; hurried: number };
}

/** The default of `alibi abstract`. */
const SECONDS_TO_DERIVE = 60;

const node = (...parameters: string[]): string =>
  execFileSync(process.execPath, parameters, { cwd: ROOT, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });

function judge(bench: Bench, script: string, name: string, folder: string, saving?: number): void {
  const only = saving ? 'cost,likeness,past' : 'likeness,past';
  const { levels, cost, likeness, past }: Verdict = JSON.parse(node(script, folder, '--only', only, '--json'));
  bench.figure(`${name}: levels`, levels, { atLeast: 2 });
  if (cost && saving) {
    bench.figure(`${name}: saving`, cost.saving, { atLeast: saving }, 'times');
    const [finest, adaptive, arrival] = [cost.finestUs, cost.adaptiveUs, cost.arrivalMs].map((it) => it.toFixed(1));
    bench.note(`${finest} and ${adaptive} µs an agent and hour; the dearest arrival takes ${arrival} ms`);
  }
  bench.figure(`${name}: unfair counters`, likeness.unfair.length, { exactly: 0 });
  if (likeness.unfair.length > 0) bench.note(likeness.unfair.join(', '));
  bench.figure(`${name}: told by its state`, 100 * likeness.state.share, { atMost: 65 }, '%');
  bench.figure(`${name}: told by its stories`, 100 * likeness.story.share, { atMost: 65 }, '%');
  bench.figure(`${name}: faults in ${past.steps} steps of the past`, past.faults.length, { exactly: 0 });
  bench.figure(`${name}: hurried steps`, past.hurried, { exactly: 0 });
}

export function run(bench: Bench): void {
  const script = sharedPath('tools/judge.mjs');
  if (!script) return bench.skip('derived levels', '../shared/tools/judge.mjs is missing');
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const scratch = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  try {
    for (const world of WORLDS) {
      const out = join(scratch, world);
      const start = performance.now();
      // An errand level that does not pay is kept too, so that its figures are seen.
      node(CLI, 'abstract', folderOf(world), '--out', out, '--errands');
      bench.figure(`${world}: deriving`, (performance.now() - start) / 1000, { atMost: SECONDS_TO_DERIVE }, 's');
      judge(bench, script, world, out, world === 'colony' ? 10 : 1.5);
    }
    judge(bench, script, 'the smugglers', join(ROOT, 'resources/examples/smugglers'));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
