import { execFileSync } from 'node:child_process';
import { type Bench, ROOT } from '../bench';

/** What `judge.mjs --json` prints. */
interface Verdict {
  levels: number;
  cost?: { finestUs: number; adaptiveUs: number; saving: number; arrivalMs: number };
  likeness: { unfair: string[]; state: { share: number }; story: { share: number } };
  past: { faults: unknown[]; steps: number; hurried: number };
}

export const node = (...parameters: string[]): string =>
  execFileSync(process.execPath, parameters, { cwd: ROOT, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });

/** Reports what judge.mjs makes of a project. It uses the built library. */
export function judge(bench: Bench, name: string, folder: string, saving?: number): void {
  const only = saving ? 'cost,likeness,past' : 'likeness,past';
  const { levels, cost, likeness, past }: Verdict = JSON.parse(
    node('tests/bench/worlds/judge.mjs', folder, '--only', only, '--json'),
  );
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
