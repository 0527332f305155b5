/** For each place, the places that one move leads to. Every place has an entry. */
export type PlaceMap = ReadonlyMap<string, ReadonlySet<string>>;

/**
 * Cuts a map into regions of at most `maxSize` places, in each of which every place can reach every other without
 * leaving it. The smallest region joins the others on its shortest cycle, for as long as one fits, so cliques form first.
 */
export function clusterPlaces(map: PlaceMap, maxSize: number): string[][] {
  const regionOf = new Map([...map.keys()].map((place) => [place, [place]]));
  const degree = (region: string[]): number => neighbours(map, regionOf, region).size;
  const growing = new Set(regionOf.values());
  while (growing.size > 0) {
    let smallest: string[] | undefined;
    for (const region of growing) {
      const order = smallest ? region.length - smallest.length || degree(region) - degree(smallest) : -1;
      if (order < 0) smallest = region;
    }
    if (!smallest) break;
    const cycle = shortestCycle(map, regionOf, smallest, maxSize);
    for (const region of cycle ?? [smallest]) growing.delete(region);
    if (!cycle) continue;
    const merged = cycle.flat();
    for (const place of merged) regionOf.set(place, merged);
    growing.add(merged);
  }
  return [...new Set(regionOf.values())];
}

/** The regions that a move from this one leads to, with the number of such moves. */
function neighbours(map: PlaceMap, regionOf: Map<string, string[]>, region: string[]): Map<string[], number> {
  const links = new Map<string[], number>();
  for (const place of region) {
    for (const next of map.get(place) ?? []) {
      const other = regionOf.get(next);
      if (other && other !== region) links.set(other, (links.get(other) ?? 0) + 1);
    }
  }
  return links;
}

function shortestCycle(
  map: PlaceMap,
  regionOf: Map<string, string[]>,
  start: string[],
  maxSize: number,
): string[][] | undefined {
  const seen = new Set([start]);
  const paths = [[start]];
  for (const path of paths) {
    const links = neighbours(map, regionOf, path[path.length - 1]);
    if (links.has(start)) return path;
    const room = maxSize - path.flat().length;
    const closest = [...links].sort(([first, many], [second, more]) => more / second.length - many / first.length);
    for (const [next] of closest) {
      if (seen.has(next) || next.length > room) continue;
      seen.add(next);
      paths.push([...path, next]);
    }
  }
  return undefined;
}

/** The mean number of moves from a place to the places of the regions next to its own, going through those two alone. */
export function meanCrossing(map: PlaceMap, regions: readonly string[][]): number {
  const regionOf = new Map(regions.flatMap((region) => region.map((place) => [place, region] as const)));
  let [sum, count] = [0, 0];
  for (const [start, home] of regionOf) {
    const distances = new Map([[start, 0]]);
    for (const [place, distance] of distances) {
      const region = regionOf.get(place);
      if (region !== home) [sum, count] = [sum + distance, count + 1];
      for (const next of map.get(place) ?? []) {
        if (!distances.has(next) && (region === home || regionOf.get(next) === region))
          distances.set(next, distance + 1);
      }
    }
  }
  return count === 0 ? 1 : sum / count;
}
