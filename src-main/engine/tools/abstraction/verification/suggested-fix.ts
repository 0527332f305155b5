import { type Call, type Condition, callFromText, callText } from '../../../pddl/model';
import { printCondition } from '../../../pddl/printing/print';
import { bindParameters, substituteCondition } from '../../../pddl/substitute';
import { conjuncts, freeVariables, readsOf } from '../../../pddl/walk';
import { predicatesReadBy } from '../../../project/loading/check-settings';
import { settingAllowExtra } from '../../../project/loading/project-edit';
import type { Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import { lastingBlockers } from '../../../regions/planning/grounded/alibis/refiner/obstacles';
import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { Blocker } from '../../../regions/planning/grounded/hierarchy/blockers';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundAction, State } from '../../../task/task';
import { listText, namesOf } from '../../domains/names';
import { staticTest } from '../../domains/usage';
import { withConditions } from './condition-edit';
import { questionOf } from './question';
import type { SuggestedFix } from './verdict';

const EFFORT = 0.05;

/** Suggests a fix: something that would give the action an alibi from this state, or keep it from happening there. */
export function suggestFix(refiner: Refiner, source: ProjectSource, state: State, action: GroundAction): SuggestedFix {
  const { claim, scope } = questionOf(refiner, state, action);
  return (
    extraMend(refiner, state, action) ??
    conditionFix(refiner, source, state, action) ??
    generalAdvice(refiner.link, action, lastingBlockers(refiner, state, claim, scope, action))
  );
}

export function generalAdvice(link: LevelLink, action: Call, blockers: readonly Blocker[] = []): SuggestedFix {
  const needed = listText(blockers.map(({ text, mustHold }) => (mustHold ? text : `(not ${text})`)));
  const way = needed ? `a way to ${needed}` : `a way to do what ${callText(action)} does`;
  const text = `Give level ${link.fine.number} ${way} from here, or give "${action.name}" of level ${link.coarse.number} a condition that rules this case out.`;
  return { kind: 'advice', text };
}

/** Advice for an action that has an alibi by itself, but not after earlier alibis have used up the tolerance. */
export function driftAdvice({ coarse, fine }: LevelLink, { name }: Call): SuggestedFix {
  const text = `Each alibi misses a number a little, and the misses add up to more than "tolerance". Let "${name}" of level ${coarse.number} change its numbers as level ${fine.number} does, or widen "tolerance".`;
  return { kind: 'advice', text };
}

/** The predicates that `allowExtra` may hold: those that no action reads, except at the finest level. */
function mayBeExtra({ levels }: Project, { coarse }: LevelLink): string[] {
  const read = levels
    .slice(0, -1)
    .flatMap(({ domain }) => domain.actions.flatMap((action) => [...predicatesReadBy(action, domain)]));
  const { predicates, rules } = coarse.level.domain;
  return namesOf(predicates).filter((name) => !read.includes(name) && !namesOf(rules).includes(name));
}

function extraMend(refiner: Refiner, state: State, action: GroundAction): SuggestedFix | undefined {
  const { link, project, explainer } = refiner;
  const { claim, scope } = questionOf(refiner, state, action);
  const suffices = (extra: string[]): boolean => {
    const matters = (text: string): boolean =>
      !extra.includes(callFromText(text).name) || link.coarse.factHolds(claim.after, text);
    return typeof explainer.explain(state, claim, { ...scope, effort: EFFORT }, matters) !== 'string';
  };
  const given = project.settings.allowExtra;
  let needed = mayBeExtra(project, link).filter((name) => !given.includes(name));
  if (needed.length === 0 || !suffices(needed)) return undefined;
  // What the goal names is the last thing that an alibi should bring about in passing, so it is dropped first.
  const inGoal = namesOf(readsOf(link.fine.level.problem.goal).facts);
  for (const name of needed.toSorted(
    (first, second) => Number(inGoal.includes(second)) - Number(inGoal.includes(first)),
  )) {
    const fewer = needed.filter((other) => other !== name);
    if (fewer.length > 0 && suffices(fewer)) needed = fewer;
  }
  return {
    kind: 'allow-extra',
    text: `Add ${listText(needed.map((name) => `"${name}"`))} to "allowExtra": every alibi makes more of it true on the way.`,
    allowExtra: needed,
    edit: settingAllowExtra([...given, ...needed]),
  };
}

/** The conditions of the finer namesake that fail here, and that the coarser level could ask for too. */
function conditionFix({ link }: Refiner, source: ProjectSource, state: State, call: Call): SuggestedFix | undefined {
  const { coarse, fine } = link;
  const action = coarse.declarationOf(call);
  const namesake = action && link.counterparts.partlyBound({ name: call.name, terms: namesOf(action.parameters) });
  if (!action || !namesake) return undefined;
  const { interpreter, named } = fine.interpret(state);
  const objects = bindParameters(action.parameters, call.terms);
  const missing = conjuncts(namesake.action.precondition)
    .filter((part) => canFollow(link, part) && freeVariables(part).every((variable) => namesake.binding.has(variable)))
    .map((part) => substituteCondition(part, namesake.binding))
    .filter((part) => !interpreter.holds(named, part, objects));
  const edit = missing.length > 0 && withConditions(source, link, action, missing);
  if (!edit) return undefined;
  return {
    kind: 'condition',
    text: `Add ${listText(missing.map(printCondition))} to the precondition of "${action.name}" at level ${coarse.number}.`,
    edit,
  };
}

/** Whether each name in the condition is the coarser level's already, or never changes. */
function canFollow({ coarse, fine }: LevelLink, condition: Condition): boolean {
  const { predicates, functions } = coarse.level.domain;
  const isStatic = staticTest(fine.level.domain);
  const { facts, numbers } = readsOf(condition);
  return (
    facts.every((atom) => namesOf(predicates).includes(atom.name) || isStatic({ kind: 'atom', atom })) &&
    numbers.every(({ name }) => namesOf(functions).includes(name))
  );
}
