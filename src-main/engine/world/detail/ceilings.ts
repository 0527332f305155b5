import type { AwakeDetails } from './awake-details';
import { Budgeting, contends } from './budgeting';
import type { Choice } from './choice';
import { FocusLimits } from './focus-limits';
import { MapReach } from './map-reach';
import type { RegionDetail } from './region-detail';
import type { SavedChoices } from './saved-detail';

/** After so many steps that outdate the work on its alibis, a region pauses until they are found. */
const MOST_SETBACKS = 2;

/** Decides which regions run coarser than they are called for. That rests on measured time, so it keeps a record. */
export class Ceilings {
  readonly budgeting: Budgeting;
  private readonly focusLimits: FocusLimits;
  private readonly mapReach = new MapReach();
  private made: Choice[] = [];
  private reviews = 0;
  private replayed = 0;

  constructor(
    private readonly details: readonly RegionDetail[],
    private readonly awake: AwakeDetails,
    /** Milliseconds of computing for each world second. */
    public budget: number | undefined,
    /** A level then rises only once its alibis have been prepared. */
    private readonly waitsForAlibis: boolean,
    /** The choices of an earlier run, to follow in place of measured costs. */
    private readonly recorded?: readonly Choice[],
  ) {
    this.budgeting = new Budgeting(details);
    this.focusLimits = new FocusLimits(details);
  }

  get choices(): readonly Choice[] {
    return this.made;
  }

  /** The share of the observer's range within which the maps of a planning world have bodies. */
  get reach(): number {
    return this.mapReach.value;
  }

  /**
   * Sets the `ceiling` and the `focusLimit` of each region, and the `reach`. `mapCost` is what the maps take of the budget,
   * if there are any. They come first, since a body in view is missed sooner than a site's level.
   */
  review(time: number, mapCost?: number): void {
    if (this.recorded) this.replay(this.recorded, time);
    else {
      if (mapCost !== undefined) this.limitReach(this.mapReach.next(mapCost, this.spareForMaps, time), time);
      const granted = this.budgeting.grant(this.budget, time, this.awake.list, mapCost);
      for (const detail of this.awake.list) {
        const level = this.whenReady(detail, granted?.get(detail) ?? detail.wanted);
        const isHeldUp = this.waitsForAlibis && detail.levelSwitch.isHeldUp === true;
        const isPaused = isHeldUp || (detail.awaited?.setbacks ?? 0) >= MOST_SETBACKS;
        const focusLimit = this.focusLimits.limitOf(detail, this.budget, mapCost);
        this.hold(detail, level < detail.wanted ? level : undefined, focusLimit, isPaused, time);
      }
    }
    this.reviews++;
  }

  save(): SavedChoices {
    const { budget, reviews, made } = this;
    return {
      budget: Number.isFinite(budget) ? budget : undefined,
      reviews,
      choices: [...made],
      ...(this.reach < 1 && { reach: this.reach }),
    };
  }

  restore({ budget, reviews, choices, reach = 1 }: SavedChoices): void {
    this.mapReach.value = reach;
    this.budget = budget;
    this.reviews = reviews;
    this.made = [...choices];
  }

  private replay(recorded: readonly Choice[], time: number): void {
    for (; this.replayed < recorded.length && recorded[this.replayed].review <= this.reviews; this.replayed++) {
      const { site, ceiling, focusLimit, paused = false, reach, review } = recorded[this.replayed];
      if (reach !== undefined && review === this.reviews) this.limitReach(reach, time);
      const detail = this.details.find(({ region }) => region.name === site);
      if (detail && review === this.reviews) this.hold(detail, ceiling, focusLimit, paused, time);
    }
  }

  /** What is left of the budget with every site as coarse as the budget can make it. */
  private get spareForMaps(): number | undefined {
    const least = (detail: RegionDetail): number => detail.levelSwitch.costOf(contends(detail) ? 1 : detail.wanted);
    return this.budget && this.details.reduce((left, detail) => left - least(detail), this.budget);
  }

  private limitReach(reach: number, time: number): void {
    if (reach !== this.reach) this.made.push({ review: this.reviews, time, site: '', reach });
    this.mapReach.value = reach;
  }

  private hold(
    detail: RegionDetail,
    ceiling: number | undefined,
    focusLimit: number | undefined,
    isPaused: boolean,
    time: number,
  ): void {
    if (detail.ceiling === ceiling && detail.focusLimit === focusLimit && detail.isPaused === isPaused) return;
    this.awake.add(detail);
    detail.ceiling = ceiling;
    detail.focusLimit = focusLimit;
    detail.isPaused = isPaused;
    this.made.push({
      review: this.reviews,
      time,
      site: detail.region.name,
      ceiling,
      ...(focusLimit !== undefined && { focusLimit }),
      ...(isPaused && { paused: true }),
    });
  }

  /** Gives `level` if its alibis need no more search, and otherwise the level that runs. */
  private whenReady(detail: RegionDetail, level: number): number {
    const { levelSwitch, awaited } = detail;
    detail.awaited = undefined;
    if (!this.waitsForAlibis || level <= detail.level || !levelSwitch.mayRetry) return level;
    if (levelSwitch.prepare(level, () => true)) return level;
    const { setbacks = 0, preparedAtStep } = awaited ?? {};
    const isSetBack = preparedAtStep !== undefined && preparedAtStep < levelSwitch.stepCount;
    detail.awaited = isSetBack ? { level, setbacks: setbacks + 1 } : { level, setbacks, preparedAtStep };
    return detail.level;
  }
}
