import { readGameCondition } from '../../regions/planning/control/read-condition';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { World } from '../../world/world';
import type { WatchView } from './views';

/**
 * The conditions on which playing pauses. They outlast runs and edits. The site on show watches them just as it does
 * for a game.
 */
export class Watches {
  texts: string[] = [];

  add(world: World, site: SiteRegion, condition: string): void {
    world.command(site, 'watch', { condition });
    this.takeFrom(site.simulation);
  }

  remove(world: World, site: SiteRegion, text: string): void {
    this.texts = this.texts.filter((each) => each !== text);
    this.giveTo(world, site);
  }

  /** Adds the conditions that a site watches, as one from a game's saved run may. */
  takeFrom(site: SiteSimulation): void {
    const known = new Set(this.texts.map((text) => keyOf(site, text)));
    const watched = site.control.watches.save().map(({ condition }) => condition);
    this.texts = [...this.texts, ...watched.filter((text) => !known.has(keyOf(site, text)))];
  }

  /** Makes a site watch exactly those of the conditions that its project can state. */
  giveTo(world: World, site: SiteRegion): void {
    const { simulation } = site;
    const wanted = new Map(this.texts.map((text) => [keyOf(simulation, text), text]));
    for (const { condition } of simulation.control.watches.save())
      if (!wanted.delete(keyOf(simulation, condition))) world.command(site, 'unwatch', { condition });
    for (const condition of wanted.values())
      if (readGameCondition(simulation.project, condition).errors.length === 0)
        world.command(site, 'watch', { condition });
  }

  views(site: SiteSimulation): WatchView[] {
    const truths = new Map(site.control.watches.list().map(({ condition, holds }) => [keyOf(site, condition), holds]));
    return this.texts.map((text) => {
      const { key, value, errors } = readGameCondition(site.project, text);
      return { text, levels: value.levels, holds: truths.get(key), fault: errors.at(0)?.message };
    });
  }
}

function keyOf({ project }: SiteSimulation, text: string): string {
  return readGameCondition(project, text).key;
}
