import { allocate, noticeOf, type Offer } from '../../lod/budget';
import type { SiteRun } from './site-run';

/** A rise must fit the budget with this to spare, and be this much better, so that noise does not flip levels. */
const RELUCTANCE = 1.15;

/** After so many turns that outdate the work on its alibis, a site pauses until they are found. */
const MOST_SETBACKS = 2;

/** A decision that rested on measured time. With these, the same calls give the same run on any machine. */
export interface Choice {
  /** How many reviews of the levels came before it. */
  review: number;
  time: number;
  site: string;
  /** The level that the site is held at from then on. Absent once it is free again. */
  ceiling?: number;
  /** It takes no turns meanwhile. */
  paused?: true;
}

/** Decides which sites run coarser than they are called for, and keeps the record. */
export class LevelChoice {
  readonly choices: Choice[] = [];
  reviews = 0;
  private replayed = 0;

  constructor(
    private readonly sites: readonly SiteRun[],
    /** Milliseconds of computing for each world second. */
    public budget: number | undefined,
    private readonly waitsForAlibis: boolean,
    private readonly recorded?: readonly Choice[],
  ) {}

  /** Sets each site's `ceiling`. */
  review(time: number): void {
    if (this.recorded) this.replay(this.recorded, time);
    else {
      const granted = this.withinBudget();
      for (const site of this.sites) {
        const level = this.whenReady(site, granted?.get(site) ?? site.wanted);
        const isPaused = (site.awaited?.setbacks ?? 0) >= MOST_SETBACKS;
        this.hold(site, level < site.wanted ? level : undefined, isPaused, time);
      }
    }
    this.reviews++;
  }

  private replay(recorded: readonly Choice[], time: number): void {
    for (; this.replayed < recorded.length && recorded[this.replayed].review <= this.reviews; this.replayed++) {
      const { site: name, ceiling, paused = false, review } = recorded[this.replayed];
      const site = this.sites.find((each) => each.name === name);
      if (site && review === this.reviews) this.hold(site, ceiling, paused, time);
    }
  }

  private hold(site: SiteRun, ceiling: number | undefined, isPaused: boolean, time: number): void {
    if (site.ceiling === ceiling && site.isPaused === isPaused) return;
    Object.assign(site, { ceiling, isPaused });
    this.choices.push({ review: this.reviews, time, site: site.name, ceiling, ...(isPaused && { paused: true }) });
  }

  /** `level` if its alibis need no more search, and otherwise the level that runs. */
  private whenReady(site: SiteRun, level: number): number {
    const { world, awaited } = site;
    site.awaited = undefined;
    if (!this.waitsForAlibis || level <= world.level) return level;
    if (world.history.turnCount < world.drift.retryAtTurn) return level;
    if (world.prepare(level, () => true)) return level;
    const { setbacks = 0, preparedAtTurn } = awaited ?? {};
    const isSetBack = preparedAtTurn !== undefined && preparedAtTurn < world.history.turnCount;
    site.awaited = isSetBack ? { level, setbacks: setbacks + 1 } : { level, setbacks, preparedAtTurn };
    return world.level;
  }

  /** Nothing where all sites can have what they are called for. */
  private withinBudget(): Map<SiteRun, number> | undefined {
    const { budget, sites } = this;
    if (budget === undefined) return undefined;
    const contenders = sites.filter(({ world, wanted }) => wanted > 1 && world.pinnedLevel === undefined);
    const costOf = (some: readonly SiteRun[]): number => some.reduce((sum, site) => sum + charge(site, site.wanted), 0);
    const total = contenders.length > 0 ? costOf(sites) : 0;
    if (total <= budget) return undefined;
    const picks = allocate(contenders.map(offersOf), budget - (total - costOf(contenders)));
    return new Map(contenders.map((site, index) => [site, picks[index] + 1]));
  }
}

function charge({ meter, world }: SiteRun, level: number): number {
  return meter.costOf(level) * (level > world.level ? RELUCTANCE : 1);
}

function offersOf(site: SiteRun): Offer[] {
  const { wanted, observability, world } = site;
  const thresholds = world.project.levels.map((level) => level.observability);
  const notice = (level: number, upTo: number): number =>
    noticeOf(level, upTo, observability, thresholds, world.project.settings.observer.hysteresis);
  return Array.from({ length: wanted }, (_, index) => ({
    cost: charge(site, index + 1),
    notice: notice(index + 1, wanted) + (RELUCTANCE - 1) * notice(index + 1, Math.min(world.level, wanted)),
  }));
}
