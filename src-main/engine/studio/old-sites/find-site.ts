import { nearestName } from '../../base/nearest-name';
import { Refusal } from '../../base/refusal';
import { siteKey } from '../../project/loading/read-sites';

/** The name may be left out where there is only one site. */
export function findSite<Named extends { name: string }>(sites: readonly Named[], name?: string): Named {
  if (name === undefined) {
    if (sites.length === 1) return sites[0];
    throw new Refusal(`name one of the ${sites.length} sites, such as "${sites[0].name}"`);
  }
  const key = siteKey(name);
  const found = sites.find((site) => siteKey(site.name) === key);
  if (found) return found;
  const names = sites.map((site) => site.name);
  const nearest = nearestName(name, names);
  throw new Refusal(`there is no site "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
}
