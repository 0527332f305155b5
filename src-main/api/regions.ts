/** How a call finds the region that it is about, and gives it a command. */

import { Refusal } from '../engine/base/refusal';
import { timeText } from '../engine/project/clock';
import { MapRegion } from '../engine/regions/map/map-region';
import { lagsBehind } from '../engine/regions/planning/region/catching-up';
import { SiteRegion } from '../engine/regions/planning/region/site-region';
import type { Region } from '../engine/regions/region';
import type { World } from '../engine/world/world';
import { type Driver, text } from './call';

export const siteName = text.optional().describe('The name of a site. It may be left out where there is only one.');
export const agentName = text.describe(
  'Its world-wide name: `hero` for a traveller, and among several sites `Ashford/ann` for a resident.',
);

/** The site with a name, brought up to the world's clock. */
export function siteOf(world: World, name: string | undefined): SiteRegion {
  const region = world.region(name);
  if (!(region instanceof SiteRegion)) throw new Refusal(`a ${world.definition.kind} world has no planning site`);
  world.catchUp(region);
  return region;
}

export function sitesOf(world: World): SiteRegion[] {
  world.catchUp();
  return laggingSitesOf(world);
}

/** Like `sitesOf`, but leaves the sites where they are. */
export function laggingSitesOf(world: World): SiteRegion[] {
  return world.regions.filter((region) => region instanceof SiteRegion);
}

export function mapOf(world: World): MapRegion {
  const map = world.regions.find((region) => region instanceof MapRegion);
  if (!map) throw new Refusal(`a ${world.definition.kind} world has no map`);
  return map;
}

export function indexOf(world: World, name: string | undefined): number {
  return world.regions.indexOf(world.region(name));
}

/** Gives a region one of its own commands, as an input of the world. */
export function command<Target extends Region, Name extends keyof Target['commands'] & string>(
  driver: Driver,
  region: Target,
  name: Name,
  args: Parameters<Target['commands'][Name]>[0],
): ReturnType<Target['commands'][Name]> {
  return driver.world.command(region, name, args, driver);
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

/** The site at which a traveller is, or for which it is on the road. */
export function siteOfTraveller(world: World, name: string): SiteRegion | undefined {
  const found = world.travel.named(name);
  return found && siteOf(world, found.site.name);
}

/** The site of an agent with a world-wide name, and its name there. */
export function findAgent(world: World, name: string): { site: SiteRegion; agent: string } {
  const { site, agent } = splitName(name);
  if (site !== undefined || world.regions.length === 1) return { site: siteOf(world, site), agent };
  const found = siteOfTraveller(world, agent);
  if (found) return { site: found, agent };
  throw new Refusal(`"${name}" is no traveller; name a resident with its site, as "${world.regions[0].name}/${agent}"`);
}

/**
 * Tells whether a site with searched levels must first run on, as its turn under way holds `time` and so leaves it open.
 * A turn that is held or edited cannot be replaced. Then now stands for the site's present, and earlier times are refused.
 */
export function mustRunOn(world: World, site: SiteRegion, time: number): boolean {
  const { simulation } = site;
  if (simulation.knowsFinest || time > world.time || !lagsBehind(simulation, time)) return false;
  if (!world.isHeld(site) && !site.isTurnEdited) return true;
  if (time === world.time) return false;
  const [asked, known] = [time, site.time].map((each) => timeText(each, simulation.project.settings.clock));
  throw new Refusal(`${asked} lies in a turn that is held or edited, so nothing after ${known} is known until it ends`);
}

/** A time within a site's turn under way stands for the end of the turn before. The default is now. */
export function knownUntil(world: World, site: SiteRegion, time = world.time): number {
  return time <= world.time ? Math.min(time, site.time) : time;
}
