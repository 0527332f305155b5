import type { SitesWorld } from './sites-world';

/** The project's counters over all sites. One that no site has a word for so far is `null`. */
export function totalCounters({ sites }: SitesWorld): Map<string, number | null> {
  const totals = new Map<string, number | null>();
  for (const { world } of sites) {
    for (const [name, count] of world.counters()) {
      const sum = totals.get(name) ?? null;
      totals.set(name, count === null ? sum : (sum ?? 0) + count);
    }
  }
  return totals;
}
