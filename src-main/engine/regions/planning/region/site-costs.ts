import { roundedTime } from '../../../project/clock';
import type { CostMeter } from '../site/cost-meter';
import type { SiteSimulation } from '../site/site-simulation';

/** The cost of a site with a focus is averaged over about so many of its turns. */
const FOCUS_TURNS = 16;

/** Times the work on one site, wherever it is done, and charges it to the turns when they have run. */
export class SiteCosts {
  /** The world seconds that ran at the finest level, and the milliseconds that they took. */
  readonly seen = { seconds: 0, milliseconds: 0 };
  private unchargedMilliseconds = 0;
  /** The milliseconds of the dearest look at the turn under way. */
  private lookMilliseconds = 0;
  private chargedUntil: number;
  private focused = { turns: 0, cost: 0 };

  constructor(
    private readonly simulation: SiteSimulation,
    /** The sites of one problem share it. */
    readonly meter: CostMeter,
    private readonly now: (() => number) | undefined,
  ) {
    this.chargedUntil = simulation.history.time;
  }

  /** Milliseconds of computing for each world second. That of level 1 includes the focus, while there is one. */
  costOf(level: number): number {
    const isFocused = level === 1 && this.simulation.focus?.isOn && this.focused.turns > 0;
    return isFocused ? this.focused.cost : this.meter.costOf(level);
  }

  timed<Result>(work: () => Result): Result {
    const { now } = this;
    if (!now) return work();
    const started = now();
    const result = work();
    this.unchargedMilliseconds += now() - started;
    return result;
  }

  /** Times a look at the turn under way. Only the first of several looks chooses the turn, so only the dearest counts. */
  timedLook<Result>(look: () => Result): Result {
    const before = this.unchargedMilliseconds;
    const result = this.timed(look);
    this.lookMilliseconds = Math.max(this.lookMilliseconds, this.unchargedMilliseconds - before);
    this.unchargedMilliseconds = before;
    return result;
  }

  /** Charges the work so far to the time that has run since the last call. An edited turn is not a typical one. */
  charge(isTypical: boolean): void {
    const { simulation, seen, focused } = this;
    const { level, history, turnSeconds } = simulation;
    const seconds = roundedTime(history.time - this.chargedUntil);
    const milliseconds = this.unchargedMilliseconds + this.lookMilliseconds;
    this.chargedUntil = history.time;
    this.unchargedMilliseconds = this.lookMilliseconds = 0;
    if (level === simulation.project.levels.length) {
      seen.seconds += seconds;
      seen.milliseconds += milliseconds;
    }
    if (!this.now || !isTypical || seconds <= 0) return;
    if (level === 1 && simulation.focus?.isOn)
      focused.cost += (milliseconds / seconds - focused.cost) / Math.min(++focused.turns, FOCUS_TURNS);
    else this.meter.record(level, milliseconds / Math.max(seconds / turnSeconds, 1));
  }
}
