import { allocate, noticeOf, type Offer } from '../../lod/budget';
import type { SiteRun } from './site-run';

/** A rise must fit the budget with this to spare, and be this much better, so that noise does not flip levels. */
const RELUCTANCE = 1.15;

/** A decision that rested on measured time. With these, the same calls give the same run on any machine. */
export interface Choice {
  /** How many reviews of the levels came before it. */
  review: number;
  time: number;
  site: string;
  /** The level that the site is held at from then on. Absent once it is free again. */
  ceiling?: number;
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
        this.hold(site, level < site.wanted ? level : undefined, time);
      }
    }
    this.reviews++;
  }

  private replay(recorded: readonly Choice[], time: number): void {
    for (; this.replayed < recorded.length && recorded[this.replayed].review <= this.reviews; this.replayed++) {
      const { site: name, ceiling, review } = recorded[this.replayed];
      const site = this.sites.find((each) => each.name === name);
      if (site && review === this.reviews) this.hold(site, ceiling, time);
    }
  }

  private hold(site: SiteRun, ceiling: number | undefined, time: number): void {
    if (site.ceiling === ceiling) return;
    site.ceiling = ceiling;
    this.choices.push({ review: this.reviews, time, site: site.name, ceiling });
  }

  /** The finest level up to `level` whose alibis need no more search. */
  private whenReady({ world }: SiteRun, level: number): number {
    let ready = level;
    while (this.waitsForAlibis && ready > world.level && !world.prepare(ready, () => true)) ready--;
    return ready;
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
