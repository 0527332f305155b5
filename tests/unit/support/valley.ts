import { SitesWorld } from '../../../src-main/engine/studio/old-sites/sites-world';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { projectOf, withSettings } from './worlds';

export const VALLEY = 'resources/embedding/valley';

const { source } = readProjectSource(VALLEY);
export const valleySettings = JSON.parse(source.files['alibi.json']);

/** `travel` is merged into the valley's own. */
export function valleySource({ travel, ...settings }: Record<string, unknown> = {}) {
  return withSettings(source, { ...settings, travel: { ...valleySettings.travel, ...(travel as object) } });
}

export function valley(settings = {}, options = {}) {
  return new SitesWorld(projectOf(valleySource(settings)), options);
}

export const NEAR = { distance: 0, visibility: 1 };

export const levelsOf = (world: SitesWorld) => world.sites.map((site) => site.world.level);
