import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bench, CLI, ROOT } from './bench';
import { folderOf, WORLDS } from './worlds/game-world';
import { judge, node } from './worlds/judge';

/** The default of `alibi abstract`. */
const SECONDS_TO_DERIVE = 60;

export function run(bench: Bench): void {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const scratch = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  try {
    for (const world of WORLDS) {
      const out = join(scratch, world);
      const start = performance.now();
      // An errand level that does not pay is kept too, so that its figures are seen.
      node(CLI, 'abstract', folderOf(world), '--out', out, '--errands');
      bench.figure(`${world}: deriving`, (performance.now() - start) / 1000, { atMost: SECONDS_TO_DERIVE }, 's');
      judge(bench, world, out, world === 'colony' ? 10 : 1.5);
    }
    judge(bench, 'the smugglers', join(ROOT, 'resources/examples/smugglers'));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
