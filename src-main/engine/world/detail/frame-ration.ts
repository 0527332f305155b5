import type { RegionDetail } from './region-detail';

/** A frame takes at most so many steps more than its time brings, and fewer where they have many agents, but one. */
const SPARE = { steps: 8, agents: 600 };

/**
 * The steps that one frame of a game may take: those that its time brings on average, and a few more. An observed site
 * has its own ration. The others share one, so that their steps, which end together, are spread over several frames.
 */
export class FrameRation {
  private readonly own = new Map<RegionDetail, number>();
  private shared = SPARE.steps;

  constructor(sites: readonly RegionDetail[], seconds: number) {
    for (const site of sites) {
      const due = (weightOf(site) * seconds) / site.region.stepSeconds;
      if (isUnobserved(site)) this.shared += due;
      this.own.set(site, due + SPARE.steps);
    }
  }

  isSpent(site: RegionDetail): boolean {
    return (isUnobserved(site) ? this.shared : (this.own.get(site) ?? 0)) < weightOf(site);
  }

  spend(site: RegionDetail): void {
    if (isUnobserved(site)) this.shared -= weightOf(site);
    this.own.set(site, (this.own.get(site) ?? 0) - weightOf(site));
  }
}

/** For how many steps of a small site one step of this site counts. */
function weightOf({ levelSwitch }: RegionDetail): number {
  return Math.min(Math.ceil((SPARE.steps * levelSwitch.agentCount) / SPARE.agents) || 1, SPARE.steps);
}

function isUnobserved({ level, observability }: RegionDetail): boolean {
  return level === 1 && observability === 0;
}
