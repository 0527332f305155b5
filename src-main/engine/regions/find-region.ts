import { nearestName } from '../base/nearest-name';
import { Refusal } from '../base/refusal';
import { siteKey } from '../project/loading/read-sites';

/** A game names thousands of sites in each frame, so they are not searched one by one. */
const indexesByName = new WeakMap<readonly object[], Map<string, number>>();

/** Letter case is ignored, and the name may be left out where there is only one region. */
export function findRegion<Named extends { name: string }>(regions: readonly Named[], name?: string): Named {
  if (name === undefined) {
    if (regions.length === 1) return regions[0];
    throw new Refusal(`name one of the ${regions.length} sites, such as "${regions[0].name}"`);
  }
  const found = regionNamed(regions, name);
  if (found) return found;
  const names = regions.map((region) => region.name);
  const nearest = nearestName(name, names);
  throw new Refusal(`there is no site "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
}

/** Like `findRegion`, for a name that the project may no longer have. */
export function regionNamed<Named extends { name: string }>(
  regions: readonly Named[],
  name: string,
): Named | undefined {
  const indexes = indexesByName.get(regions) ?? new Map(regions.map((region, index) => [region.name, index]));
  indexesByName.set(regions, indexes);
  const exact = regions[indexes.get(name) ?? -1];
  return exact?.name === name ? exact : regions.find((region) => siteKey(region.name) === siteKey(name));
}
