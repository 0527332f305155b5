import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { CLOCKS } from '../../src-main/cli/process/processor-clock';

export const ROOT = resolve(import.meta.dirname, '../..');
/** The built command line. The runner builds it first. */
export const CLI = resolve(ROOT, 'out/cli/alibi.cjs');

export type Target = { atLeast: number } | { atMost: number } | { exactly: number };

/** What a benchmark reports to. Each `NAME.bench.ts` exports `run(bench: Bench)`, which may be async. */
export interface Bench {
  /** Prints a figure, beside its target if it has one. */
  figure(label: string, value: number, target?: Target, unit?: string): void;
  /** Prints a line of detail. */
  note(text: string): void;
  /** Says what was left out, and why. */
  skip(what: string, why: string): void;
}

/** A path under the reference material beside the repository, if it is there. */
export function sharedPath(path: string): string | undefined {
  const full = resolve(ROOT, '../shared', path);
  return existsSync(full) ? full : undefined;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Milliseconds of processor time. */
export function timed(work: () => void): number {
  const start = CLOCKS.processorTime();
  work();
  return CLOCKS.processorTime() - start;
}
