import { LimitError } from '../../../../base/job';
import { levelCondition, levelEffect, partialCondition, readAcrossLevels } from '../../../../project/embedded-pddl';
import { type LevelCondition, type LevelEffect, MAX_RULE_REPEATS, type Project } from '../../../../project/project';
import type { State } from '../../../../task/task';
import type { OutsideChange } from '../../site/views';
import type { LevelLife } from './level-life';

/** The size of the cache of parsed effects. It is enough for a project's rules and a run's recent changes. */
const MOST_REMEMBERED = 2000;

const readEffects = new WeakMap<Project, Map<string, LevelEffect>>();

/** Parses a change's effect, if it has one. A part that the project can no longer state is left out. */
export function effectOfChange(project: Project, { effect: text }: OutsideChange): LevelEffect | undefined {
  if (text === undefined) return undefined;
  const known = readEffects.get(project) ?? new Map<string, LevelEffect>();
  readEffects.set(project, known);
  const effect = known.get(text) ?? levelEffect(text, project.levels).value;
  if (known.size >= MOST_REMEMBERED) known.clear();
  known.set(text, effect);
  return effect;
}

export function conditionOfChange(project: Project, { condition, site }: OutsideChange): LevelCondition | undefined {
  if (condition === undefined) return undefined;
  const { levels } = project;
  if (site === undefined) return levelCondition(condition, levels).value;
  return { ...partialCondition(readAcrossLevels(condition, levels).model, levels), text: condition };
}

export function afterChange(life: LevelLife, state: State, change: OutsideChange): State {
  if ((change.times ?? 1) > MAX_RULE_REPEATS) {
    const most = MAX_RULE_REPEATS.toLocaleString('en-US');
    throw new LimitError('size', `the rule "${change.name}" falls due more than ${most} times in one turn`);
  }
  const effect = effectOfChange(life.project, change);
  let result = state;
  for (let time = 0; effect && time < (change.times ?? 1); time++) {
    result = life.level.after(result, [], life.effectOf(effect, result));
  }
  return result;
}

/** Returns the agents that are absent after a change. */
export function absentAfter(absent: ReadonlySet<string>, change: OutsideChange | undefined): ReadonlySet<string> {
  if (change?.kind === 'retire' && change.name) return new Set(absent).add(change.name);
  return change?.kind === 'spawn' ? new Set([...absent].filter((agent) => agent !== change.name)) : absent;
}
