import { Interpreter } from '../../../pddl/interpreter/interpreter';
import { type Call, callText } from '../../../pddl/model';
import { printCondition, printEffect } from '../../../pddl/printing/print';
import { bindParameters } from '../../../pddl/substitute';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { conjuncts, freeVariables } from '../../../pddl/walk';
import { withoutAbsent } from '../../../project/presence';
import type { Level, Project } from '../../../project/project';
import { actionView, declarationOf } from '../site/action-views';
import type { SiteState } from '../site/site-state';
import type { ActionsView, ActionVerdict, FactRow, FactsView } from '../site/views';

/** A filter for a list. A row matches if its text contains all the words of `search`. */
export interface RowQuery {
  search?: string;
  limit?: number;
}

const DEFAULT_LIMIT = 5000;
/** The most partial calls that are examined in the search for the one that comes nearest to running. */
const MAX_CANDIDATES = 20_000;

export function matcherOf(search = ''): (text: string) => boolean {
  const words = search.toLowerCase().normalize('NFC').split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

export function factsView(
  { levels }: Project,
  state: SiteState,
  { search, limit = DEFAULT_LIMIT }: RowQuery,
): FactsView {
  const { facts, values } = state.snapshot();
  const changing = state.changing();
  const derived = new Set(levels[state.level - 1].domain.rules.map(({ name }) => name));
  const rowOf = ({ name, terms }: Call, isDerived = false): FactRow => {
    const text = callText({ name, terms });
    return { text, name, terms, kind: isDerived ? 'derived' : changing.has(text) ? 'changing' : 'static' };
  };
  const matches = matcherOf(search);
  const order = ['changing', 'derived', 'static'];
  const rows = [
    ...facts.map((fact) => rowOf(fact, derived.has(fact.name))),
    ...values.map(({ fluent, value }) => ({ ...rowOf(fluent), value })),
  ]
    .filter(({ text }) => matches(text))
    .sort(
      (first, second) => order.indexOf(first.kind) - order.indexOf(second.kind) || (first.text < second.text ? -1 : 1),
    );
  return { level: state.level, rows: rows.slice(0, limit), total: rows.length };
}

function objectsOfTypes({ domain, problem }: Level, types: string[]): string[] {
  return new TypeHierarchy(domain).namesOfType([...domain.constants, ...problem.objects], types);
}

export function actionsView(
  project: Project,
  state: SiteState,
  { search, limit = DEFAULT_LIMIT }: RowQuery,
): ActionsView {
  const matches = matcherOf(search);
  const level = project.levels[state.level - 1];
  const { calls, total } = state.applicable({ matches: (call) => matches(callText(call)), limit });
  return {
    level: state.level,
    declared: level.domain.actions.map((action) => ({
      name: action.name,
      parameters: action.parameters.map(({ name, types }) => ({
        name,
        objects: objectsOfTypes(level, types),
      })),
      place: project.locate(action),
    })),
    applicable: calls.map((call) => actionView({ project }, state.level, call)),
    total,
  };
}

/**
 * Lists the calls of an action that come nearest to running, each with the conditions that fail. The parameters that
 * `given` leaves open are filled in, starting with the choices that break the fewest conditions.
 */
export function actionVerdicts(
  project: Project,
  state: SiteState,
  name: string,
  given: (string | undefined)[],
  limit = 20,
): ActionVerdict[] {
  const action = declarationOf(project, state.level, { name, terms: [] });
  if (!action) return [];
  const level = project.levels[state.level - 1];
  const { domain, problem } = withoutAbsent(level, state.absent);
  const interpreter = new Interpreter(domain, problem);
  const named = interpreter.state(state.snapshot());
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
    const objects = fixed === undefined ? objectsOfTypes(level, parameter.types) : [fixed];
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
