import { lookBack } from '../planning/life/look-back';
import { type Doing, doingsOf } from '../planning/query';
import type { Failure } from '../planning/refinement/history-refiner';
import type { SiteRun } from './site-run';
import type { SitesWorld } from './sites-world';

/** A traveller's own name, and for a resident of one of several sites `SITE/NAME`. */
export function worldName({ site }: SiteRun, agent: string): string {
  const { settings, life } = site.project;
  return settings.sites && !life.travellers.names.includes(agent) ? `${site.name}/${agent}` : agent;
}

/** Takes `SITE/NAME` apart. A name without a site is given back as it is. */
export function splitName(name: string): { site?: string; agent: string } {
  const slash = name.indexOf('/');
  return slash < 0 ? { agent: name } : { site: name.slice(0, slash), agent: name.slice(slash + 1) };
}

/**
 * What an agent did, at the finest level, wherever it was. Only sites that it was at get alibis. A resident named
 * without its site is one of `here`.
 */
export function storyOf(
  world: SitesWorld,
  name: string,
  [from, to]: [number, number],
  here?: SiteRun,
): { doings: (Doing & { site: string })[] } | { site: SiteRun; failure: Failure } {
  const { site: named, agent } = splitName(name.trim());
  const local = agent.toLowerCase().normalize('NFC');
  const traveller = world.travel.travellers.find((each) => each.traveller.name === local);
  const wasAt = (site: SiteRun): boolean =>
    site.world.history.roots.some(({ start, end, absent }) => start < to && end > from && !absent.has(local));
  const sites =
    named === undefined && traveller
      ? world.sites.filter(wasAt)
      : [named === undefined && here ? here : world.site(named)];
  const doings = [];
  for (const site of sites) {
    const failure = lookBack(site.world, world.project.levels.length, Math.min(to, site.world.history.time));
    if (failure) return { site, failure };
    for (const doing of doingsOf(site.world, agent, from, to)) doings.push({ ...doing, site: site.name });
  }
  return { doings: doings.sort((first, second) => first.time - second.time) };
}
