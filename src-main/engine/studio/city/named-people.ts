/** Finds the named people of a world with maps, now or on their paths through the past. */

import { atan2 } from '../../base/maths';
import { areaOf } from '../../regions/crowd/maps/grid';
import type { Point } from '../../regions/observer';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import { AgentFinder, emptyPoints } from '../../world/agent-finder';
import type { SiteCrowd } from '../../world/maps/site-crowd';
import type { Waypoint } from '../../world/maps/trail';
import { figureOf, pathOf } from '../../world/maps/views';
import type { World } from '../../world/world';
import type { NamedBody } from './frame';

/** The past is worked out for so many world seconds at a time, since each hidden walk in it takes a search. */
const STRETCH_SECONDS = 30;

/** Those of a site who are out of doors now. `index` is the site's among the project's. */
export function peopleNow(world: World, site: SiteRegion, index: number): NamedBody[] {
  const crowd = world.maps.crowds.get(site);
  if (crowd)
    return [...crowd.bodies.walkers.keys()].flatMap((name, lane) => {
      const figure = figureOf(crowd, name);
      if (!figure || figure.body === 'indoors') return [];
      return { site: index, lane, name, at: figure.at, heading: figure.heading, hasBody: figure.body === 'embodied' };
    });
  const finder = AgentFinder.of(world);
  const { agents } = finder.trackerOf(site).reader;
  const points = emptyPoints(agents.length);
  finder.write(site, [...agents.keys()], points, 0);
  const { x, y, heading, level } = points;
  const finest = site.simulation.project.levels.length;
  return agents.flatMap((name, lane) =>
    level[lane] > 0 && Number.isFinite(x[lane])
      ? {
          site: index,
          lane,
          name,
          at: [x[lane], y[lane]] as Point,
          heading: heading[lane],
          hasBody: level[lane] === finest,
        }
      : [],
  );
}

/** Replays the paths of one crowd's named people. */
export class PastPeople {
  private known: { crowd: SiteCrowd; key: string; paths: [string, Waypoint[]][] } | undefined;

  at(crowd: SiteCrowd, index: number, time: number): NamedBody[] {
    const from = Math.floor(time / STRETCH_SECONDS) * STRETCH_SECONDS;
    const key = `${from} ${crowd.run.time}`;
    if (this.known?.crowd !== crowd || this.known.key !== key) {
      const names = [...crowd.bodies.walkers.keys()];
      const paths = names.map((name): [string, Waypoint[]] => [
        name,
        pathOf(crowd, name, from, from + STRETCH_SECONDS).points,
      ]);
      this.known = { crowd, key, paths };
    }
    return this.known.paths.flatMap(([name, path], lane) => {
      const next = path.findIndex((point) => point.time > time);
      if (next < 1) return [];
      const [before, after] = [path[next - 1], path[next]];
      const [across, down] = [after.at[0] - before.at[0], after.at[1] - before.at[1]];
      if (across === 0 && down === 0 && !after.hadBody && isAtDoor(crowd, after.at)) return [];
      const share = (time - before.time) / (after.time - before.time);
      const at: Point = [before.at[0] + across * share, before.at[1] + down * share];
      return { site: index, lane, name, at, heading: atan2(down, across), hasBody: after.hadBody };
    });
  }
}

function isAtDoor({ map: { origin, scenario } }: SiteCrowd, at: Point): boolean {
  const { places, cellSize } = scenario.settings;
  const [column, row] = at.map((metres, axis) => Math.floor((metres - origin[axis]) / cellSize));
  const holds = ([left, top, right, bottom]: number[]): boolean =>
    column >= left - 1 && column <= right + 1 && row >= top - 1 && row <= bottom + 1;
  return places.some((place) => place.indoors && place.at.map(areaOf).some(holds));
}
