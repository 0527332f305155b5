/** Runs a part of a benchmark in a process of its own, so that its memory can be told from that of the others. */

import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../bench';

/** Bundles a script as the product is bundled, since tsx wraps every closure to keep its name. */
export async function bundled(script: string): Promise<string> {
  const outDir = join(ROOT, 'out/bench');
  const options = { ssr: script, outDir, target: 'node20', emptyOutDir: false };
  await build({ configFile: false, root: ROOT, logLevel: 'warn', build: options });
  return join(outDir, basename(script).replace(/ts$/, 'js'));
}

/** Gives a bundled script its task as JSON, and returns the JSON that it prints. */
export function measured<Result>(script: string, task: object): Result {
  const args = ['--expose-gc', '--max-old-space-size=4096', script, JSON.stringify(task)];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }));
}
