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
    absent: [...site.simulation.absent],
    allSites: sites && sitesStatus(world, sites, site, observations),
  };
}

/** The observation of each site. With `waiting`, it is what that observer will make of it once the world is told. */
function observationsOf(world: World, waiting: PlacedObserver | undefined): Observation[] {
  const sightings = waiting && sightingsOf(waiting, world.definition, world.regions);
  return world.detail.all.map((detail, index) => {
    const { observation, rules, importance, recentImportance } = detail;
    const reading = sightings && detail.readingOfWhole(sightings.get(index) ?? UNSEEN);
    return reading ? observe(reading, rules.observer, Math.min(importance + recentImportance, 1)) : observation;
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
    canPrepare: detail.canPrepare,
  };
}

function siteStatus(world: World, site: SiteRegion, observation: Observation): SiteStatus {
  const { level, wanted, pinnedLevel, importance, recentImportance, cost } = world.detail.of(site);
  const { history, failure } = site.simulation;
  return {
    name: site.name,
    level,
    wanted,
    pinnedLevel,
    observation,
    importance,
    recentImportance,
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
