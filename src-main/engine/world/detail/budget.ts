/** Keeps the search quick. Only many contending sites, all of different cost, have more worthwhile combinations. */
const MOST_COMBINATIONS = 256;

/** One level at which a site could run. */
export interface Offer {
  cost: number;
  /** How likely its coarseness is to be noticed. */
  notice: number;
}

interface Combination extends Offer {
  choice: number;
  earlier?: Combination;
}

/** Each level that is skipped counts by how far observability has passed the point at which it would be dropped. */
export function noticeOf(
  level: number,
  wanted: number,
  observability: number,
  thresholds: readonly number[],
  hysteresis: number,
): number {
  return thresholds
    .slice(level, wanted)
    .reduce((sum, threshold) => sum + Math.max(observability - threshold + hysteresis, 0.001), 0);
}

/**
 * Picks one offer of each site, so that the notice is least and the cost within the budget. Where nothing is within
 * it, the cheapest. Gives the index of each pick.
 */
export function allocate(sites: readonly (readonly Offer[])[], budget: number): number[] {
  let front: Combination[] = [{ cost: 0, notice: 0, choice: 0 }];
  for (const offers of sites) {
    const joined = front.flatMap((earlier) =>
      offers.map(({ cost, notice }, choice) => ({
        cost: earlier.cost + cost,
        notice: earlier.notice + notice,
        choice,
        earlier,
      })),
    );
    front = worthwhile(joined, budget);
  }
  const choices: number[] = [];
  for (let best = front.at(-1); best?.earlier; best = best.earlier) choices.push(best.choice);
  return choices.reverse();
}

/** By rising cost, those that are noticed less than any cheaper one. */
function worthwhile(combinations: Combination[], budget: number): Combination[] {
  const [cheapest, ...others] = combinations.sort((a, b) => a.cost - b.cost || a.notice - b.notice);
  const front = [cheapest];
  for (const each of others) if (each.cost <= budget && each.notice < front[front.length - 1].notice) front.push(each);
  const stride = Math.ceil(front.length / MOST_COMBINATIONS);
  return front.filter((_, index) => index % stride === 0 || index === front.length - 1);
}
