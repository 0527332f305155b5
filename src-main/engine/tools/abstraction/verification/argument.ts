import { type Action, type DerivedRule, type Effect, TOTAL_COST, type TypedName } from '../../../pddl/model';
import { printCondition, printEffect, printTypedNames } from '../../../pddl/printing/print';
import { conjuncts } from '../../../pddl/walk';
import type { Project } from '../../../project/project';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { namesOf } from '../../domains/names';
import { quantifiedIn, readBy, variablesOf } from '../../domains/usage';
import { type ActionBody, composeSteps } from '../../macros/compose';

/**
 * The coarse actions that have an alibi in every state, reachable or not: their finer namesake, or their macro's
 * steps, ask for nothing more and change the coarser level's facts and numbers in just the same way.
 */
export function arguedActions(link: LevelLink, { never, settings }: Project, stepsRunUndisturbed: boolean): string[] {
  const { coarse, fine } = link;
  if (never.some(({ levels }) => levels.includes(fine.number)) || !sharesMeanings(link)) return [];
  const isArgued = (action: Action): boolean => {
    const steps = namesOf(coarse.level.macros.find(({ name }) => name === action.name)?.steps ?? []);
    const isRestricted = [action.name, ...steps].some((name) => settings.notForAlibis.includes(name));
    const mayTakeSteps =
      stepsRunUndisturbed && !isRestricted && !settings.keep.includes(action.name) && settings.controlled.length === 0;
    const bodies = [namesakeOf(link, action), mayTakeSteps ? composedSteps(link, action) : undefined];
    return rangesAlike(link, variablesOf(action)) && bodies.some((body) => body && doesTheSame(link, action, body));
  };
  return namesOf(coarse.level.domain.actions.filter(isArgued));
}

/** Whether a name of the coarser level is the same thing at the finer one, and changes only by effects on it. */
function sharesMeanings(link: LevelLink): boolean {
  const [coarse, fine] = [link.coarse.level.domain, link.fine.level.domain];
  const declared = new Set(namesOf(coarse.predicates));
  const text = (rules: DerivedRule[]): string =>
    JSON.stringify(
      rules
        .filter(({ name }) => declared.has(name))
        .map((rule) => [rule.name, rule.parameters, printCondition(rule.body)]),
    );
  return (
    !link.coarse.level.projection &&
    text(coarse.rules) === text(fine.rules) &&
    coarse.rules.every(({ parameters, body }) => rangesAlike(link, [...parameters, ...quantifiedIn(body)])) &&
    !readBy(coarse, coarse.actions).has(TOTAL_COST)
  );
}

function rangesAlike({ coarse, fine }: LevelLink, variables: readonly TypedName[]): boolean {
  return variables.every(({ types }) => {
    const [first, second] = [coarse, fine].map(({ hierarchy, objects }) =>
      hierarchy.namesOfType(objects, types).sort().join(' '),
    );
    return first === second;
  });
}

function namesakeOf({ fine }: LevelLink, action: Action): ActionBody | undefined {
  const namesake = fine.level.domain.actions.find(({ name }) => name === action.name);
  const signature = ({ parameters, agents }: Action): string => JSON.stringify([parameters, agents]);
  return namesake && signature(namesake) === signature(action) ? namesake : undefined;
}

function composedSteps({ coarse, fine }: LevelLink, action: Action): ActionBody | undefined {
  const macro = coarse.level.macros.find(({ name }) => name === action.name);
  return macro && composeSteps(fine.level.domain, fine.objects, action.parameters, macro.steps);
}

function doesTheSame({ coarse }: LevelLink, action: Action, finer: ActionBody): boolean {
  const asked = new Set(conjuncts(action.precondition).map(printCondition));
  const declared = new Set(namesOf(coarse.level.domain.predicates));
  const [said, done] = [action, finer].map(({ effect }) => visibleEffects(effect, declared).join('\n'));
  return said === done && conjuncts(finer.precondition).every((part) => asked.has(printCondition(part)));
}

/** Adds and deletes of the declared predicates in any order, then the updates as written. */
function visibleEffects(effect: Effect, declared: ReadonlySet<string>): string[] {
  const facts: string[] = [];
  const updates: string[] = [];
  const visit = (part: Effect, context: string): void => {
    if (part.kind === 'and') for (const inner of part.parts) visit(inner, context);
    else if (part.kind === 'when') visit(part.effect, `${context}when ${printCondition(part.condition)} `);
    else if (part.kind === 'forall') visit(part.effect, `${context}forall (${printTypedNames(part.variables)}) `);
    else if (part.kind !== 'numeric') {
      if (declared.has(part.atom.name)) facts.push(context + printEffect(part));
    } else if (part.fluent.name !== TOTAL_COST || part.assignment !== 'increase' || part.value.kind !== 'number') {
      // An update of a hidden number counts too, since it stops its action where it has no value.
      updates.push(context + printEffect(part));
    }
  };
  visit(effect, '');
  return [...facts.sort(), ...updates];
}
