import type { Call, Condition, Effect, Expression, Term, TypedName } from './model';
import type { TypeHierarchy } from './type-hierarchy';

/** Maps variables to the terms that replace them. */
export type Binding = ReadonlyMap<string, Term>;

export function bindParameters(parameters: readonly TypedName[], terms: readonly Term[]): Map<string, Term> {
  return new Map(parameters.map(({ name }, index) => [name, terms[index]]));
}

export function substituteCall(call: Call, binding: Binding): Call {
  return { name: call.name, terms: call.terms.map((term) => binding.get(term) ?? term) };
}

function substituteExpression(expression: Expression, binding: Binding): Expression {
  switch (expression.kind) {
    case 'number':
      return expression;
    case 'fluent':
      return { kind: 'fluent', fluent: substituteCall(expression.fluent, binding) };
    case 'arithmetic':
      return { ...expression, operands: expression.operands.map((operand) => substituteExpression(operand, binding)) };
  }
}

/** The binding inside a quantifier. Its variables hide outer ones, and are renamed where they would capture a term. */
function enter(quantified: TypedName[], body: object, binding: Binding): { variables: TypedName[]; inner: Binding } {
  const inner = new Map(binding);
  for (const { name } of quantified) inner.delete(name);
  const incoming = new Set(inner.values());
  const variables = quantified.map((variable) => {
    if (!incoming.has(variable.name)) return variable;
    const written = JSON.stringify([quantified, body]);
    let suffix = 2;
    while (incoming.has(`${variable.name}-${suffix}`) || written.includes(`"${variable.name}-${suffix}"`)) suffix++;
    const name = `${variable.name}-${suffix}`;
    inner.set(variable.name, name);
    return { ...variable, name };
  });
  return { variables, inner };
}

export function substituteCondition(condition: Condition, binding: Binding): Condition {
  switch (condition.kind) {
    case 'atom':
      return { kind: 'atom', atom: substituteCall(condition.atom, binding) };
    case 'equals': {
      const { left, right } = condition;
      return { kind: 'equals', left: binding.get(left) ?? left, right: binding.get(right) ?? right };
    }
    case 'compare': {
      const { left, right } = condition;
      return { ...condition, left: substituteExpression(left, binding), right: substituteExpression(right, binding) };
    }
    case 'not':
      return { kind: 'not', condition: substituteCondition(condition.condition, binding) };
    case 'and':
    case 'or':
      return { kind: condition.kind, parts: condition.parts.map((part) => substituteCondition(part, binding)) };
    case 'imply':
      return {
        kind: 'imply',
        premise: substituteCondition(condition.premise, binding),
        conclusion: substituteCondition(condition.conclusion, binding),
      };
    case 'exists':
    case 'forall': {
      const { variables, inner } = enter(condition.variables, condition.condition, binding);
      return { kind: condition.kind, variables, condition: substituteCondition(condition.condition, inner) };
    }
  }
}

export function substituteEffect(effect: Effect, binding: Binding): Effect {
  switch (effect.kind) {
    case 'add':
    case 'delete':
      return { kind: effect.kind, atom: substituteCall(effect.atom, binding) };
    case 'numeric':
      return {
        ...effect,
        fluent: substituteCall(effect.fluent, binding),
        value: substituteExpression(effect.value, binding),
      };
    case 'and':
      return { kind: 'and', parts: effect.parts.map((part) => substituteEffect(part, binding)) };
    case 'when':
      return {
        kind: 'when',
        condition: substituteCondition(effect.condition, binding),
        effect: substituteEffect(effect.effect, binding),
      };
    case 'forall': {
      const { variables, inner } = enter(effect.variables, effect.effect, binding);
      return { kind: 'forall', variables, effect: substituteEffect(effect.effect, inner) };
    }
  }
}

/** The objects over which variables range. */
export interface TypedObjects {
  objects: readonly TypedName[];
  hierarchy: TypeHierarchy;
}

export function* bindingsOf(
  universe: TypedObjects,
  variables: readonly TypedName[],
  outer: Binding,
): Generator<Binding> {
  if (variables.length === 0) {
    yield outer;
    return;
  }
  const [first, ...rest] = variables;
  for (const name of universe.hierarchy.namesOfType(universe.objects, first.types)) {
    yield* bindingsOf(universe, rest, new Map(outer).set(first.name, name));
  }
}
