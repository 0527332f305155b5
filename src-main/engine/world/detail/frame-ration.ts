import type { RegionDetail } from './region-detail';

/** A frame takes at most so many steps more than its time brings, and fewer where they have many agents, but one. */
const SPARE = { steps: 8, agents: 600 };

/**
 * The steps that one frame of a game may take: those that its time brings on average, and a few more. An observed site
 * has its own ration. The others share one, so that their steps, which end together, are spread over several frames.
 */
export class FrameRation {
  private readonly own = new Map<RegionDetail, number>();
  private shared: number | undefined;

  constructor(
    private readonly sites: readonly RegionDetail[],
    private readonly seconds: number,
  ) {}

  isSpent(site: RegionDetail): boolean {
    return (isUnobserved(site) ? this.sharedLeft() : this.leftTo(site)) < weightOf(site);
  }

  spend(site: RegionDetail): void {
    if (isUnobserved(site)) this.shared = this.sharedLeft() - weightOf(site);
    this.own.set(site, this.leftTo(site) - weightOf(site));
  }

  /** In most frames no unobserved site has a step to take, so this is worked out on demand. */
  private sharedLeft(): number {
    this.shared ??= this.sites.reduce((sum, site) => (isUnobserved(site) ? sum + this.dueOf(site) : sum), SPARE.steps);
    return this.shared;
  }

  private leftTo(site: RegionDetail): number {
    return this.own.get(site) ?? this.dueOf(site) + SPARE.steps;
  }

  private dueOf(site: RegionDetail): number {
    return (weightOf(site) * this.seconds) / site.region.stepSeconds;
  }
}

/** For how many steps of a small site one step of this site counts. */
function weightOf({ levelSwitch }: RegionDetail): number {
  return Math.min(Math.ceil((SPARE.steps * levelSwitch.agentCount) / SPARE.agents) || 1, SPARE.steps);
}

function isUnobserved({ level, observability }: RegionDetail): boolean {
  return level === 1 && observability === 0;
}
