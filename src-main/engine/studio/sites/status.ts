/** How the sites and travellers of a world stand, for the status bar and the Sites panel. */

import { callText } from '../../pddl/model';
import type { PlacedObserver } from '../../regions/observer';
import { failureView, worldStatus } from '../../regions/planning/inspection/turn-views';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { Observation } from '../../regions/planning/site/views';
import { observe } from '../../world/detail/observability';
import { sightingsOf, UNSEEN } from '../../world/detail/readings';
import type { TravellerState } from '../../world/travel/traveller';
import type { World } from '../../world/world';
import type { RunStatus, SiteStatus, SitesStatus, TravellerStatus } from './views';

/** How the chosen site stands and, given `sites`, all of them. `waiting` is an observer that the world has yet to hear of. */
export function runStatus(
  world: World,
  site: SiteRegion,
  { sites, waiting }: { sites?: readonly SiteRegion[]; waiting?: PlacedObserver },
): Omit<RunStatus, 'watches'> {
  const observations = observationsOf(world, waiting);
  return {
    ...worldStatus(site.simulation),
    observation: observations[world.regions.indexOf(site)],
    pinnedLevel: world.detail.of(site).pinnedLevel,
    hasCrowdMap: site.site.crowd !== undefined,
    inFocus: agentsInFocus(site),
    absent: [...site.simulation.absent],
    allSites: sites && sitesStatus(world, sites, site, observations),
  };
}

function agentsInFocus({ simulation }: SiteRegion): string[] | undefined {
  const { focus, level } = simulation;
  return focus?.isOn ? simulation.agentsAt(level).filter((agent) => focus.has(agent)) : undefined;
}

/**
 * The observation of each site. With `waiting`, it is what that observer will make of it once the world is told. Where
 * the preview judges each agent by itself, it gives its measurement of the whole site as a reading with an empty focus.
 */
function observationsOf(world: World, waiting: PlacedObserver | undefined): Observation[] {
  const observer = waiting ?? world.detail.observer;
  const sightings = typeof observer === 'object' ? sightingsOf(observer, world.definition, world.regions) : undefined;
  return world.detail.all.map((detail, index) => {
    const { observation, rules, importance, recentImportance, attention } = detail;
    const sighting = sightings?.get(index) ?? UNSEEN;
    const reading =
      sighting.readings.find(({ focus }) => focus?.length === 0) ?? (waiting && detail.readingOfWhole(sighting));
    return reading
      ? observe(reading, rules.observer, Math.min(importance + recentImportance, 1), attention.value)
      : observation;
  });
}

function sitesStatus(
  world: World,
  sites: readonly SiteRegion[],
  chosen: SiteRegion,
  observations: Observation[],
): SitesStatus {
  const { detail, travel, time } = world;
  return {
    chosen: chosen.name,
    time,
    sites: sites.map((site, index) => siteStatus(world, site, observations[index])),
    travellers: travel.travellers.map(travellerStatus),
    budget: detail.ceilings.budget,
    reach: detail.ceilings.reach,
    mapsCost: world.maps.cost,
    canPrepare: detail.canPrepare,
  };
}

function siteStatus(world: World, site: SiteRegion, observation: Observation): SiteStatus {
  const { level, wanted, pinnedLevel, importance, recentImportance, attention, cost, focusLimit } =
    world.detail.of(site);
  const { history, failure } = site.simulation;
  return {
    name: site.name,
    level,
    wanted,
    pinnedLevel,
    focusCount: agentsInFocus(site)?.length,
    focusLimit,
    observation,
    importance,
    recentImportance,
    attention: attention.value,
    hasCrowdMap: site.site.crowd !== undefined,
    cost,
    anchors: history.anchors,
    failure: failure && failureView(site.simulation, failure).message,
  };
}

/** What one carries at a site may take alibis to tell, so only a pack on the road is listed. */
function travellerStatus({ traveller, site, journey, bound, pack, hindrance }: TravellerState): TravellerStatus {
  const carried = [...pack.facts.map(callText), ...pack.values.map(({ fluent, value }) => `${fluent.name} ${value}`)];
  return {
    name: traveller.name,
    site: site.name,
    way: journey?.way.map((stop) => ({ site: stop.site.name, time: stop.time })),
    bound: bound?.name,
    belongings: journey ? carried : [],
    hindrance: hindrance?.reason,
  };
}
