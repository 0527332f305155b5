/**
 * This folder runs the maps within a planning world: a crowd for each site that has one, and the roads between sites.
 * `Maps` is its entry. A map is a region that ticks just ahead of the sites, so that each turn finds it up to date.
 */

import { nearestName } from '../../base/nearest-name';
import { Refusal } from '../../base/refusal';
import type { WorldDefinition } from '../../regions/definition';
import { regionNamed } from '../../regions/find-region';
import type { PlacedObserver } from '../../regions/observer';
import { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import { SiteRegion } from '../../regions/planning/region/site-region';
import type { Outcome, Region, RegionOptions } from '../../regions/region';
import { MapRun, type SavedMap } from './map-run';
import type { Promoted } from './promotions';
import { SiteCrowd } from './site-crowd';

/** These counters tell how a map was simulated and not what happened on it, so they differ between levels by design. */
const WORKINGS = new Set(['present', 'stuck', 'proxy events', 'roads replayed', 'cars waiting to start']);
/** The cost is measured over at least so many world seconds. */
const METERED_SECONDS = 1;
/** About what one body takes for a world second, for a host that measures nothing. */
const BODY_MILLISECONDS = 0.027;

export class Maps {
  readonly crowds = new Map<Region, SiteCrowd>();
  readonly roads: MapRun | undefined;
  /** Which of the saved maps could not go on, in sentences. */
  readonly notes: string[] = [];
  private meter: { since: number; milliseconds: number; cost: number };

  /** `earlier` are the maps of a world that this one is a copy of, or those of a saved run. */
  constructor(
    definition: WorldDefinition,
    private readonly regions: readonly Region[],
    private readonly options: RegionOptions,
    time: number,
    earlier?: Maps | readonly SavedMap[],
  ) {
    this.meter = { since: time, milliseconds: 0, cost: 0 };
    if (!(definition instanceof PlanningDefinition)) return;
    const { crowds, roads } = definition.maps;
    const running = earlier instanceof Maps ? earlier : undefined;
    const saved = earlier instanceof Maps ? [] : (earlier ?? []);
    for (const [index, site] of regions.entries()) {
      const map = crowds.get(site.name);
      if (!map || !(site instanceof SiteRegion)) continue;
      // The one site of a project is named after the project, which may have been renamed.
      const was = regions.length === 1 ? saved.find(({ name }) => name !== roads?.name) : regionNamed(saved, site.name);
      const kept = running?.crowds.get(running.regions[index])?.fork(site, map, options);
      const crowd = kept ?? (was && SiteCrowd.restore(site, map, options, was));
      if (was && !crowd) this.notes.push(`the crowd map of ${site.name} has changed, so its crowd starts again`);
      this.crowds.set(site, crowd ?? SiteCrowd.start(site, map, options, was?.promoted));
    }
    if (!roads) return;
    const was = saved.find(({ name }) => name === roads.name);
    const run = running?.roads?.fork(roads, options) ?? (was && MapRun.restore(roads, was, options));
    if (was && !run) this.notes.push('the roads have changed, so their traffic starts again');
    this.roads = run ?? MapRun.start(roads, options, time);
  }

  get isEmpty(): boolean {
    return this.crowds.size === 0 && this.roads === undefined;
  }

  /** The milliseconds of computing that all maps take for a world second, measured or else estimated. */
  get cost(): number | undefined {
    if (this.isEmpty) return undefined;
    if (this.options.now) return this.meter.cost;
    return this.all.reduce((sum, { region }) => sum + (region.simulation.cost?.() ?? 0) * BODY_MILLISECONDS, 0);
  }

  /** The crowds in the order of their sites, and then the roads. */
  get all(): MapRun[] {
    return [...Array.from(this.crowds.values(), ({ run }) => run), ...(this.roads ? [this.roads] : [])];
  }

  /** The map with a name, which may be left out where there is only one. */
  named(name: string | undefined): MapRun {
    const { all } = this;
    const names = all.map((run) => run.name);
    if (all.length === 0) throw new Refusal('this world has no map; give a site a "crowd", or "travel" its "traffic"');
    if (name === undefined && all.length > 1) throw new Refusal(`say which map is meant, such as "${names[0]}"`);
    if (name === undefined) return all[0];
    const found = regionNamed(all, name);
    if (found) return found;
    const nearest = nearestName(name, names);
    throw new Refusal(`there is no map "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  }

  crowdOn(run: MapRun): SiteCrowd | undefined {
    return [...this.crowds.values()].find((crowd) => crowd.run === run);
  }

  /** Makes a person of a crowd a named agent. */
  follow(map: string | undefined, body: number): Promoted & { site: SiteRegion } {
    const crowd = this.crowdOn(this.named(map));
    if (!crowd) throw new Refusal('only the people of a crowd can be followed');
    return { ...crowd.promotions.promote(body), site: crowd.site };
  }

  /** Call this once the sites have their levels and travellers. An edit may have taken away a map that agents wait for. */
  begin(): void {
    for (const site of this.regions) {
      if (!(site instanceof SiteRegion)) continue;
      const crowd = this.crowds.get(site);
      if (crowd) crowd.followFacts();
      else
        for (const { agent } of site.simulation.control.walks.list()) site.commands.endWalk({ agent, end: 'dropped' });
    }
  }

  /** `reach` is the share of the observer's range within which people and cars get bodies. */
  runTo(time: number, observerAt: (time: number) => PlacedObserver | undefined, reach: number): void {
    if (this.isEmpty) return;
    const { meter, options } = this;
    const started = options.now?.() ?? 0;
    for (const crowd of this.crowds.values()) crowd.runTo(time, observerAt, reach);
    this.roads?.runTo(time, observerAt, reach);
    meter.milliseconds += (options.now?.() ?? 0) - started;
    if (time < meter.since + METERED_SECONDS) return;
    this.meter = { since: time, milliseconds: 0, cost: meter.milliseconds / (time - meter.since) };
  }

  /** What each map has come to. The names of its counters begin with the map's. */
  outcomes(): Outcome[] {
    return this.all.map((run) => {
      const crowd = this.crowdOn(run);
      const title = !crowd ? 'traffic' : this.regions.length > 1 ? `crowd of ${crowd.site.name}` : 'crowd';
      const { counters, ...outcome } = run.region.outcome();
      const entries = Object.entries({ ...counters, ...crowd?.counters() }).filter(([name]) => !WORKINGS.has(name));
      return {
        ...outcome,
        samples: {},
        counters: Object.fromEntries(entries.map(([name, count]) => [`${title}: ${name}`, count])),
      };
    });
  }

  save(): SavedMap[] | undefined {
    const saved = this.all.map((run) => (this.crowdOn(run) ?? run).save());
    return saved.length > 0 ? saved : undefined;
  }
}
