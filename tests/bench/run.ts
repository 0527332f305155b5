import { execSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bench';
import type { Verdict } from './run-one';

const SUFFIX = '.bench.ts';
const verdicts: Record<Verdict['outcome'], string[]> = { met: [], missed: [], skipped: [] };

/** In a process of its own, so that it inherits no heap and no compiled code from another. */
async function runAlone(name: string): Promise<void> {
  const child = fork(join(import.meta.dirname, 'run-one.ts'), [join(import.meta.dirname, name + SUFFIX)]);
  child.on('message', ({ outcome, text }: Verdict) => verdicts[outcome].push(`${name}: ${text}`));
  const [status, signal] = await once(child, 'close');
  if (status !== 0) verdicts.missed.push(`${name}: ended with ${signal ?? `status ${status}`}`);
}

const filters = process.argv.slice(2);
const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort();
const unknown = filters.filter((filter) => !all.some((name) => name.includes(filter)));
if (unknown.length > 0) {
  console.error(`No benchmark matches ${unknown.join(', ')}. There are: ${all.join(', ')}.`);
  process.exit(2);
}

execSync('npm run --silent build:cli', { cwd: ROOT, stdio: 'inherit' });
for (const name of all.filter((it) => filters.length === 0 || filters.some((filter) => it.includes(filter)))) {
  console.log(`\n${name}`);
  await runAlone(name);
}
const { met, missed, skipped } = verdicts;
console.log(`\n${met.length} met, ${missed.length} missed, ${skipped.length} skipped`);
for (const line of missed) console.log(`  MISSED  ${line}`);
for (const line of skipped) console.log(`  skipped ${line}`);
process.exitCode = missed.length > 0 ? 1 : 0;
