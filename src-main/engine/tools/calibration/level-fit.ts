import { square } from '../../base/maths';
import { timeOfDay } from '../../project/clock';
import { soundProject } from '../../project/loading/load';
import { edited, type ProjectEdit } from '../../project/loading/project-edit';
import type { ProjectSource } from '../../project/source/source';
import type { GroundedProject } from '../../regions/planning/grounded/hierarchy/grounded-project';
import { LevelLife } from '../../regions/planning/grounded/level/level-life';
import { type ActionSample, occurrencesAt, type SampleOptions } from './action-samples';
import { beforeHour, distinctParts, turningHours } from './day-parts';

const ROUNDS = 8;
/** Between these, an action is all but never and all but always chosen. */
const [LEAST_WEIGHT, MOST_WEIGHT] = [0.0001, 100];
/** The most by which one round changes a weight. */
const LONGEST_STRIDE = 8;
/** A longer duration is kept where it takes so much off the misfit. */
const WORTHWHILE = 0.7;
const MOST_EXTRA_TURNS = 3;

export interface WeightEntry {
  when?: string;
  weight: number;
}

/** The weights and durations of a level's actions. Each list of weights ends with an entry that always applies. */
export interface WeightTuning {
  weights: Map<string, WeightEntry[]>;
  durations: Map<string, number>;
}

/**
 * A tuning with its result: for each action and entry, how often it ran at the finest level and at the level itself.
 */
export interface TuningResult {
  tuning: WeightTuning;
  cells: Map<string, { wanted: ActionSample[]; got: ActionSample[] }[]>;
  misfit: number;
}

/** Whether two counts differ by more than a tenth and what chance explains. */
export function isOff(wanted: number, got: number): boolean {
  return Math.abs(wanted - got) > 0.1 * wanted + 2 * Math.sqrt(wanted + got);
}

export function totalsOf({ cells }: TuningResult, action: string): { wanted: number; got: number } {
  const sum = (side: 'wanted' | 'got'): number =>
    (cells.get(action) ?? []).reduce((total, cell) => total + cell[side].length, 0);
  return { wanted: sum('wanted'), got: sum('got') };
}

/**
 * Fits one level to what the finest level did. Round by round it runs the level and scales each weight by how far its
 * count is off. Every round uses the same seeds, so that only the weights differ.
 */
export class LevelFit {
  /** The level as the project has it. */
  readonly given: WeightTuning;
  /** The actions that the finest level has by name, or was seen to do in effect. Nothing is known of the others. */
  readonly actions: string[];

  constructor(
    private readonly source: ProjectSource,
    private readonly ground: GroundedProject,
    private readonly level: number,
    private readonly finest: readonly ActionSample[],
    private readonly sample: SampleOptions,
    private readonly onRound: () => void,
  ) {
    const life = ground.lives[level - 1];
    const seen = new Set(finest.map(({ action }) => action.name));
    this.actions = life.level.level.domain.actions
      .map(({ name }) => name)
      .filter((name) => seen.has(name) || ground.levels[ground.levels.length - 1].declarationOf({ name, terms: [] }));
    const entriesOf = (name: string): WeightEntry[] => {
      const stated = (life.habits.weights.get(name) ?? []).filter(({ when }) => !when || life.canState(when));
      const entries = [
        ...stated.map(({ when, weight }) => ({ when: when?.text, weight })),
        { when: undefined, weight: 1 },
      ];
      return entries.slice(0, entries.findIndex(({ when }) => !when) + 1);
    };
    this.given = {
      weights: new Map(this.actions.map((name) => [name, entriesOf(name)])),
      durations: life.habits.durations,
    };
  }

  fit(): { before: TuningResult; after: TuningResult } {
    const before = this.trial(this.given);
    let best = this.withWeightsFitted(before);
    const parted = this.byDayParts(best);
    if (parted) best = this.withWeightsFitted(this.trial(parted));
    for (const action of this.actions) best = this.withDurationFitted(best, action);
    return { before, after: best };
  }

  /** The changes to alibi.json. What the tuning leaves as it is stays unwritten. */
  settingsOf({ weights, durations }: WeightTuning): ProjectEdit['settings'] {
    const { given } = this;
    const changed = {
      weights: [...weights]
        .filter(([action, entries]) => JSON.stringify(entries) !== JSON.stringify(given.weights.get(action)))
        .map(([action, entries]) => [action, entries.length === 1 ? entries[0].weight : entries] as const),
      durations: [...durations].filter(([action, seconds]) => seconds !== given.durations.get(action)),
    };
    return (['weights', 'durations'] as const).flatMap((key) => {
      const value = {
        ...this.ground.project.settings.levels[this.level - 1][key],
        ...Object.fromEntries(changed[key]),
      };
      return changed[key].length > 0 ? [{ path: ['levels', this.level - 1, key], value }] : [];
    });
  }

  private withWeightsFitted(first: TuningResult): TuningResult {
    let [best, latest] = [first, first];
    for (let round = 0; round < ROUNDS; round++) {
      const { tuning, cells } = latest;
      const weights = new Map<string, WeightEntry[]>();
      for (const [action, entries] of tuning.weights) {
        const counts = cells.get(action) ?? [];
        weights.set(
          action,
          entries.map(({ when, weight }, at) => ({
            when,
            weight: nextWeight(weight, counts[at].wanted.length, counts[at].got.length),
          })),
        );
      }
      if (JSON.stringify([...weights]) === JSON.stringify([...tuning.weights])) break;
      latest = this.trial({ ...tuning, weights });
      if (latest.misfit < best.misfit) best = latest;
    }
    return best;
  }

  /** Gives an action a weight for each part of the day, where one weight cannot serve them all. */
  private byDayParts({ tuning, cells }: TuningResult): WeightTuning | undefined {
    const { project } = this.ground;
    const hours = turningHours(project);
    const between = (occurrences: ActionSample[], from: number, to: number): number =>
      occurrences.map(({ time }) => timeOfDay(time, project.settings.clock)).filter((hour) => hour >= from && hour < to)
        .length;
    const weights = new Map(tuning.weights);
    for (const [action, entries] of tuning.weights) {
      const parted = entries.flatMap(({ when, weight }, at) => {
        const { wanted = [], got = [] } = cells.get(action)?.[at] ?? {};
        const parts = hours.slice(1).map((to, index) => {
          const from = hours[index];
          return { from, to, wanted: between(wanted, from, to), got: between(got, from, to) };
        });
        const distinct = weight === 0 ? [{ to: 24 }] : distinctParts(parts);
        return distinct.map(({ to }) => ({ when: beforeHour(when, to), weight }));
      });
      weights.set(action, parted);
    }
    const isParted = [...weights].some(([action, { length }]) => length !== tuning.weights.get(action)?.length);
    return isParted ? { ...tuning, weights } : undefined;
  }

  /** An action that goals call for heeds no weight. If it runs too often, it may be that it takes longer. */
  private withDurationFitted(first: TuningResult, action: string): TuningResult {
    const { turnSeconds } = this.ground.project.levels[this.level - 1];
    let best = first;
    for (let extra = 0; extra < MOST_EXTRA_TURNS; extra++) {
      const { wanted, got } = totalsOf(best, action);
      if (got < wanted || !isOff(wanted, got)) break;
      const turns = Math.ceil((best.tuning.durations.get(action) ?? turnSeconds) / turnSeconds) + 1;
      const durations = new Map(best.tuning.durations).set(action, turns * turnSeconds);
      const longer = this.trial({ ...best.tuning, durations });
      if (longer.misfit > WORTHWHILE * best.misfit) break;
      best = longer;
    }
    return best;
  }

  /** Runs the project as it would be stored. Weights and durations leave the grounding as it is. */
  private trial(tuning: WeightTuning): TuningResult {
    this.onRound();
    const { level, ground } = this;
    const project = soundProject(edited(this.source, { files: [], settings: this.settingsOf(tuning) }));
    const life = new LevelLife(ground.levels[level - 1], project);
    const tuned = { ...ground, project, lives: ground.lives.with(level - 1, life) };
    const cells: TuningResult['cells'] = new Map();
    for (const [action, entries] of tuning.weights)
      cells.set(
        action,
        entries.map(() => ({ wanted: [], got: [] })),
      );
    const sort = (occurrences: readonly ActionSample[], side: 'wanted' | 'got'): void => {
      for (const occurrence of occurrences) {
        const { action, state } = occurrence;
        const when = life.habits.weights.get(action.name)?.[life.weightEntryOf(action, state)]?.when?.text;
        const entry = tuning.weights.get(action.name)?.findIndex((each) => each.when === when) ?? -1;
        cells.get(action.name)?.at(entry)?.[side].push(occurrence);
      }
    };
    sort(this.finest, 'wanted');
    sort(occurrencesAt(tuned, level, this.sample), 'got');
    const misfit = [...cells.values()]
      .flat()
      .reduce((sum, { wanted, got }) => sum + square(wanted.length - got.length) / (wanted.length + got.length + 1), 0);
    return { tuning, cells, misfit };
  }
}

/** A weight stays where the difference is well within chance, and one of 0 unless the action is sorely missed. */
function nextWeight(weight: number, wanted: number, got: number): number {
  if (Math.abs(wanted - got) <= Math.sqrt(wanted + got) / 2) return weight;
  if (weight === 0) return got < wanted / 2 && isOff(wanted, got) ? 0.1 : 0;
  // An agent does one thing in a turn, so a count grows more slowly than its weight.
  const ratio = (wanted + 0.5) / (got + 0.5);
  const factor = Math.min(Math.max(ratio * Math.sqrt(ratio), 1 / LONGEST_STRIDE), LONGEST_STRIDE);
  return Number(Math.min(Math.max(weight * factor, LEAST_WEIGHT), MOST_WEIGHT).toPrecision(2));
}
