import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Bench, ROOT, type Target } from './bench';

const SUFFIX = '.bench.ts';
const missed: string[] = [];
const skipped: string[] = [];
let met = 0;

function rounded(value: number): string {
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString('en');
}

function judge(value: number, target: Target): [boolean, string] {
  if ('atLeast' in target) return [value >= target.atLeast, `at least ${rounded(target.atLeast)}`];
  if ('atMost' in target) return [value <= target.atMost, `at most ${rounded(target.atMost)}`];
  return [value === target.exactly, rounded(target.exactly)];
}

function benchNamed(name: string): Bench {
  return {
    figure(label, value, target, unit) {
      const text = `${label}: ${rounded(value)}${unit ? ` ${unit}` : ''}`;
      if (!target) return console.log(`          ${text}`);
      const [isMet, wanted] = judge(value, target);
      console.log(`  ${isMet ? 'met   ' : 'MISSED'}  ${text} (target: ${wanted})`);
      if (isMet) met++;
      else missed.push(`${name}: ${text} (target: ${wanted})`);
    },
    note: (text) => console.log(`          ${text}`),
    skip(what, why) {
      console.log(`  skipped ${what}: ${why}`);
      skipped.push(`${name}: ${what}: ${why}`);
    },
  };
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
  try {
    const module = await import(pathToFileURL(join(import.meta.dirname, name + SUFFIX)).href);
    await module.run(benchNamed(name));
  } catch (error) {
    console.error(error);
    missed.push(`${name}: failed with ${error}`);
  }
}
console.log(`\n${met} met, ${missed.length} missed, ${skipped.length} skipped`);
for (const line of missed) console.log(`  MISSED  ${line}`);
for (const line of skipped) console.log(`  skipped ${line}`);
process.exitCode = missed.length > 0 ? 1 : 0;
