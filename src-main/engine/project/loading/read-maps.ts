/** Reads what alibi.json itself says of a planning world's maps. The maps' own files are checked by their kinds. */

import { nearestName } from '../../base/nearest-name';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import type { Geography, SiteDefinition } from '../project';
import type { ProjectSettings } from '../settings/schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';
import type { SiteCrowdSettings } from '../settings/sites-schema';
import { innerSource } from '../source/inner-source';
import { namedKind, type ProjectSource } from '../source/source';
import { whereaboutsOf } from '../whereabouts';

type Fault = (path: SettingPath, message: string, code?: string) => void;

export function readMaps(
  file: SettingsFile,
  settings: ProjectSettings,
  geography: Geography,
  source: ProjectSource,
): void {
  const fault: Fault = (path, message, code = 'bad-setting') => file.report(file.placeOf(path), code, message);
  const take = (path: SettingPath, name: string, kind: string): void => {
    if (!Object.hasOwn(source.files, name)) {
      const hint = hintFor(name, [`${name.replace(/\/$/, '')}/alibi.json`], source);
      fault(path, `there is no file "${name}" in the project's folder${hint}`, 'missing-file');
      return;
    }
    const inner = geography.maps?.get(name) ?? innerSource(source, name);
    if (namedKind(inner) !== kind)
      fault(path, `"${name}" must be the settings file of a project with "kind": "${kind}"`);
    geography.maps = (geography.maps ?? new Map()).set(name, inner);
  };
  for (const [index, site] of geography.sites.entries()) {
    if (!site.crowd) continue;
    const path = settings.sites?.[index].crowd ? ['sites', index, 'crowd'] : ['crowd'];
    take([...path, 'map'], site.crowd.map, 'crowd');
    if (whereaboutsOf(site.project).places.length === 0)
      fault(path, 'no predicate of the finest level says where the agents are, so they cannot walk on a map');
    if (site.crowd.extras) checkExtras(site, site.crowd.extras, [...path, 'extras'], fault);
    if (site.pinnedLevel !== undefined && site.pinnedLevel < settings.levels.length)
      fault(['sites', index, 'level'], 'a site with a crowd map always takes the turns of the finest level');
  }
  const { traffic } = settings.travel;
  if (traffic !== undefined) take(['travel', 'traffic'], traffic, 'traffic');
}

function hintFor(name: string, guesses: string[], { files }: ProjectSource): string {
  const nearest = guesses.find((guess) => Object.hasOwn(files, guess)) ?? nearestName(name, Object.keys(files));
  return nearest ? `; did you mean "${nearest}"?` : '';
}

function checkExtras(
  { project }: SiteDefinition,
  extras: NonNullable<SiteCrowdSettings['extras']>,
  path: SettingPath,
  fault: Fault,
): void {
  const { domain, problem } = project.levels[project.levels.length - 1];
  const { pool } = extras;
  if (!project.life.pools.has(pool)) {
    fault([...path, 'pool'], `"pools" has no "${pool}"; add one, such as "pools": { "${pool}": { "size": 20 } }`);
    return;
  }
  const hierarchy = new TypeHierarchy(domain);
  const admits = (name: string, at: number): boolean =>
    hierarchy.fits([pool], domain.predicates.find((each) => each.name === name)?.parameters[at].types ?? []);
  const { places } = whereaboutsOf(project);
  if (places.length > 0 && !places.some(({ name, agentArgument }) => admits(name, agentArgument)))
    fault([...path, 'pool'], `"${places[0].name}", which says where agents are, does not take a ${pool}`);
  for (const key of ['home', 'job'] as const) {
    const name = extras[key];
    if (name === undefined) continue;
    const predicate = domain.predicates.find((each) => each.name === name);
    const message =
      (!predicate && `the finest level has no predicate "${name}"`) ||
      (predicate?.parameters.length !== 2 && `"${name}" must have two parameters: the agent and its ${key}`) ||
      (domain.rules.some((rule) => rule.name === name) && `"${name}" is derived; name what it follows from`) ||
      (!admits(name, 0) && !admits(name, 1) && `"${name}" does not take a ${pool}`) ||
      (!problem.facts.some((fact) => fact.name === name) &&
        `a followed person gets a ${key} that some resident has, and the problem has no fact of "${name}"`);
    if (message) fault([...path, key], message);
  }
}
