import { readProjectSource } from '../../../src-main/files/project-folder';
import { start } from './running';
import { projectOf, withSettings } from './worlds';

export const VALLEY = 'resources/embedding/valley';

const { source } = readProjectSource(VALLEY);
export const valleySettings = JSON.parse(source.files['alibi.json']);

/** `travel` is merged into the valley's own. */
export function valleySource({ travel, ...settings }: Record<string, unknown> = {}) {
  return withSettings(source, { ...settings, travel: { ...valleySettings.travel, ...(travel as object) } });
}

export function valley(settings = {}, options = {}) {
  return start(projectOf(valleySource(settings)), options);
}

export const NEAR = { distance: 0, visibility: 1 };
