import type { Job } from '../../base/job';
import { Refusal } from '../../base/refusal';
import type { ProjectSource } from '../../project/source/source';
import { kindOf } from '../../project/source/source';
import { type AggregationSettings, AVERAGES, OPERATORS } from '../../regions/crowd/model/aggregation-schema';
import { compareModes, type ModeComparison, type ModeOptions } from '../compare/compare-modes';
import type { Trial } from '../compare/measuring/trial';
import { untilStopped } from '../compare/measuring/until-stopped';
import { withSettings } from '../compare/numeric-settings';
import { soundWorld } from '../compare/sound-world';

export type Operators = AggregationSettings['operators'];

const CHOICES = { position: AVERAGES, speed: AVERAGES, resources: OPERATORS, needs: OPERATORS };
const CHANGES = Object.entries(CHOICES).flatMap(([key, names]) => names.map((name) => ({ [key]: name })));
const PASSES = 2;

export interface OperatorSearch {
  current: Operators;
  /** The current ones, unless others did better both in the search and on fresh seeds. */
  best: Operators;
  /** Lowest error first. */
  tried: { operators: Operators; error: number }[];
  noise: number | null;
  /** The errors on fresh seeds, where the search had a winner other than the current operators. */
  check?: { current: number; winner: number };
  stopped: boolean;
}

/** Changes one class's operator at a time, and keeps each change that lowers the error. */
export function searchOperators(source: ProjectSource, options: ModeOptions): OperatorSearch {
  if (kindOf(source) !== 'crowd') throw new Refusal('only a crowd world has aggregates, and operators for them');
  const { aggregation, seed } = soundWorld(source).settings as { aggregation: AggregationSettings; seed: number };
  const { operators: current } = aggregation;
  const { firstSeed = seed, seeds } = options;
  const fullRuns = new Map<number, Trial>();
  const steps = PASSES * CHANGES.length + 2;
  const compare = (operators: Operators, from: number, step: number): ModeComparison & { error: number } => {
    const label = `Trying ${Object.values(operators).join(', ')}`;
    const job: Job = { ...options.job, report: () => options.job.report({ label, fraction: step / steps }) };
    const changed = withSettings(source, [{ path: ['aggregation', 'operators'], value: operators }]);
    const comparison = compareModes(soundWorld(changed), {
      ...options,
      job,
      firstSeed: from,
      fullRuns,
      isUntimed: true,
    });
    const { error } = comparison;
    if (error === null) throw new Refusal('nobody used a station or an exit in these runs, so make them longer');
    return { ...comparison, error };
  };
  const first = compare(current, firstSeed, 0);
  const tried = new Map([[JSON.stringify(current), { operators: current, error: first.error }]]);
  const ranking = (): OperatorSearch['tried'] => [...tried.values()].sort((one, other) => one.error - other.error);
  let check: OperatorSearch['check'];
  const ended = untilStopped(steps, (step) => {
    const winner = ranking()[0].operators;
    if (step === steps - 1 && winner !== current) {
      const [before, after] = [current, winner].map((operators) => compare(operators, firstSeed + seeds, step));
      if (!after.stopped) check = { current: before.error, winner: after.error };
      return !after.stopped;
    }
    const operators = { ...winner, ...CHANGES[(step - 1) % CHANGES.length] };
    if (step === 0 || step === steps - 1 || tried.has(JSON.stringify(operators))) return true;
    const { error, stopped } = compare(operators, firstSeed, step);
    if (!stopped) tried.set(JSON.stringify(operators), { operators, error });
    return !stopped;
  });
  const best = check && check.winner < check.current ? ranking()[0].operators : current;
  const stopped = ended.length < steps || ended.includes(false);
  return { current, best, tried: ranking(), noise: first.noise, check, stopped };
}
