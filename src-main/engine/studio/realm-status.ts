import { callText } from '../pddl/model';
import { failureView } from '../regions/planning/inspection/turn-views';
import type { SiteRun } from './old-sites/site-run';
import type { SitesWorld } from './old-sites/sites-world';
import type { TravellerRun } from './old-sites/travel';
import type { SiteStatus, SitesStatus, TravellerStatus } from './realm-views';

export function realmStatus(realm: SitesWorld, chosen: number): SitesStatus {
  const { sites, travel, levels, time } = realm;
  return {
    chosen: sites[chosen].name,
    time,
    sites: sites.map(siteStatus),
    travellers: travel.travellers.map(travellerStatus),
    budget: levels.budget,
    canPrepare: sites.some(({ foreseen, world }) => foreseen > world.level && !world.failure),
  };
}

function siteStatus({ name, world, wanted, importance, recentImportance, cost }: SiteRun): SiteStatus {
  const { level, pinnedLevel, observation, history, failure } = world;
  return {
    name,
    level,
    wanted,
    pinnedLevel,
    observation: observation ?? { proximity: 0, visibility: 0, observability: 0 },
    importance,
    recentImportance,
    cost,
    anchors: history.anchors,
    failure: failure && failureView(world, failure).message,
  };
}

/** What one carries at a site may take alibis to tell, so only a pack on the road is listed. */
function travellerStatus({ traveller, site, journey, bound, pack, hindrance }: TravellerRun): TravellerStatus {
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
