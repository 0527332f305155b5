import type { Job } from '../../base/job';
import { Refusal } from '../../base/refusal';
import type { ProjectSource } from '../../project/source/source';
import { kindOf } from '../../project/source/source';
import type { WorldDefinition } from '../../regions/definition';
import { compareModes, type ModeComparison, type ModeOptions } from './compare-modes';
import { allFailedAlibis, type FailedAlibis } from './failed-alibis';
import type { Trial } from './measuring/trial';
import { untilStopped } from './measuring/until-stopped';
import { type NumericSetting, POPULATION, withNumbers } from './numeric-settings';
import { soundWorld } from './sound-world';

export const MAX_SWEEP_POINTS = 400;

/** A full run is the same whatever these say. */
const ADAPTIVE_ONLY = /^(aggregation|events)\b/;

export interface Axis {
  /** As `aggregation.largest`. */
  setting: string;
  values: number[];
}

export interface Sweep extends FailedAlibis {
  axes: Axis[];
  /** Every combination, with the last axis changing fastest. */
  points: { values: number[]; comparison: ModeComparison }[];
  stopped: boolean;
}

const SIZES: Axis = { setting: 'aggregation.largest', values: [5, 10, 15, 20, 25] };

/** The sweeps behind the two tables of Navarro, Flacher and Corruble (2011). */
export function paperTable(source: ProjectSource, table: 1 | 2): Axis[] {
  if (kindOf(source) !== 'crowd') throw new Refusal('the tables are about aggregates, which only a crowd world has');
  return table === 1 ? [{ setting: POPULATION, values: [100, 300, 500, 1000] }, SIZES] : [SIZES];
}

function numbersText(numbers: NumericSetting[]): string {
  return numbers.map(({ name, value }) => `${name} = ${value}`).join(', ');
}

function combinations(axes: Axis[]): NumericSetting[][] {
  const count = axes.reduce((product, { values }) => product * values.length, 1);
  if (count === 0) throw new Refusal('a sweep needs at least one value');
  if (count > MAX_SWEEP_POINTS) throw new Refusal(`this sweep has ${count} points; the limit is ${MAX_SWEEP_POINTS}`);
  const repeated = axes.find(({ setting }, index) => axes.findIndex((each) => each.setting === setting) < index);
  if (repeated) throw new Refusal(`"${repeated.setting}" is swept twice`);
  return axes.reduce<NumericSetting[][]>(
    (all, { setting, values }) => all.flatMap((before) => values.map((value) => [...before, { name: setting, value }])),
    [[]],
  );
}

/** Compares adaptive against full at each combination of values. A value that the project refuses is told at once. */
export function sweep(source: ProjectSource, axes: Axis[], options: ModeOptions): Sweep {
  const all = combinations(axes);
  const { settings } = soundWorld(source);
  const open = (numbers: NumericSetting[]): WorldDefinition => {
    const changed = withNumbers(source, settings, numbers);
    try {
      return soundWorld(changed);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`with ${numbersText(numbers)}: ${error.message}`) : error;
    }
  };
  for (const { setting, values } of axes) for (const value of values) open([{ name: setting, value }]);
  const fullRunsByKey = new Map<string, Map<number, Trial>>();
  const points = untilStopped(all.length, (index) => {
    const numbers = all[index];
    const report: Job['report'] = ({ label, fraction = 0 }) =>
      options.job.report({ label: `${numbersText(numbers)}: ${label}`, fraction: (index + fraction) / all.length });
    const job = { ...options.job, report };
    const key = numbersText(numbers.filter(({ name }) => !ADAPTIVE_ONLY.test(name)));
    const fullRuns = fullRunsByKey.get(key) ?? new Map<number, Trial>();
    fullRunsByKey.set(key, fullRuns);
    const comparison = compareModes(open(numbers), { ...options, job, fullRuns });
    return { values: numbers.map(({ value }) => value), comparison };
  });
  const comparisons = points.map(({ comparison }) => comparison);
  const stopped = points.length < all.length || comparisons.some((comparison) => comparison.stopped);
  return { axes, points, stopped, ...allFailedAlibis(comparisons) };
}
