import type { RegionDetail } from './region-detail';

/** A limit is looked at again after so many steps of its site, by when the measured cost shows what it has done. */
const STEPS_PER_LOOK = 16;
/** A limit grows by this factor, and only while the budget has as much to spare. */
const GROWTH = 1.15;
/** Over the budget, a limit shrinks to between these shares of the agents in focus. */
const SHRINKING = { least: 0.5, most: 0.9 };

/**
 * Decides how many agents of each site a budget lets into focus. The first limit is an estimate from the cost of the
 * finest level. It then follows the measured cost, which includes bringing agents into focus and out of it.
 */
export class FocusLimits {
  private readonly looks = new Map<RegionDetail, { budget: number; step: number }>();

  constructor(private readonly sites: readonly RegionDetail[]) {}

  /** The most agents that the site may have in focus, or nothing where it may have all. */
  limitOf(site: RegionDetail, budget: number | undefined, mapCost = 0): number | undefined {
    const { looks } = this;
    if (budget === undefined || site.wantedFocus === undefined) {
      if (looks.size > 0) looks.delete(site);
      return undefined;
    }
    const { stepCount, agentCount } = site.levelSwitch;
    const last = looks.get(site);
    if (last?.budget === budget && stepCount < last.step + STEPS_PER_LOOK) return site.focusLimit;
    looks.set(site, { budget, step: stepCount });
    const left = Math.max(budget - mapCost, 0);
    const limit = last?.budget === budget ? this.corrected(site, left) : this.estimated(site, left);
    return limit < agentCount ? limit : undefined;
  }

  private estimated({ levelSwitch, rules }: RegionDetail, budget: number): number {
    const costOfAgent = levelSwitch.costOf(rules.thresholds.length) / levelSwitch.agentCount;
    const spare = budget - this.totalCost;
    return budget > 0 ? Math.max((levelSwitch.focusing?.count ?? 0) + Math.floor(spare / costOfAgent), 0) : 0;
  }

  private corrected({ levelSwitch, focusLimit = Number.POSITIVE_INFINITY }: RegionDetail, budget: number): number {
    const { totalCost } = this;
    if (totalCost * GROWTH < budget) return Math.ceil(focusLimit * GROWTH) + 1;
    if (totalCost <= budget) return focusLimit;
    const share = Math.min(Math.max(budget / totalCost, SHRINKING.least), SHRINKING.most);
    return Math.floor(Math.min(focusLimit, levelSwitch.focusing?.count ?? 0) * share);
  }

  private get totalCost(): number {
    return this.sites.reduce((sum, site) => sum + site.cost, 0);
  }
}
