import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import { World } from '../../world/world';
import type { Surroundings } from '../playback/playhead';

/** A world of one site alone, which shares that site's history up to a turn, or none of it. It keeps the site's pin. */
export function forkSite(
  world: World,
  site: SiteRegion,
  turn: SiteTurn | undefined,
  options: Surroundings & { seedShift: number },
): World {
  const { seedShift, ...surroundings } = options;
  let root = turn;
  while (root?.parent) root = root.parent;
  const { budget } = world.detail.ceilings;
  const fork = new World(
    world.definition.only?.(site.name) ?? world.definition,
    { ...surroundings, seed: world.seed + seedShift },
    {
      region: (_, shared) => site.fork({ ...shared, seedShift }, { turn }),
      state: { time: root?.end ?? 0, observer: 'away', budget, reviews: 0, choices: [], regions: [], travellers: [] },
    },
  );
  const { pinnedLevel: level } = world.detail.of(site);
  if (level !== fork.detail.all[0].pinnedLevel) fork.apply({ kind: 'pin', region: 0, level });
  return fork;
}
