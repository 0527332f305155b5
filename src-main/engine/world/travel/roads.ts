import { secondsBetween } from '../../project/loading/read-sites';
import type { Geography } from '../../project/project';

/** The sites along a way, ends included, each with the seconds from the start. */
export type Way = { site: number; seconds: number }[];

/** The quickest ways between sites, which go by their index. */
export class Roads {
  private readonly exits: { to: number; seconds: number }[][] | undefined;

  constructor(
    private readonly geography: Geography,
    private readonly speed: number,
  ) {
    this.exits = geography.roads && geography.sites.map(() => []);
    for (const { between, seconds } of geography.roads ?? []) {
      this.exits?.[between[0]].push({ to: between[1], seconds });
      this.exits?.[between[1]].push({ to: between[0], seconds });
    }
  }

  neighboursOf(site: number): number[] {
    const all = this.exits?.[site].map(({ to }) => to) ?? this.geography.sites.keys();
    return [...new Set(all)].filter((other) => other !== site);
  }

  wayBetween(from: number, to: number): Way | undefined {
    const { sites } = this.geography;
    const start = { site: from, seconds: 0 };
    if (!this.exits) return [start, { site: to, seconds: secondsBetween(sites[from], sites[to], this.speed) }];
    const open = new Map<number, Way>([[from, [start]]]);
    const closed = new Set<number>();
    const length = (way: Way | undefined): number => way?.at(-1)?.seconds ?? Number.POSITIVE_INFINITY;
    while (open.size > 0) {
      const [site, way] = [...open].reduce((best, each) => (length(each[1]) < length(best[1]) ? each : best));
      if (site === to) return way;
      open.delete(site);
      closed.add(site);
      for (const exit of this.exits[site]) {
        const seconds = length(way) + exit.seconds;
        if (!closed.has(exit.to) && seconds < length(open.get(exit.to)))
          open.set(exit.to, [...way, { site: exit.to, seconds }]);
      }
    }
    return undefined;
  }
}
