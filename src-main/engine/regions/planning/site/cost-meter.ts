import type { LevelSize } from './site-simulation';

/** The first turns of a level are slow while the code warms up, and say little. */
const WARM_UP_TURNS = 4;
const SMOOTHING = 0.02;
/** The cost that is given out follows the average only when they are this far apart, so that it mostly stands still. */
const NOTABLE_SHARE = 0.1;
/** A turn that a garbage collection interrupts counts as at most this many times the usual. */
const OUTLIER = 4;
const GUESSED_MS_PER_ACTION = 2e-5;

/** What the levels of one problem cost. One that has not run yet is estimated from one that has, by their sizes. */
export class CostMeter {
  private readonly turns: number[];
  private readonly averages: number[];
  private readonly msPerTurn: number[];

  constructor(private readonly levels: readonly LevelSize[]) {
    this.turns = levels.map(() => 0);
    this.averages = levels.map(() => 0);
    this.msPerTurn = levels.map(() => 0);
  }

  record(level: number, ms: number): void {
    const samples = ++this.turns[level - 1] - WARM_UP_TURNS;
    if (samples < 1) return;
    const usual = this.averages[level - 1];
    const sample = samples > WARM_UP_TURNS && usual > 0 ? Math.min(ms, usual * OUTLIER) : ms;
    const average = usual + (sample - usual) * Math.max(1 / samples, SMOOTHING);
    this.averages[level - 1] = average;
    if (Math.abs(average - this.msPerTurn[level - 1]) > NOTABLE_SHARE * average) this.msPerTurn[level - 1] = average;
  }

  isMeasured(level: number): boolean {
    return this.turns[level - 1] > WARM_UP_TURNS;
  }

  /** Milliseconds of computing for each world second. */
  costOf(level: number): number {
    const { groundActions, turnSeconds } = this.levels[level - 1];
    if (this.isMeasured(level)) return this.msPerTurn[level - 1] / turnSeconds;
    const known = this.turns.findLastIndex((turns) => turns > WARM_UP_TURNS);
    const perAction =
      known < 0 ? GUESSED_MS_PER_ACTION : this.msPerTurn[known] / (this.levels[known].groundActions + 1);
    return (perAction * (groundActions + 1)) / turnSeconds;
  }
}
