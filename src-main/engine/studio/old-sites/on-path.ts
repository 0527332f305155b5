import { readingsOnPath } from './path-readings';
import type { SitesWorld } from './sites-world';

/** Advances under the observer's stored path, taking a reading at each of its points. */
export function advanceOnPath(world: SitesWorld, until: number): void {
  const { project } = world;
  const times = project.settings.observer.path.map(({ time }) => time);
  for (const stop of [...times.filter((time) => time > world.time && time < until), until]) {
    world.observe(readingsOnPath(project, world.time));
    world.advanceTo(stop);
  }
}
