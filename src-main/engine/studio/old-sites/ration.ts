import type { SiteRun } from './site-run';

/** A frame takes at most so many turns more than its time brings, and fewer where they have many agents, but one. */
const SPARE = { turns: 8, agents: 600 };

/**
 * The turns that one frame may take: those that its time brings on average, and a few more. An observed site has its
 * own ration. The others share one, so that their turns, which end together, are spread over several frames.
 */
export class Ration {
  private readonly own: number[];
  private shared = SPARE.turns;

  constructor(sites: readonly SiteRun[], seconds: number) {
    this.own = sites.map((site) => {
      const due = (weightOf(site) * seconds) / site.world.turnSeconds;
      if (isUnobserved(site)) this.shared += due;
      return due + SPARE.turns;
    });
  }

  isSpent(site: SiteRun): boolean {
    return (isUnobserved(site) ? this.shared : this.own[site.index]) < weightOf(site);
  }

  spend(site: SiteRun): void {
    if (isUnobserved(site)) this.shared -= weightOf(site);
    this.own[site.index] -= weightOf(site);
  }
}

/** For how many turns of a small site one of this site counts. */
function weightOf({ world }: SiteRun): number {
  return Math.min(Math.ceil((SPARE.turns * world.agentsAt(world.level).length) / SPARE.agents) || 1, SPARE.turns);
}

function isUnobserved({ world, observability }: SiteRun): boolean {
  return world.level === 1 && observability === 0;
}
