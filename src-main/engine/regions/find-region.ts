import { nearestName } from '../base/nearest-name';
import { Refusal } from '../base/refusal';
import { siteKey } from '../project/loading/read-sites';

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
  return regions.find((region) => region.name === name) ?? regions.find((each) => siteKey(each.name) === siteKey(name));
}
