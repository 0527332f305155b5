import type { Condition, Effect, TypedName } from '../../pddl/model';
import { type Binding, substituteCondition, substituteEffect } from '../../pddl/substitute';
import type { SimpleEffect } from '../../pddl/walk';
import { allOf, TRUE } from '../domains/logic';
import type { FreshNames } from '../domains/names';

/** An add, delete or update, for every binding of `variables` that meets `guard`. */
export interface Write {
  variables: TypedName[];
  guard: Condition;
  effect: SimpleEffect;
}

/** Binds parameters and gives every quantified variable a name of its own, so that formulas can be mixed freely. */
export class Renamer {
  constructor(private readonly names: FreshNames) {}

  condition(condition: Condition, binding: Binding): Condition {
    const inner = (part: Condition): Condition => this.condition(part, binding);
    switch (condition.kind) {
      case 'not':
        return { kind: 'not', condition: inner(condition.condition) };
      case 'and':
      case 'or':
        return { kind: condition.kind, parts: condition.parts.map(inner) };
      case 'imply':
        return { kind: 'imply', premise: inner(condition.premise), conclusion: inner(condition.conclusion) };
      case 'exists':
      case 'forall': {
        const [variables, extended] = this.enter(condition.variables, binding);
        return { kind: condition.kind, variables, condition: this.condition(condition.condition, extended) };
      }
      default:
        return substituteCondition(condition, binding);
    }
  }

  writes(effect: Effect, binding: Binding, variables: TypedName[] = [], guard = TRUE): Write[] {
    switch (effect.kind) {
      case 'and':
        return effect.parts.flatMap((part) => this.writes(part, binding, variables, guard));
      case 'when':
        return this.writes(
          effect.effect,
          binding,
          variables,
          allOf([guard, this.condition(effect.condition, binding)]),
        );
      case 'forall': {
        const [own, extended] = this.enter(effect.variables, binding);
        return this.writes(effect.effect, extended, [...variables, ...own], guard);
      }
      default:
        return [{ variables, guard, effect: substituteEffect(effect, binding) as SimpleEffect }];
    }
  }

  /** The same write under new names. */
  copy(write: Write): Write {
    if (write.variables.length === 0) return { ...write, guard: this.condition(write.guard, new Map()) };
    const [variables, binding] = this.enter(write.variables, new Map());
    const effect = substituteEffect(write.effect, binding) as SimpleEffect;
    return { variables, guard: this.condition(write.guard, binding), effect };
  }

  private enter(quantified: TypedName[], binding: Binding): [TypedName[], Binding] {
    const variables = quantified.map(({ name, types }) => ({ name: this.names.take(name), types }));
    const renamed = quantified.map(({ name }, index) => [name, variables[index].name] as const);
    return [variables, new Map([...binding, ...renamed])];
  }
}
