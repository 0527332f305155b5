import { nearestName } from '../../../base/nearest-name';
import type { SettingPath, SettingsFile } from '../../../project/settings/settings-file';
import type { CityPlan, PlannedRoad } from '../city/plan';
import type { TrafficSettings } from './schema';

export const MAX_LISTED_ROADS = 50_000;
const MAX_REPORTS = 20;

export function unknownJunction(name: string, known: Iterable<string>): string {
  const nearest = nearestName(name, known);
  return `there is no junction "${name}"${nearest === undefined ? '' : `; did you mean "${nearest}"?`}`;
}

/** Reads the city that alibi.json lists. Returns `undefined` after an error. */
export function roadListPlan(settings: TrafficSettings, file: SettingsFile<TrafficSettings>): CityPlan | undefined {
  const { roads: listed = [] } = settings;
  const junctions = Object.entries(settings.junctions ?? {}).map(([name, at]) => ({ name, at }));
  const indexOf = new Map(junctions.map(({ name }, index) => [name, index]));
  let faults = 0;
  const fault = (path: SettingPath, code: string, message: string): void => {
    faults++;
    file.report(file.placeOf(['roads', ...path]), code, message);
  };
  if (listed.length > MAX_LISTED_ROADS) {
    fault([], 'too-large', `there are ${listed.length} roads; the limit of a list is ${MAX_LISTED_ROADS}`);
    return undefined;
  }
  const roads: PlannedRoad[] = [];
  for (const [index, road] of listed.entries()) {
    if (faults >= MAX_REPORTS) break;
    const [from, to] = (['from', 'to'] as const).map((end) => {
      const junction = indexOf.get(road[end]);
      if (junction === undefined) fault([index, end], 'unknown-junction', unknownJunction(road[end], indexOf.keys()));
      return junction;
    });
    if (from === undefined || to === undefined) continue;
    if (from === to && road.via.length < 2) {
      fault([index, 'to'], 'bad-road', 'a road that ends where it starts needs two or more bends in "via"');
    }
    roads.push({
      name: road.name,
      from,
      to,
      line: [junctions[from].at, ...road.via, junctions[to].at],
      forward: road.lanes,
      backward: road.oneWay ? 0 : road.lanes,
      priority: road.priority,
      speeds: road.speed === undefined ? undefined : [road.speed, road.speed],
    });
  }
  return faults > 0 ? undefined : { junctions, roads, placeOf: (road) => file.placeOf(['roads', road]) };
}
