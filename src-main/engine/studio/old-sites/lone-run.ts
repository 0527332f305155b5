/** A game saves a project without sites as a world of one site, and the window as a plain run. Each opens the other's. */
import type { Project } from '../../project/project';
import { endOfSaved, readSavedSimulation, type SavedSimulation } from '../../regions/planning/formats/saved-simulation';
import { readSavedSites, type SavedSites } from './saved-sites';

export function isRunOfSites(text: string): boolean {
  return /"world"\s*:\s*"sites"/.test(text);
}

export function readAsSites(text: string, { settings }: Project): SavedSites {
  if (settings.sites || isRunOfSites(text)) return readSavedSites(text);
  const run = readSavedSimulation(text);
  const unseen = { importance: 0, recentImportance: 0, memory: { strength: 0, time: 0 }, reading: { visibility: 0 } };
  return {
    format: run.format,
    kind: 'run',
    world: 'sites',
    project: run.project,
    seed: run.seed,
    time: endOfSaved(run),
    reviews: 0,
    choices: [],
    sites: [{ name: run.project, ...unseen, run }],
    travellers: [],
  };
}

export function readAsLone(text: string): SavedSimulation {
  const sites = isRunOfSites(text) ? readSavedSites(text).sites : [];
  return sites.length === 1 ? sites[0].run : readSavedSimulation(text);
}
