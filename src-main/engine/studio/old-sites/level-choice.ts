import { Budgeting } from './budgeting';
import type { SiteRun } from './site-run';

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
  readonly budgeting: Budgeting;
  reviews = 0;
  private replayed = 0;

  constructor(
    private readonly sites: readonly SiteRun[],
    /** Milliseconds of computing for each world second. */
    public budget: number | undefined,
    private readonly waitsForAlibis: boolean,
    private readonly recorded?: readonly Choice[],
  ) {
    this.budgeting = new Budgeting(sites);
  }

  /** Sets each site's `ceiling`. */
  review(time: number): void {
    if (this.recorded) this.replay(this.recorded, time);
    else {
      const granted = this.budgeting.grant(this.budget, time);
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
}
