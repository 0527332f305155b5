import {
  type Call,
  CLOCK,
  callText,
  type Domain,
  type Problem,
  TIME_OF_DAY,
  TOTAL_COST,
  TOTAL_TIME,
} from '../../model';
import type { Span } from '../../syntax/line-index';
import { effectReadsOf, fluentsOf, readsOf, simpleEffects, writesOf } from '../../walk';
import type { ReadContext } from './read-context';

function numbersUsed({ actions, rules }: Domain): Call[] {
  return [
    ...rules.flatMap(({ body }) => readsOf(body).numbers),
    ...actions.flatMap(({ precondition, effect }) => [
      ...readsOf(precondition).numbers,
      ...effectReadsOf(effect).numbers,
      ...writesOf(effect).numbers,
    ]),
  ];
}

function assignedFunctions({ actions }: Domain): string[] {
  return actions.flatMap((action) =>
    simpleEffects(action.effect).flatMap(({ effect }) =>
      effect.kind === 'numeric' && effect.assignment === 'assign' ? [effect.fluent.name] : [],
    ),
  );
}

/**
 * Lists the functions that the domain uses and those that it assigns. The warnings need nothing else from its actions.
 */
export function numberUseOf(domain: Domain): { used: string[]; assigned: string[] } {
  const names = (all: string[]): string[] => [...new Set(all)].sort();
  return { used: names(numbersUsed(domain).map(({ name }) => name)), assigned: names(assignedFunctions(domain)) };
}

/** Warns of numbers that are used but can never have a value, which authors often take to start at 0. */
export function warnOfValueless(reading: ReadContext, init: Span, domain: Domain, problem: Problem): void {
  const functions = domain.functions.filter(({ name }) => name !== TOTAL_COST);
  if (functions.length === 0) return;
  const { used, assigned } = numberUseOf(domain);
  // A world with a clock sets its two numbers itself.
  const exempt = new Set([TOTAL_COST, TOTAL_TIME, CLOCK, TIME_OF_DAY, ...assigned]);
  const warn = (span: Span, what: string): undefined =>
    reading.warn(span, 'no-value', `:init gives ${what} no value; a number does not start at 0 by itself`);

  const given = new Set(problem.values.map(({ fluent }) => fluent.name));
  const objects = [...reading.objects.values()];
  for (const { name, parameters } of functions) {
    if (exempt.has(name) || given.has(name) || !used.includes(name)) continue;
    if (!parameters.every(({ types }) => objects.some((object) => reading.types.fits(object.types, types)))) continue;
    warn(init, `"${name}"`);
    exempt.add(name);
  }

  const measured = [...readsOf(problem.goal).numbers, ...(problem.metric ? fluentsOf(problem.metric.expression) : [])];
  for (const fluent of measured) {
    if (exempt.has(fluent.name) || !fluent.terms.every((term) => reading.objects.has(term))) continue;
    const text = callText(fluent);
    if (!problem.values.some((value) => value.fluent.name === fluent.name && callText(value.fluent) === text))
      warn(reading.spanOf(fluent) ?? init, text);
  }
}
