import { withCommas } from '../base/count-text';
import { UNWATCHED } from '../base/job';
import { finish, type Paced } from '../base/paced';
import type { Search, SearchStatus } from './algorithms/search';
import type { Limit, SearchLimits, SearchStatistics } from './space/request';

export const DEFAULT_MAX_BYTES = 2 * 2 ** 30;
/** The work that takes about a millisecond. */
const WORK_PER_SLICE = 200_000;
const STEPS_PER_SLICE = 4096;

/** A search that may run beside others. */
export interface PortfolioEntry {
  create(): Search;
  /** Its share of the work, relative to the others' shares. */
  share: number;
  /** The work that the others do before it starts. */
  delay: number;
}

export type RaceResult = { statistics: SearchStatistics; wasCut: boolean; reachedDepthLimit: boolean } & (
  | { status: 'solved'; plan: number[] }
  | { status: 'exhausted' }
  | { status: 'limit'; limit: Limit }
);

interface Runner {
  entry: PortfolioEntry;
  search: Search | undefined;
}

/** Runs searches in turns, by their count of work, until one ends. When memory runs out, the largest gives up. */
export function race(entries: readonly PortfolioEntry[], limits: SearchLimits): RaceResult {
  return finish(racing(entries, limits));
}

/** Works like `race`, but can be paused about every millisecond. */
export function* racing(entries: readonly PortfolioEntry[], limits: SearchLimits): Paced<RaceResult> {
  const { job = UNWATCHED, maxBytes = DEFAULT_MAX_BYTES, maxStates = Number.POSITIVE_INFINITY } = limits;
  const runners = entries.map((entry): Runner => ({ entry, search: undefined }));
  const retired: SearchStatistics = { expanded: 0, generated: 0, states: 0 };
  const tally = (): SearchStatistics => runners.reduce((sum, { search }) => added(sum, search), retired);
  for (;;) {
    const runner = runners.reduce((first, other) => (lateness(other) < lateness(first) ? other : first));
    runner.search ??= runner.entry.create();
    const { search } = runner;
    const { work } = search;
    const status = runSlice(search, maxStates);
    limits.onWork?.((search.work - work) / WORK_PER_SLICE);
    const result = { statistics: tally(), wasCut: search.wasCut, reachedDepthLimit: search.reachedDepthLimit };
    if (status === 'solved') return { status, plan: search.plan(), ...result };
    if (status === 'exhausted') return { status, ...result };
    job.report({ label: `Searching: ${withCommas(result.statistics.states)} states` });
    if (job.shouldStop()) return { status: 'limit', limit: 'stopped', ...result };
    yield;
    const isFull = runners.reduce((sum, other) => sum + bytesOf(other), 0) > maxBytes;
    if (!isFull && search.registry.size <= maxStates) continue;
    if (runners.length === 1) return { status: 'limit', limit: isFull ? 'memory' : 'states', ...result };
    const loser = isFull ? runners.reduce((most, other) => (bytesOf(other) > bytesOf(most) ? other : most)) : runner;
    Object.assign(retired, added(retired, loser.search));
    runners.splice(runners.indexOf(loser), 1);
  }
}

function runSlice(search: Search, maxStates: number): SearchStatus {
  const end = search.work + WORK_PER_SLICE;
  let status = search.step();
  for (let steps = 1; status === 'running' && steps < STEPS_PER_SLICE; steps++) {
    if (search.work >= end || search.registry.size > maxStates) break;
    status = search.step();
  }
  return status;
}

function lateness({ entry, search }: Runner): number {
  return entry.delay + (search?.work ?? 0) / entry.share;
}

function bytesOf({ search }: Runner): number {
  return search?.bytes ?? 0;
}

function added(sum: SearchStatistics, search: Search | undefined): SearchStatistics {
  if (!search) return sum;
  return {
    expanded: sum.expanded + search.expanded,
    generated: sum.generated + search.generated,
    states: sum.states + search.registry.size,
  };
}
