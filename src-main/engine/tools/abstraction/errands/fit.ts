import { countText } from '../../../base/count-text';
import { type Job, LimitError } from '../../../base/job';
import { square } from '../../../base/maths';
import { meanOf } from '../../../base/statistics';
import { roundedTime } from '../../../project/clock';
import type { Project } from '../../../project/project';
import type { Errands } from '../../../project/settings/schema';
import { findMeans } from '../../../regions/planning/lifted/errands/trip-analysis';
import { needsOf } from '../../../regions/planning/lifted/model/access';
import type { TableLayout } from '../../../regions/planning/lifted/model/layout';
import { type LiftedModel, modelOf } from '../../../regions/planning/lifted/model/model';
import type { LiftedSchema } from '../../../regions/planning/lifted/model/schema';
import { type RunSample, sample } from './sample';

/** The problems of a project's sites on which it is fitted. */
const MOST_PROBLEMS = 4;
/** A run lasts this many days or, in a world without a clock, turns. */
const [DAYS, TURNS_WITHOUT_A_CLOCK] = [2, 2000];
/** One measurement takes runs until they have this many actions, within these bounds. */
const [ACTIONS_PER_MEASUREMENT, FEWEST_RUNS, MOST_RUNS] = [1_000_000, 3, 100];
/** The shares of each action's meetings that the meeting places are to cover, tried from the cheapest on. */
const COVERAGES = [0, 0.5, 0.75, 0.9, 1];
const ROUNDS = 3;
/** A rate further from 1 than this factor would move deeds to other hours and places, so more meeting places are tried. */
const MOST_RATE = 2.5;
/** A count is off where it differs by this share, and by this many standard errors. */
const [SHARE_OFF, ERRORS_OFF] = [0.03, 2];
/** A count that no rate mends may stay off by this share beyond chance, if also by less than this much of one run's spread. */
const [TOLERATED_SHARE, TOLERATED_DEVIATIONS] = [0.1, 0.5];
/** A later fit, which is the dearer, replaces an earlier one only if its worst count is nearer by this share. */
const CLEAR_GAIN = 0.01;
/** Seeds that no designer is likely to use, so that a level is not judged on the runs that it was fitted to. */
const FIRST_SEED = 7_000_001;

export interface FitOptions {
  job: Job;
  /** Milliseconds from any origin. */
  clock(): number;
  seconds: number;
}

export interface FittedErrands {
  errands: Errands;
  turnSeconds: number;
  description: string;
}

/** For each action, the mean and the deviation of its count in a run, and the square of that mean's standard error. */
type Counts = Map<string, { mean: number; deviation: number; variance: number }>;

/**
 * Finds the moves that can be joined into trips, and fits meeting places and rates to runs of the finest level. If it
 * is stopped or its time is up, it returns the best fit so far. `reason` says why a project can have no errand level.
 */
export function fitErrands(project: Project, options: FitOptions): FittedErrands | { reason: string } {
  const sites = [...new Set(project.geography.sites.map((site) => site.project))];
  const models = sites.slice(0, MOST_PROBLEMS).map((site) => modelOf(site));
  const found = models.map(findMeans);
  const moves = [...new Set(found.flatMap(({ means }) => means.map(({ action }) => action.name)))];
  if (moves.length === 0) {
    const objections = new Set(
      found.flatMap((each) => Array.from(each.objections, ([{ action }, why]) => `"${action.name}": ${why}`)),
    );
    return {
      reason:
        objections.size > 0
          ? `No move can be joined into trips. ${[...objections].join('; ')}.`
          : 'No action moves its agent from one place to another, so there are no trips to take whole.',
    };
  }
  const fitter = new Fitter(models, moves, options);
  try {
    fitter.fit();
  } catch (error) {
    if (!(error instanceof LimitError && error.limit === 'stopped')) throw error;
  }
  return { errands: fitter.best, turnSeconds: errandTurnSeconds(models[0]), description: describe(fitter.best) };
}

/** A quarter of an hour of the world's day, which is long enough for an errand or two. */
function errandTurnSeconds({ project, level }: LiftedModel): number {
  const day = project.settings.clock?.daySeconds;
  const turns = day ? Math.max(5, Math.round(day / 96 / level.turnSeconds)) : 20;
  return roundedTime(turns * level.turnSeconds);
}

function describe({ moves, meetingPlaces, rates }: Errands): string {
  const quoted = (names: string[]): string => names.map((name) => `"${name}"`).join(', ');
  const fitted = Object.keys(rates);
  return [
    `Takes each trip by ${quoted(moves)} as one event, and keeps all other actions.`,
    meetingPlaces.length > 0 && `Trips stop at ${countText(meetingPlaces.length, 'meeting place')}.`,
    fitted.length > 0 && `The rates of ${quoted(fitted)} are fitted to runs of the finest level.`,
  ]
    .filter(Boolean)
    .join(' ');
}

class Fitter {
  best: Errands;
  private bestMiss = Number.POSITIVE_INFINITY;
  private readonly started: number;
  /** The number of turns in a run of each model. */
  private readonly spans: number[] = [];
  private runs = FEWEST_RUNS;
  private nextSeed = FIRST_SEED;

  constructor(
    private readonly models: readonly LiftedModel[],
    private readonly moves: string[],
    private readonly options: FitOptions,
  ) {
    this.best = { moves, meetingPlaces: [], rates: {} };
    this.started = options.clock();
  }

  /** The share of the time that has passed. */
  private get spent(): number {
    return (this.options.clock() - this.started) / 1000 / this.options.seconds;
  }

  fit(): void {
    const finest = this.sampleFinest();
    const wanted = countsOf(finest);
    const total = (key: 'runs' | 'chosen', action: string): number =>
      finest.reduce((sum, each) => sum + (each[key].get(action) ?? 0), 0);
    const schemas = this.models.flatMap((model) => model.schemas);
    // Trips hide meetings and tracks, and nothing else. A weight has a say only in what agents choose freely.
    const isHit = (action: string, test: (schema: LiftedSchema) => boolean): boolean =>
      !this.moves.includes(action) &&
      total('chosen', action) > total('runs', action) / 2 &&
      schemas.some((schema) => schema.action.name === action && test(schema));
    const meetings = [...wanted.keys()].filter((action) => isHit(action, ({ isSocial }) => isSocial));
    const tunable = [...wanted.keys()].filter((action) =>
      isHit(action, (schema) => schema.isSocial || this.readsTraces(schema)),
    );
    let tried = -1;
    for (const coverage of COVERAGES) {
      const meetingPlaces = placesCovering(finest, coverage);
      if (meetingPlaces.length === tried) continue;
      tried = meetingPlaces.length;
      // While there are more places to meet at, a meeting that needs a large rate calls for those.
      const bounded = tried < placesCovering(finest, 1).length ? meetings : [];
      if (this.fitRates(meetingPlaces, wanted, tunable, bounded) || this.spent > 1) return;
    }
  }

  private readsTraces({ precondition, actor }: LiftedSchema): boolean {
    const moves = this.models.flatMap(({ schemas }) =>
      schemas.filter(({ action }) => this.moves.includes(action.name)),
    );
    const isTrace = (layout: TableLayout): boolean =>
      moves.some(({ effects }) => effects.some((part) => part.layout === layout));
    return needsOf(precondition).some(({ layout, terms }) => isTrace(layout) && !terms.includes(actor));
  }

  /** Fits the rates, and returns whether the level came out fair with rates near 1. */
  private fitRates(
    meetingPlaces: string[],
    wanted: Counts,
    tunable: readonly string[],
    bounded: readonly string[],
  ): boolean {
    let rates: Errands['rates'] = {};
    for (let round = 0; round < ROUNDS && this.spent < 1; round++) {
      const errands = { moves: this.moves, meetingPlaces, rates };
      const counts = countsOf(
        this.measure(errands, `Fitting errands with ${countText(meetingPlaces.length, 'meeting place')}`),
      );
      const off = [...wanted.keys()].filter((action) => missOf(wanted, counts, action) > 0);
      const miss = Math.max(0, ...off.map((action) => missOf(wanted, counts, action)));
      if (miss < this.bestMiss - CLEAR_GAIN) [this.best, this.bestMiss] = [errands, miss];
      const toTune = off.filter((action) => tunable.includes(action));
      if (toTune.length === 0 || round === ROUNDS - 1) {
        const isGood = off.every((action) => isTolerated(wanted, counts, action));
        if (isGood) this.best = errands;
        return isGood;
      }
      const tuned = toTune.map((action): [string, number] => {
        const factor = (wanted.get(action)?.mean ?? 0) / (counts.get(action)?.mean ?? 0);
        const rate = (Object.hasOwn(rates, action) ? rates[action] : 1) * Math.min(3, Math.max(1 / 3, factor));
        return [action, Number(rate.toPrecision(3))];
      });
      rates = Object.fromEntries([...Object.entries(rates), ...tuned]);
      if (tuned.some(([action, rate]) => bounded.includes(action) && Math.max(rate, 1 / rate) > MOST_RATE)) break;
    }
    return false;
  }

  /** The first runs also settle how long a run is and how many make a measurement. */
  private sampleFinest(): RunSample[] {
    const { models, options } = this;
    options.job.report({ label: 'Running the finest level', fraction: 0 });
    const first = models.map((model, at) => {
      const day = model.project.settings.clock?.daySeconds;
      const turns = day ? model.turnAt(DAYS * day) : TURNS_WITHOUT_A_CLOCK;
      return sample(
        model,
        undefined,
        this.nextSeed++,
        turns,
        options.job,
        () => this.spent > (0.06 * (at + 1)) / models.length,
      );
    });
    this.spans.push(...first.map(({ turns }) => turns));
    const actions = first.reduce((sum, { runs }) => sum + [...runs.values()].reduce((all, count) => all + count, 0), 0);
    this.runs = Math.max(FEWEST_RUNS, Math.min(MOST_RUNS, Math.round(ACTIONS_PER_MEASUREMENT / Math.max(1, actions))));
    return [0, 1].flatMap(() => this.measure(undefined, 'Running the finest level'));
  }

  /** Each sample adds up one run of each model. It takes fewer where they would use more than their share of the time. */
  private measure(errands: Errands | undefined, label: string): RunSample[] {
    const { models, options, spent } = this;
    const samples: RunSample[] = [];
    while (samples.length < this.runs && (samples.length < 2 || this.spent < spent + 0.1)) {
      options.job.report({ label, fraction: Math.min(1, this.spent) });
      samples.push(
        joined(models.map((model, at) => sample(model, errands, this.nextSeed++, this.spans[at], options.job))),
      );
    }
    return samples;
  }
}

function addInto(sums: Map<string, number>, counts: ReadonlyMap<string, number>): Map<string, number> {
  for (const [key, count] of counts) sums.set(key, (sums.get(key) ?? 0) + count);
  return sums;
}

function joined(samples: readonly RunSample[]): RunSample {
  const sum: RunSample = { turns: 0, runs: new Map(), chosen: new Map(), places: new Map() };
  for (const { turns, runs, chosen, places } of samples) {
    sum.turns += turns;
    addInto(sum.runs, runs);
    addInto(sum.chosen, chosen);
    for (const [action, counts] of places) sum.places.set(action, addInto(sum.places.get(action) ?? new Map(), counts));
  }
  return sum;
}

function countsOf(samples: readonly RunSample[]): Counts {
  const counts: Counts = new Map();
  for (const action of samples[0].runs.keys()) {
    const values = samples.map(({ runs }) => runs.get(action) ?? 0);
    const mean = meanOf(values);
    const squares = values.reduce((sum, value) => sum + square(value - mean), 0);
    const spread = squares / Math.max(1, values.length - 1);
    counts.set(action, { mean, deviation: Math.sqrt(spread), variance: spread / values.length });
  }
  return counts;
}

/** By how much of its finest count an action is off beyond chance; 0 where it is not off. */
function missOf(wanted: Counts, counts: Counts, action: string): number {
  const [ours, theirs] = [counts.get(action), wanted.get(action)];
  if (!ours || !theirs) return 0;
  const gap = Math.abs(ours.mean - theirs.mean);
  const beyondChance = gap - ERRORS_OFF * Math.sqrt(ours.variance + theirs.variance);
  return gap > SHARE_OFF * theirs.mean && beyondChance > 0 ? beyondChance / Math.max(theirs.mean, ours.mean) : 0;
}

function isTolerated(wanted: Counts, counts: Counts, action: string): boolean {
  const { mean = 0, deviation = 0 } = wanted.get(action) ?? {};
  const miss = missOf(wanted, counts, action);
  const gap = Math.abs((counts.get(action)?.mean ?? 0) - mean);
  return miss < SHARE_OFF || (miss < TOLERATED_SHARE && gap < TOLERATED_DEVIATIONS * deviation);
}

/** The fewest places that saw a share of each action's meetings, in the order of their names. */
function placesCovering(samples: readonly RunSample[], share: number): string[] {
  const chosen = new Set<string>();
  for (const counts of joined(samples).places.values()) {
    let left = share * [...counts.values()].reduce((sum, count) => sum + count, 0);
    for (const [place, count] of [...counts].sort((first, second) => second[1] - first[1])) {
      if (left > 0) chosen.add(place);
      left -= count;
    }
  }
  return [...chosen].sort();
}
