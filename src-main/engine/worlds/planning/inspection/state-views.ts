import { type Call, callText } from '../../../pddl/model';
import { printCondition, printEffect } from '../../../pddl/print';
import { bindParameters } from '../../../pddl/substitute';
import { conjuncts, freeVariables } from '../../../pddl/walk';
import type { State } from '../../../task/task';
import type { ActionsView, ActionVerdict, FactRow, FactsView } from '../../views';
import type { GroundLevel } from '../ground-level';
import type { GroundWorld } from '../ground-world';
import { actionView } from './turn-views';

/** A row matches a text that has all the words of `search`. */
export interface RowQuery {
  search?: string;
  limit?: number;
}

const DEFAULT_LIMIT = 5000;
/** How many partial calls are looked at for the one that comes nearest to running. */
const MAX_CANDIDATES = 20_000;

export function matcherOf(search = ''): (text: string) => boolean {
  const words = search.toLowerCase().normalize('NFC').split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

export function factsView(level: GroundLevel, state: State, { search, limit = DEFAULT_LIMIT }: RowQuery): FactsView {
  const { facts, values } = level.snapshot(state);
  const derived = new Set(level.level.domain.rules.map(({ name }) => name));
  const rowOf = ({ name, terms }: Call, changing: Map<string, number>, isDerived = false): FactRow => {
    const text = callText({ name, terms });
    return { text, name, terms, kind: isDerived ? 'derived' : changing.has(text) ? 'changing' : 'static' };
  };
  const matches = matcherOf(search);
  const order = ['changing', 'derived', 'static'];
  const rows = [
    ...facts.map((fact) => rowOf(fact, level.factIndex, derived.has(fact.name))),
    ...values.map(({ fluent, value }) => ({ ...rowOf(fluent, level.numberIndex), value })),
  ]
    .filter(({ text }) => matches(text))
    .sort(
      (first, second) => order.indexOf(first.kind) - order.indexOf(second.kind) || (first.text < second.text ? -1 : 1),
    );
  return { level: level.number, rows: rows.slice(0, limit), total: rows.length };
}

export function actionsView(
  ground: GroundWorld,
  level: GroundLevel,
  state: State,
  { search, limit = DEFAULT_LIMIT }: RowQuery,
): ActionsView {
  const matches = matcherOf(search);
  const applicable = level.inAgentOrder(level.applicable(state).filter((action) => matches(callText(action))));
  return {
    level: level.number,
    declared: ground.project.levels[level.number - 1].domain.actions.map((action) => ({
      name: action.name,
      parameters: action.parameters.map(({ name, types }) => ({
        name,
        objects: level.hierarchy.namesOfType(level.objects, types),
      })),
      place: ground.project.locate(action),
    })),
    applicable: applicable.slice(0, limit).map((action) => actionView(ground, level.number, action)),
    total: applicable.length,
  };
}

/**
 * The calls of an action that come nearest to running, each with the conditions that it lacks. Parameters that
 * `given` leaves open are filled in, those choices first that break the fewest conditions.
 */
export function actionVerdicts(
  level: GroundLevel,
  state: State,
  name: string,
  given: (string | undefined)[],
  limit = 20,
): ActionVerdict[] {
  const action = level.declarationOf({ name, terms: [] });
  if (!action) return [];
  const { interpreter, named } = level.interpret(state);
  const parts = conjuncts(action.precondition).map((part) => ({
    part,
    settledAt: Math.max(
      0,
      ...freeVariables(part).map((variable) => action.parameters.findIndex((each) => each.name === variable)),
    ),
  }));
  let partial: { terms: string[]; broken: number }[] = [{ terms: [], broken: 0 }];
  for (const [position, parameter] of action.parameters.entries()) {
    const fixed = given[position];
    const objects = fixed === undefined ? level.hierarchy.namesOfType(level.objects, parameter.types) : [fixed];
    if (objects.length === 0) return [{ text: `(${name} …)`, unmet: [`an object for ${parameter.name}`] }];
    const settled = parts.filter(({ settledAt }) => settledAt === position);
    partial = partial
      .slice(0, Math.ceil(MAX_CANDIDATES / objects.length))
      .flatMap(({ terms: earlier, broken }) =>
        objects.map((object) => {
          const terms = [...earlier, object];
          const binding = bindParameters(action.parameters, terms);
          return {
            terms,
            broken: broken + settled.filter(({ part }) => !interpreter.holds(named, part, binding)).length,
          };
        }),
      )
      .sort((first, second) => first.broken - second.broken);
  }
  return partial.slice(0, limit).map(({ terms }) => {
    const outcome = interpreter.apply(named, { name, terms });
    const text = callText({ name, terms });
    if (outcome.applicable) return { text, unmet: [] };
    return {
      text,
      unmet:
        outcome.reason === 'precondition'
          ? outcome.unmet.map(printCondition)
          : [`a value for ${printEffect(outcome.effect)}`],
    };
  });
}
