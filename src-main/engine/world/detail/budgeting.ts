import { allocate, noticeOf, type Offer } from './budget';
import type { RegionDetail } from './region-detail';

/** A rise must fit the budget with this to spare, and be this much better, so that noise does not flip levels. */
const RELUCTANCE = 1.15;
/** Observability counts in such steps, so that a camera that creeps does not call for a new allocation each frame. */
const STEPS = 200;

/**
 * Shares out a budget. Costs drift, so a site that was held back may soon fit again, and each such return needs alibis.
 * They are paid for out of what the turns leave of the budget, and until then no other site returns.
 */
export class Budgeting {
  /** By site that is held back or on its way back, its observability when that began. */
  private readonly withheld = new Map<RegionDetail, number>();
  private owed = { milliseconds: 0, time: 0 };
  private latest = { question: '', picks: [] as number[] };
  private budget: number | undefined;

  constructor(private readonly sites: readonly RegionDetail[]) {}

  /** Takes note of time that went into a site's alibis. */
  chargeAlibis(site: RegionDetail, milliseconds: number): void {
    if (this.withheld.has(site)) this.owed.milliseconds += milliseconds;
  }

  /** The levels of the sites that contend for it, which are all awake. Nothing where all can have what they are called for. */
  grant(
    budget: number | undefined,
    time: number,
    awake: readonly RegionDetail[],
    mapCost = 0,
  ): Map<RegionDetail, number> | undefined {
    const { sites, withheld } = this;
    this.settle(budget, time);
    if (budget === undefined) return undefined;
    const contenders = awake.filter(contends);
    const costOf = (some: readonly RegionDetail[]): number =>
      some.reduce((sum, site) => sum + charge(site, site.wanted), 0);
    const total = contenders.length > 0 ? costOf(sites) + mapCost : 0;
    if (total <= budget && withheld.size === 0) return undefined;
    const offers = contenders.map((site) => offersOf(site).slice(0, this.mustWait(site) ? site.level : undefined));
    const picks = this.picksOf(offers, budget - mapCost - costOf(sites.filter((site) => !contends(site))));
    const granted = new Map(contenders.map((site, index) => [site, picks[index] + 1]));
    for (const [site, level] of granted)
      if (level < site.wanted && level <= site.level && !withheld.has(site)) withheld.set(site, site.observability);
    return granted;
  }

  /** Pays off what is owed, and lets go of sites that have their level or that the observer has come closer to. */
  private settle(budget: number | undefined, time: number): void {
    const { sites, withheld, owed } = this;
    if (budget !== this.budget) [this.budget, owed.milliseconds] = [budget, 0];
    if (owed.milliseconds > 0 && budget !== undefined) {
      const spare = Math.max(budget - sites.reduce((sum, site) => sum + site.cost, 0), 0);
      owed.milliseconds = Math.max(owed.milliseconds - spare * (time - owed.time), 0);
    }
    owed.time = time;
    for (const [site, then] of withheld) {
      const { level, pinnedLevel, wanted, observability, rules } = site;
      const isCloser = observability > then + rules.observer.hysteresis;
      if (isCloser || level >= wanted || pinnedLevel !== undefined) withheld.delete(site);
    }
  }

  private mustWait(site: RegionDetail): boolean {
    return this.owed.milliseconds > 0 && this.withheld.has(site) && !site.awaited;
  }

  private picksOf(offers: Offer[][], budget: number): number[] {
    const question = JSON.stringify([offers, budget]);
    if (question !== this.latest.question) this.latest = { question, picks: allocate(offers, budget) };
    return this.latest.picks;
  }
}

export function contends({ pinnedLevel, wanted }: RegionDetail): boolean {
  return wanted > 1 && pinnedLevel === undefined;
}

function charge(site: RegionDetail, level: number): number {
  return site.levelSwitch.costOf(level) * (level > site.level ? RELUCTANCE : 1);
}

function offersOf(site: RegionDetail): Offer[] {
  const { wanted, rules } = site;
  const observability = Math.round(site.observability * STEPS) / STEPS;
  const notice = (level: number, upTo: number): number =>
    noticeOf(level, upTo, observability, rules.thresholds, rules.observer.hysteresis);
  return Array.from({ length: wanted }, (_, index) => ({
    cost: charge(site, index + 1),
    notice: notice(index + 1, wanted) + (RELUCTANCE - 1) * notice(index + 1, Math.min(site.level, wanted)),
  }));
}
