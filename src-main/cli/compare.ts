import type { Project } from '../engine/project/project';
import { type Comparison, compareLevels, runFor } from '../engine/worlds/planning/compare';
import { countersOf } from '../engine/worlds/planning/counters';
import { groundWorld } from '../engine/worlds/planning/ground-world';
import { worldStatus } from '../engine/worlds/planning/inspection/turn-views';
import { PlanningWorld } from '../engine/worlds/planning/planning-world';
import { type OutputOptions, printNote, printResult } from './output';
import { openProject } from './project-input';
import { noAlibi } from './scheduled-run';
import { tableText } from './table';
import { timedJob } from './timed-job';

interface TimedOptions extends OutputOptions {
  seconds: number;
  seed?: number;
  timeLimit?: number;
}

export type TimedRunOptions = TimedOptions & { mode: 'full' | 'adaptive' };
export type CompareOptions = TimedOptions & { seeds: number };

const now = (): number => performance.now();

export function run(path: string, options: TimedRunOptions): void {
  const project = openProject(path);
  if (options.mode === 'adaptive') noteMissingPath(project);
  const job = timedJob(options.timeLimit);
  const world = new PlanningWorld(groundWorld(project, job), { seed: options.seed, job });
  runFor(world, options.seconds, options.mode === 'full' ? project.levels.length : 'adaptive', now);
  const { time, turnCount: turns, anchors, failure } = worldStatus(world);
  const counters = [...countersOf(world)];
  printResult(options, { time, turns, anchors, counters: Object.fromEntries(counters), failure }, () =>
    tableText([
      ['world seconds', time],
      ['turns', turns],
      ...counters.map(([name, count]) => [name, count ?? 'unknown']),
    ]),
  );
  if (world.failure) throw noAlibi(world, world.failure);
}

export function compare(path: string, options: CompareOptions): void {
  const project = openProject(path);
  noteMissingPath(project);
  const job = timedJob(options.timeLimit);
  const { seconds, seeds, seed: firstSeed = project.settings.seed } = options;
  const comparison = compareLevels(groundWorld(project, job), { seconds, seeds, firstSeed, now, job });
  if (comparison.seconds !== seconds)
    printNote(`alibi: note: each run lasts ${comparison.seconds} s, a whole number of the longest turns`);
  printResult(options, comparison, () => comparisonText(comparison));
}

function noteMissingPath({ settings }: Project): void {
  if (settings.observer.path.length > 0) return;
  printNote('alibi: warning: the project has no "observer.path", so an adaptive run stays at level 1');
}

function comparisonText({ counters, modes, speedup, efficiency, error }: Comparison): string {
  const counterRows = counters.map((name, index) => [
    name,
    ...modes.map(({ counters: { [index]: estimate } }) => {
      if (!estimate) return 'unknown ';
      return `${estimate.mean.toFixed(1)}${estimate.margin === null ? '' : ` ± ${estimate.margin.toFixed(1)}`}${estimate.differs ? '*' : ' '}`;
    }),
  ]);
  const table = tableText([
    ['', ...modes.map(({ mode }) => (mode === 'adaptive' ? 'adaptive ' : `level ${mode} `))],
    ...counterRows,
    ['ms a run', ...modes.map(({ milliseconds }) => `${milliseconds.toFixed(1)} `)],
    ['runs left coarse', ...modes.map(({ failures }) => `${failures} `)],
  ]);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const differs = modes.some((mode) => mode.counters.some((estimate) => estimate?.differs));
  return [
    table,
    ...(differs ? ['* differs from the finest level by more than chance explains (95%)'] : []),
    `speed-up ${speedup.toFixed(2)}, efficiency ${percent(efficiency)}, error ${error === null ? 'unknown without "counters"' : percent(error)}`,
  ].join('\n');
}
