import type { SiteRun } from './site-run';

const SPARE_TURNS = 8;

/**
 * The turns that one frame may take: those that its time brings on average, and a few more. An observed site has its
 * own ration. The others share one, so that their turns, which end together, are spread over several frames.
 */
export class Ration {
  private readonly own: number[];
  private shared = SPARE_TURNS;

  constructor(sites: readonly SiteRun[], seconds: number) {
    this.own = sites.map((site) => {
      const turns = seconds / site.world.running.level.turnSeconds;
      if (isUnobserved(site)) this.shared += turns;
      return turns + SPARE_TURNS;
    });
  }

  isSpent(site: SiteRun): boolean {
    return (isUnobserved(site) ? this.shared : this.own[site.index]) < 1;
  }

  spend(site: SiteRun): void {
    if (isUnobserved(site)) this.shared--;
    this.own[site.index]--;
  }
}

function isUnobserved({ world, observability }: SiteRun): boolean {
  return world.level === 1 && observability === 0;
}
