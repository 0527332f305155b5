import { Refusal } from '../../base/refusal';
import { type AgentActionView, doingsOf } from '../../regions/planning/inspection/query';
import type { AlibiFailure } from '../../regions/planning/site/site-turn';
import type { GoalFailure } from '../../regions/planning/site/views';
import type { SiteRun } from './site-run';
import type { SitesWorld } from './sites-world';

/** A traveller's own name, and for a resident of one of several sites `SITE/NAME`. */
export function worldName({ site }: SiteRun, agent: string): string {
  const { settings, life } = site.project;
  return settings.sites && !life.travellers.names.includes(agent) ? `${site.name}/${agent}` : agent;
}

/** The goals that failed at a site, with the world-wide names of their agents. */
export function failedGoalsAt(site: SiteRun): GoalFailure[] {
  return site.world.failedGoals().map((failed) => ({ ...failed, agent: worldName(site, failed.agent) }));
}

/** Takes `SITE/NAME` apart, and gives the name as PDDL has it. */
export function splitName(name: string): { site?: string; agent: string } {
  const slash = name.indexOf('/');
  const agent = name
    .slice(slash + 1)
    .trim()
    .toLowerCase()
    .normalize('NFC');
  return slash < 0 ? { agent } : { site: name.slice(0, slash), agent };
}

/** The site of an agent with a world-wide name, and its name there. That of a traveller on the road is its destination. */
export function findAgent(world: SitesWorld, name: string): { site: SiteRun; agent: string } {
  const { site, agent } = splitName(name);
  const traveller = world.travel.travellers.find((each) => each.traveller.name === agent);
  if (site === undefined && traveller) return { site: traveller.site, agent };
  if (site === undefined && world.sites.length > 1)
    throw new Refusal(`"${name}" is no traveller; name a resident with its site, as "${world.sites[0].name}/${agent}"`);
  return { site: world.site(site), agent };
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
): { doings: (AgentActionView & { site: string })[] } | { site: SiteRun; failure: AlibiFailure } {
  const { site: named, agent } = splitName(name);
  const traveller = world.travel.travellers.find((each) => each.traveller.name === agent);
  // Only alibis that must be searched for are worth sparing.
  const wasAt = ({ world: own }: SiteRun): boolean =>
    own.knowsFinest ||
    [...own.history.between(from, to)].some(
      (turn) => turn.start < to && turn.end > from && !own.stateBeside(turn, 'after').absent.has(agent),
    );
  const sites =
    named === undefined && traveller
      ? world.sites.filter(wasAt)
      : [named === undefined && here ? here : findAgent(world, name).site];
  const doings = [];
  for (const site of sites) {
    const failure = site.world.lookBack(world.project.levels.length, Math.min(to, site.world.history.time));
    if (failure) return { site, failure };
    for (const doing of doingsOf(site.world, agent, from, to)) doings.push({ ...doing, site: site.name });
  }
  return { doings: doings.sort((first, second) => first.time - second.time) };
}
