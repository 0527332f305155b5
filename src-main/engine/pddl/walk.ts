import { type Call, type Condition, type Effect, type Expression, isVariable, type TypedName } from './model';

/** The parts of a condition that must all hold, with nested `and`s opened. */
export function conjuncts(condition: Condition): Condition[] {
  return condition.kind === 'and' ? condition.parts.flatMap(conjuncts) : [condition];
}

/** The conditions directly inside one. */
export function subconditions(condition: Condition): Condition[] {
  switch (condition.kind) {
    case 'and':
    case 'or':
      return condition.parts;
    case 'imply':
      return [condition.premise, condition.conclusion];
    case 'not':
    case 'exists':
    case 'forall':
      return [condition.condition];
    default:
      return [];
  }
}

export interface Literal {
  atom: Call;
  /** True if the atom is under an odd number of negations. The premise of an `imply` counts as one. */
  negated: boolean;
}

export function literalsOf(condition: Condition, negated = false): Literal[] {
  if (condition.kind === 'atom') return [{ atom: condition.atom, negated }];
  return subconditions(condition).flatMap((part, index) => {
    const flips = condition.kind === 'not' || (condition.kind === 'imply' && index === 0);
    return literalsOf(part, negated !== flips);
  });
}

export function fluentsOf(expression: Expression): Call[] {
  if (expression.kind === 'arithmetic') return expression.operands.flatMap(fluentsOf);
  return expression.kind === 'fluent' ? [expression.fluent] : [];
}

function comparedFluents(condition: Condition): Call[] {
  if (condition.kind === 'compare') return [...fluentsOf(condition.left), ...fluentsOf(condition.right)];
  return subconditions(condition).flatMap(comparedFluents);
}

export interface Reads {
  facts: Call[];
  numbers: Call[];
}

/** Lists the calls in a condition. Derived predicates are not replaced by their definitions. */
export function readsOf(condition: Condition): Reads {
  return { facts: literalsOf(condition).map(({ atom }) => atom), numbers: comparedFluents(condition) };
}

export type SimpleEffect = Extract<Effect, { kind: 'add' | 'delete' | 'numeric' }>;

/** An add, delete or update, with the `forall`s and `when`s around it. */
export interface GuardedEffect {
  variables: TypedName[];
  conditions: Condition[];
  effect: SimpleEffect;
}

/** Lists the simple effects in the order written. Variables keep their names, so an inner one may hide an outer one. */
export function simpleEffects(
  effect: Effect,
  variables: TypedName[] = [],
  conditions: Condition[] = [],
): GuardedEffect[] {
  switch (effect.kind) {
    case 'and':
      return effect.parts.flatMap((part) => simpleEffects(part, variables, conditions));
    case 'when':
      return simpleEffects(effect.effect, variables, [...conditions, effect.condition]);
    case 'forall':
      return simpleEffects(effect.effect, [...variables, ...effect.variables], conditions);
    default:
      return [{ variables, conditions, effect }];
  }
}

/** The calls in an effect's conditions and in the values that it assigns. */
export function effectReadsOf(effect: Effect): Reads {
  const simple = simpleEffects(effect);
  const { facts, numbers } = readsOf({ kind: 'and', parts: [...new Set(simple.flatMap((part) => part.conditions))] });
  const operands = simple.flatMap((part) => (part.effect.kind === 'numeric' ? fluentsOf(part.effect.value) : []));
  return { facts, numbers: [...numbers, ...operands] };
}

export interface Writes {
  adds: Call[];
  deletes: Call[];
  numbers: Call[];
}

/** The calls that an effect may change. */
export function writesOf(effect: Effect): Writes {
  const writes: Writes = { adds: [], deletes: [], numbers: [] };
  for (const { effect: part } of simpleEffects(effect)) {
    if (part.kind === 'numeric') writes.numbers.push(part.fluent);
    else (part.kind === 'add' ? writes.adds : writes.deletes).push(part.atom);
  }
  return writes;
}

/** The variables that no quantifier inside the condition binds, each once. */
export function freeVariables(condition: Condition): string[] {
  let terms: string[];
  if (condition.kind === 'atom') terms = condition.atom.terms;
  else if (condition.kind === 'equals') terms = [condition.left, condition.right];
  else if (condition.kind === 'compare') terms = comparedFluents(condition).flatMap((fluent) => fluent.terms);
  else terms = subconditions(condition).flatMap(freeVariables);
  const free = new Set(terms.filter(isVariable));
  if ('variables' in condition) for (const { name } of condition.variables) free.delete(name);
  return [...free];
}
