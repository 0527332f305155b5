/** `run-one.ts FILE`: runs a benchmark, prints its figures, and sends its parent a `Verdict` on each target. */
import { pathToFileURL } from 'node:url';
import type { Bench, Target } from './bench';

export interface Verdict {
  outcome: 'met' | 'missed' | 'skipped';
  text: string;
}

function rounded(value: number): string {
  return (Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3))).toLocaleString('en');
}

function judge(value: number, target: Target): [boolean, string] {
  if ('atLeast' in target) return [value >= target.atLeast, `at least ${rounded(target.atLeast)}`];
  if ('atMost' in target) return [value <= target.atMost, `at most ${rounded(target.atMost)}`];
  return [value === target.exactly, rounded(target.exactly)];
}

function tell(verdict: Verdict): void {
  const label = verdict.outcome === 'missed' ? 'MISSED' : verdict.outcome;
  console.log(`  ${label.padEnd(8)}${verdict.text}`);
  process.send?.(verdict);
}

const bench: Bench = {
  figure(label, value, target, unit) {
    const text = `${label}: ${rounded(value)}${unit ? ` ${unit}` : ''}`;
    if (!target) return bench.note(text);
    const [isMet, wanted] = judge(value, target);
    tell({ outcome: isMet ? 'met' : 'missed', text: `${text} (target: ${wanted})` });
  },
  note: (text) => console.log(`          ${text}`),
  skip: (what, why) => tell({ outcome: 'skipped', text: `${what}: ${why}` }),
};

await (await import(pathToFileURL(process.argv[2]).href)).run(bench);
