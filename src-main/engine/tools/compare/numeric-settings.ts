import { closest } from 'fastest-levenshtein';
import { Refusal } from '../../base/refusal';
import { edited, type ProjectEdit } from '../../project/loading/project-edit';
import type { SettingPath } from '../../project/settings/settings-file';
import type { ProjectSource } from '../../project/source/source';

/** Stands for the sizes of all groups at once, which keep their proportions. */
export const POPULATION = 'population';

const MOST_LISTED = 300;
const UNLISTED = new Set<string | number>(['format', 'seed', 'path', 'scene']);

export interface NumericSetting {
  /** As `aggregation.largest` or `groups.0.speed`. */
  name: string;
  value: number;
}

function groupSizes(settings: object): number[] {
  const groups: unknown = Reflect.get(settings, 'groups');
  return Array.isArray(groups) ? groups.map(({ agents }) => (typeof agents === 'number' ? agents : 0)) : [];
}

/** What is worth sweeping: all numbers but for coordinates and the like. */
export function numericSettings(settings: object): NumericSetting[] {
  const population = groupSizes(settings).reduce((sum, size) => sum + size, 0);
  const found = population > 0 ? [{ name: POPULATION, value: population }] : [];
  const visit = (value: unknown, path: SettingPath): void => {
    if (typeof value === 'number' && typeof path.at(-1) === 'string') found.push({ name: path.join('.'), value });
    if (typeof value !== 'object' || value === null) return;
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (!UNLISTED.has(key)) visit(inner, [...path, key]);
    }
  };
  visit(settings, []);
  const depthOf = ({ name }: NumericSetting): number => Number(/\.\d+\./.test(name));
  return found.sort((first, second) => depthOf(first) - depthOf(second)).slice(0, MOST_LISTED);
}

/** The path of a setting that is a number, or that is absent from an object which could hold it. */
function pathOf(name: string, settings: object): SettingPath {
  const path: SettingPath = [];
  let value: unknown = settings;
  for (const part of name.replace(/\[(\d+)\]/g, '.$1').split('.')) {
    if (typeof value !== 'object' || value === null || (Array.isArray(value) && !Object.hasOwn(value, part))) {
      value = null;
      break;
    }
    path.push(Array.isArray(value) ? Number(part) : part);
    value = Object.hasOwn(value, part) ? Reflect.get(value, part) : undefined;
  }
  if (value === undefined || typeof value === 'number') return path;
  const names = numericSettings(settings).map((each) => each.name);
  const hint = names.length > 0 ? `; the nearest one is "${closest(name, names)}"` : '';
  throw new Refusal(`"${name}" is no numeric setting of this project${hint}`);
}

/** Shares a whole number out by weights, exactly. */
function apportioned(total: number, weights: number[]): number[] {
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  let passed = 0;
  return weights.map((weight) => {
    const before = Math.round((total * passed) / whole);
    passed += weight;
    return Math.round((total * passed) / whole) - before;
  });
}

/** The project with some numbers changed. `settings` are those of `source`. */
export function withNumbers(source: ProjectSource, settings: object, numbers: NumericSetting[]): ProjectSource {
  const sizes = groupSizes(settings);
  const changes = numbers.flatMap(({ name, value }) =>
    name === POPULATION && sizes.some((size) => size > 0)
      ? apportioned(value, sizes).flatMap((size, group) =>
          sizes[group] > 0 ? { path: ['groups', group, 'agents'], value: size } : [],
        )
      : { path: pathOf(name, settings), value },
  );
  return withSettings(source, changes);
}

export function withSettings(source: ProjectSource, changes: ProjectEdit['settings']): ProjectSource {
  return edited(source, { files: [], settings: changes });
}
