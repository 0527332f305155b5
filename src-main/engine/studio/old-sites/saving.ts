import { Refusal } from '../../base/refusal';
import { callFromText, callText } from '../../pddl/model';
import { siteKey } from '../../project/loading/read-sites';
import type { Project } from '../../project/project';
import { editOf, proposeAgain } from '../../regions/planning/directing/turn-edits';
import { restoreSimulation } from '../../regions/planning/open-simulation';
import type { SavedSite, SavedSites, SavedTraveller } from './saved-sites';
import type { SiteRun } from './site-run';
import { type SitesOptions, SitesWorld } from './sites-world';
import type { TravellerRun } from './travel';

export function saveSites({ project, seed, time, levels, sites, travel }: SitesWorld): SavedSites {
  const savedSites = sites.map(savedSite);
  return {
    format: savedSites[0].run.format,
    kind: 'run',
    world: 'sites',
    project: project.name,
    seed,
    time,
    budget: Number.isFinite(levels.budget) ? levels.budget : undefined,
    reviews: levels.reviews,
    choices: [...levels.choices],
    sites: savedSites,
    travellers: travel.travellers.map(savedTraveller),
  };
}

function savedSite({
  name,
  importance,
  recentImportance,
  memory,
  reading,
  ceiling,
  isHeld,
  world,
}: SiteRun): SavedSite {
  const { actions, told, resting } = editOf(world);
  return {
    name,
    importance,
    recentImportance,
    memory,
    reading: { ...reading, distance: Number.isFinite(reading.distance) ? reading.distance : undefined },
    ceiling,
    proposal: world.proposal && { actions: actions?.map(callText), told: told.map(callText), resting: [...resting] },
    isHeld: isHeld || undefined,
    run: world.save(),
  };
}

function savedTraveller({
  traveller,
  site,
  journey,
  since,
  bound,
  stop,
  pack,
  hindrance,
}: TravellerRun): SavedTraveller {
  return {
    name: traveller.name,
    site: site.name,
    journey: journey && {
      ...journey,
      from: journey.from.name,
      way: journey.way.map((passed) => ({ ...passed, site: passed.site.name })),
    },
    since,
    bound: bound?.name,
    stop,
    facts: pack.facts.map(callText),
    values: pack.values.map(({ fluent, value }) => [callText(fluent), value]),
    hindrance,
  };
}

/**
 * Opens a saved run. Where the project is unchanged, it goes on exactly as the saved one would have. `notes` tell
 * what could not be carried over.
 */
export function restoreSites(
  project: Project,
  saved: SavedSites,
  given: Omit<SitesOptions, 'seed'> = {},
): { world: SitesWorld; notes: string[] } {
  const notes: string[] = [];
  // The one site of a project that lists none is named after the project, which may have been renamed.
  const isAlone = !project.settings.sites && saved.sites.length === 1;
  const left = new Map(
    saved.sites.map((site) => [siteKey(isAlone ? project.geography.sites[0].name : site.name), site]),
  );
  const found = project.geography.sites.map(({ name }) => {
    const site = left.get(siteKey(name));
    left.delete(siteKey(name));
    return site;
  });
  if (!found.some(Boolean))
    throw new Refusal(`this run is of "${saved.project}", and has none of this project's sites`);
  for (const { name } of left.values()) notes.push(`the project no longer has the site ${name}, so it is left out`);

  const world = new SitesWorld(project, { ...given, seed: saved.seed }, (site, index, options) => {
    const run = found[index]?.run;
    if (!run) {
      notes.push(`${site.name} is new, and runs from the start until it has caught up`);
      return undefined;
    }
    const restored = restoreSimulation(site.project, run, options);
    notes.push(...restored.notes.map((note) => (isAlone ? note : `${site.name}: ${note}`)));
    return restored.simulation;
  });
  world.time = saved.time;
  Object.assign(world.levels, { budget: saved.budget, reviews: saved.reviews, choices: [...saved.choices] });
  for (const [index, site] of found.entries()) if (site) restoreSite(world.sites[index], site, saved.time, notes);
  restoreTravellers(world, saved.travellers, notes);
  return { world, notes };
}

function restoreSite(site: SiteRun, saved: SavedSite, time: number, notes: string[]): void {
  const { importance, recentImportance, memory, ceiling, proposal, isHeld = false } = saved;
  const { distance = Number.POSITIVE_INFINITY, visibility } = saved.reading;
  const { world } = site;
  if (memory.time > time) throw new Refusal(`this run is damaged: ${site.name} was seen after the run's end`);
  Object.assign(site, { importance, recentImportance, memory, ceiling, isHeld, reading: { distance, visibility } });
  if (!proposal) return;
  const edit = { ...proposal, actions: proposal.actions?.map(callFromText), told: proposal.told.map(callFromText) };
  const found = world.faultOf(edit.actions ?? edit.told);
  if (found) notes.push(`the turn under way at ${site.name} is chosen afresh: ${found.fault}`);
  else proposeAgain(world, edit);
}

function restoreTravellers(world: SitesWorld, saved: SavedTraveller[], notes: string[]): void {
  const { travel, sites } = world;
  const left = new Map(saved.map((each) => [each.name, each]));
  for (const each of travel.travellers) {
    const { name } = each.traveller;
    const was = left.get(name);
    left.delete(name);
    if (was) restoreTraveller(world, each, was);
    const expected = was && !was.journey ? each.site : undefined;
    if (sites.some((site) => site.world.absent.has(name) === (site === expected)))
      throw new Refusal(`this run is damaged: the sites disagree on where ${name} is`);
    if (!was) travel.begin(each);
  }
  for (const name of left.keys()) notes.push(`${name} is no longer a traveller`);
}

function restoreTraveller(world: SitesWorld, each: TravellerRun, saved: SavedTraveller): void {
  const { name, journey, since, stop, hindrance } = saved;
  const find = (wanted?: string): SiteRun | undefined =>
    world.sites.find((site) => wanted !== undefined && siteKey(site.name) === siteKey(wanted));
  const site = find(saved.site);
  if (!site) throw new Refusal(`${name} is at or on the way to ${saved.site}, which the project no longer has`);
  Object.assign(each, { site, since, stop, hindrance });
  each.pack = {
    facts: saved.facts.map(callFromText),
    values: saved.values.map(([text, value]) => ({ fluent: callFromText(text), value })),
  };
  each.journey = journey && {
    ...journey,
    from: find(journey.from) ?? site,
    way: journey.way.flatMap(({ site: passed, time }) => {
      const known = find(passed);
      return known ? [{ site: known, time }] : [];
    }),
  };
  world.travel.bind(each, find(saved.bound));
}
