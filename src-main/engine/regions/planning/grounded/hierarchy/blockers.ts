import type { Action, Call, Condition } from '../../../../pddl/model';
import { printCondition } from '../../../../pddl/printing/print';
import { type Binding, bindParameters } from '../../../../pddl/substitute';
import { conjuncts, freeVariables } from '../../../../pddl/walk';
import type { State } from '../../../../task/task';
import type { GroundLevel } from '../level/ground-level';
import type { LevelLink } from './grounded-project';

/** A condition that an action needs and lacks, or one that must not hold and does. */
export interface Blocker {
  text: string;
  mustHold: boolean;
  /** What the action needs, with objects for its parameters. */
  needed: Condition;
}

/** Returns a function that lists the parts of a precondition that fail, among those whose variables are all bound. */
function unmetIn(level: GroundLevel, state: State): (action: Action, binding: Binding) => Condition[] {
  const { interpreter, named } = level.interpret(state);
  return (action, binding) =>
    conjuncts(action.precondition)
      .filter((part) => freeVariables(part).every((variable) => binding.has(variable)))
      .flatMap((part) => interpreter.unmetConditions(named, part, binding));
}

/** Lists the conditions that keep the finer level from doing a coarse action directly in `state`. */
export function blockersOf({ fine, counterparts }: LevelLink, state: State, coarseAction: Call): Blocker[] {
  const namesake = counterparts.partlyBound(coarseAction);
  if (!namesake) return [];
  const unmetBy = unmetIn(fine, state);
  const { action, binding } = namesake;
  const settled = unmetBy(action, binding);
  const nearest = (): Condition[] =>
    counterparts
      .lookUp(coarseAction)
      .map(({ terms }) => unmetBy(action, bindParameters(action.parameters, terms)))
      .sort((first, second) => first.length - second.length)[0] ?? [];
  return (settled.length > 0 ? settled : nearest()).map((condition) =>
    condition.kind === 'not'
      ? { text: printCondition(condition.condition), mustHold: false, needed: condition }
      : { text: printCondition(condition), mustHold: true, needed: condition },
  );
}

/** Words the blockers of a coarse action as the rest of a sentence about it, if it has any. */
export function whyNotDirectly(link: LevelLink, state: State, action: Call): string | undefined {
  const blockers = blockersOf(link, state, action);
  const list = (mustHold: boolean): string =>
    blockers.flatMap((blocker) => (blocker.mustHold === mustHold ? [blocker.text] : [])).join(' and ');
  if (list(false)) return `is blocked by ${list(false)}`;
  return list(true) ? `lacks ${list(true)}` : undefined;
}
