import { withMember } from '../../../../base/changed-set';
import { LimitError } from '../../../../base/job';
import { levelCondition, levelEffect, partialCondition, readAcrossLevels } from '../../../../project/embedded-pddl';
import {
  type LevelCondition,
  type LevelEffect,
  MAX_RULE_REPEATS,
  type Project,
  type Rule,
} from '../../../../project/project';
import type { State } from '../../../../task/task';
import type { OutsideChange } from '../../site/views';
import type { LevelLife } from './level-life';

/** The size of the cache of parsed effects. It is enough for a project's rules and a run's recent changes. */
const MOST_REMEMBERED = 2000;

const readEffects = new WeakMap<Project, Map<string, LevelEffect>>();

/** Parses a change's effect, if it has one. A part that the project can no longer state is left out. */
export function effectOfChange(project: Project, { kind, effect: text }: OutsideChange): LevelEffect | undefined {
  if (text === undefined) return undefined;
  const known = readEffects.get(project) ?? new Map<string, LevelEffect>();
  readEffects.set(project, known);
  const isRule = kind === 'rule' || kind === 'reaction';
  const key = isRule ? `rule ${text}` : text;
  const effect = known.get(key) ?? { ...levelEffect(text, project.levels).value, isRule };
  if (known.size >= MOST_REMEMBERED) known.clear();
  known.set(key, effect);
  return effect;
}

export function conditionOfChange(project: Project, { condition, site }: OutsideChange): LevelCondition | undefined {
  if (condition === undefined) return undefined;
  const { levels } = project;
  if (site === undefined) return levelCondition(condition, levels).value;
  return { ...partialCondition(readAcrossLevels(condition, levels).model, levels), text: condition };
}

function requireFewRepeats(name: string | undefined, times = 1): void {
  if (times <= MAX_RULE_REPEATS) return;
  const most = MAX_RULE_REPEATS.toLocaleString('en-US');
  throw new LimitError('size', `the rule "${name}" falls due more than ${most} times in one turn`);
}

/**
 * Returns the entry of a rule that has fallen `due` so many times, or `undefined` if its condition does not hold. The
 * condition is tested again before each further firing.
 */
export function firingOf(life: LevelLife, rule: Rule, state: State, due: number): OutsideChange | undefined {
  const { name, when, effect } = rule;
  if (when && !life.holds(state, when)) return undefined;
  requireFewRepeats(name, due);
  const once: OutsideChange = { kind: 'rule', name, effect: effect.text };
  let times = when ? 1 : due;
  for (let current = state; when && times < due; times++) {
    current = afterChange(life, current, once);
    if (!life.holds(current, when)) break;
  }
  return times > 1 ? { ...once, times } : once;
}

export function afterChange(life: LevelLife, state: State, change: OutsideChange): State {
  requireFewRepeats(change.name, change.times);
  const effect = effectOfChange(life.project, change);
  const { kind, name = '' } = change;
  let result = kind === 'spawn' ? life.level.withAbsence(state, name, false) : state;
  for (let time = 0; effect && time < (change.times ?? 1); time++) {
    result = life.level.after(result, [], life.effectOf(effect, result));
  }
  return kind === 'retire' ? life.level.withAbsence(result, name, true) : result;
}

/** Returns the agents that are absent after a change. */
export function absentAfter(absent: ReadonlySet<string>, change: OutsideChange | undefined): ReadonlySet<string> {
  const isPassage = change?.kind === 'retire' || change?.kind === 'spawn';
  return isPassage && change.name ? withMember(absent, change.name, change.kind === 'retire') : absent;
}
