/** Says in words how an edit has changed the domains and the settings of a project. */

import type { Domain } from '../pddl/model';
import type { Level, Project } from './project';
import type { ProjectSettings } from './settings/schema';

/** Parts of a project, each under the words that name it. */
type Parts = Map<string, string>;

/** The settings that have an entry for each name, and the words for one such entry. */
const ENTRIES = {
  weights: 'the weight of',
  durations: 'the duration of',
  lifetimes: 'the lifetime of',
  tolerance: 'the tolerance of',
  phrases: 'the phrase of',
  counters: 'the counter',
  pools: 'the pool',
} as const satisfies Partial<Record<keyof ProjectSettings, string>>;

/** Objects, predicates, functions and the initial state are left out, since `keepStart` tells of those. */
export function differencesBetween(before: Project, after: Project): string[] {
  const [was, is] = [partsOf(before), partsOf(after)];
  const lists: [string, string[]][] = [
    ['the edit adds', [...is.keys()].filter((name) => !was.has(name))],
    ['the edit changes', [...is.keys()].filter((name) => was.has(name) && was.get(name) !== is.get(name))],
    ['the edit removes', [...was.keys()].filter((name) => !is.has(name))],
  ];
  const notes = lists.flatMap(([note, names]) => (names.length > 0 ? [`${note} ${names.join(', ')}`] : []));
  const order = (parts: Parts, others: Parts): string =>
    [...parts.keys()].filter((name) => /^the (goal|rule) /.test(name) && others.has(name)).join();
  if (order(was, is) !== order(is, was)) notes.push('the edit changes the order of the goals or the rules');
  if (before.settings.seed !== after.settings.seed)
    notes.push('the project has another seed, and the run keeps its own');
  return notes;
}

function partsOf({ settings, levels, geography }: Project): Parts {
  const parts: Parts = new Map();
  const add = (name: string, value: unknown): void => {
    parts.set(name, (parts.get(name) ?? '') + JSON.stringify(value));
  };
  for (const level of levels) addLevel(level, levels.filter(({ errands }) => !errands).length > 1, add);
  const { rules, goals, seed, sites = [], levels: ofLevels, ...others } = settings;
  for (const rule of rules) add(`the rule "${rule.name}"`, rule);
  for (const goal of goals) add(`the goal ${goal.goal} of ${goal.agents}`, goal);
  for (const site of sites) add(`the site ${site.name}`, site);
  for (const level of ofLevels) add(`the settings of the level ${level.domain}`, level);
  for (const project of new Set(geography.sites.map(({ project }) => project)))
    for (const intention of project.levels.at(-1)?.problem.intentions ?? [])
      add(`the intentions of ${intention.agent}`, intention);
  for (const [key, value] of Object.entries(others)) {
    if (Object.hasOwn(ENTRIES, key))
      for (const [name, entry] of Object.entries(value)) add(`${ENTRIES[key as keyof typeof ENTRIES]} ${name}`, entry);
    else if (value !== undefined) add(`the setting "${key}"`, value);
  }
  return parts;
}

function addLevel(level: Level, isOneOfSeveral: boolean, add: (name: string, value: unknown) => void): void {
  // The domain of an errand level follows from the finest one.
  if (level.errands) return;
  const where = isOneOfSeveral ? ` in ${level.domainFile}` : '';
  const { actions, rules, types }: Domain = level.domain;
  for (const action of actions) add(`the action ${action.name}${where}`, action);
  for (const rule of rules) add(`the definition of ${rule.name}${where}`, rule);
  for (const type of types) add(`the type ${type.name}${where}`, type);
  if (level.projection) add(`the projection onto ${level.domainFile}`, level.projection);
}
