/** How a question gets at the past of a site, whether it is answered at once or over many frames. */

import { after, type Paced } from '../engine/base/paced';
import type { SiteRegion } from '../engine/regions/planning/region/site-region';
import type { SiteSimulation } from '../engine/regions/planning/site/site-simulation';
import type { AlibiFailure } from '../engine/regions/planning/site/site-turn';
import type { Driver } from './call';
import { command } from './regions';

/** A simulation to read the past from, and the turn that has no alibi, if there is one. */
export interface SitePast {
  simulation: SiteSimulation;
  failure?: AlibiFailure;
}

/** Does some work on a site's past. It may be called only once. */
export type ReadPast = <Result>(read: (past: SitePast) => Paced<Result>) => Paced<Result>;

/**
 * Asks for the finest story of a site up to a time. A question calls this for all its sites before its first pause,
 * since the alibis bind the run from that moment on.
 */
export type PastSource = (site: SiteRegion, until: number) => ReadPast;

/** The source for work that is finished before anything else happens. */
export function presentPast(driver: Driver): PastSource {
  return (site, until) => {
    const { simulation } = site;
    driver.world.catchUp(site);
    const failure = simulation.knowsFinest
      ? undefined
      : command(driver, site, 'explain', { until: Math.min(until, site.time) });
    return (read) => read({ simulation, failure });
  };
}

/** The source for work during which the world goes on. A search for alibis pauses when `isTimeUp` says so. */
export function keptPast(driver: Driver, isTimeUp: () => boolean): PastSource {
  const { world } = driver;
  const searching = (site: SiteRegion, until: number): Paced<SitePast> => {
    const kept = command(driver, site, 'keepPast', { until: Math.min(until, site.time) });
    return (function* () {
      while (!kept.prepare(isTimeUp)) yield;
      return kept.take();
    })();
  };
  return (site, until) => {
    const keeping = site.simulation.knowsFinest
      ? after(site.keepingPast(world.isHeld(site) ? site.time : world.time), (simulation) => ({ simulation }))
      : searching(site, until);
    return function* (read) {
      const past = yield* keeping;
      try {
        return yield* read(past);
      } finally {
        past.simulation.reader().close();
      }
    };
  };
}
