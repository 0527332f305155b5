import { isClockFunction } from '../clock';
import { slotsOf } from '../exclusive-facts';
import type { Project } from '../project';
import type { SettingsFile } from '../settings/settings-file';
import { requireKnown } from './check-settings';

/** Reports each name under `supplied` that the finest level lacks, or that a game cannot supply. */
export function checkSupplied(file: SettingsFile, project: Project): void {
  const { supplied, clock } = project.settings;
  const { predicates, functions, rules } = project.levels[project.levels.length - 1].domain;
  const known = new Set([...predicates, ...functions].map(({ name }) => name));
  for (const [index, name] of supplied.entries()) {
    const path = ['supplied', index];
    requireKnown(file, path, name, known, 'predicate or function', 'the finest level does not have');
    const parameters = predicates.find((each) => each.name === name)?.parameters;
    const hasOneValue =
      parameters && slotsOf(project, { name, terms: parameters.map((each) => each.name) }, parameters).length > 0;
    const fault =
      (rules.some((rule) => rule.name === name) && 'is derived; let its rule read a supplied predicate instead') ||
      (isClockFunction(name, clock) && 'is moved only by time') ||
      (hasOneValue && 'has one value at a time, so a game changes it with "set"');
    if (fault) file.report(file.placeOf(path), 'bad-setting', `"${name}" ${fault}`);
  }
}
