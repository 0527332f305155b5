import { type Action, type Call, type Condition, type Effect, TOTAL_COST, type TypedName } from '../../../pddl/model';
import { fluentsOf, readsOf, subconditions } from '../../../pddl/walk';
import { allOf, anyOf, effectParts, FALSE, negation, quantified, TRUE } from '../../domains/logic';
import { namesOf } from '../../domains/names';

/** Takes predicates, functions and types out of actions, so that an action applies wherever it might have. */
export class ActionRelaxer {
  /** Set once an effect that stays was found to depend on what goes. */
  isSpoilt = false;

  /** `types` holds the subtypes too, and `constants` the domain's objects of those types. */
  constructor(
    private readonly names: ReadonlySet<string>,
    private readonly types: ReadonlySet<string>,
    private readonly constants: readonly string[],
  ) {}

  action(action: Action): Action {
    const [parameters, gone] = this.enter(action.parameters, this.constants);
    return {
      ...action,
      parameters,
      agents: action.agents.filter((agent) => !gone.includes(agent)),
      precondition: this.condition(action.precondition, gone, true),
      effect: { kind: 'and', parts: this.effects(action.effect, gone) },
    };
  }

  touches(condition: Condition, gone: readonly string[] = this.constants): boolean {
    if (condition.kind === 'equals') return gone.includes(condition.left) || gone.includes(condition.right);
    if (condition.kind === 'atom' || condition.kind === 'compare') {
      const { facts, numbers } = readsOf(condition);
      return [...facts, ...numbers].some((call) => this.isGone(call, gone));
    }
    const [kept, inner] = this.enter('variables' in condition ? condition.variables : [], gone);
    const losesVariable = 'variables' in condition && kept.length < condition.variables.length;
    return losesVariable || subconditions(condition).some((part) => this.touches(part, inner));
  }

  private isGone({ name, terms }: Call, gone: readonly string[]): boolean {
    return this.names.has(name) || terms.some((term) => gone.includes(term));
  }

  /** The variables that stay, and the terms that are gone inside their scope. */
  private enter(variables: TypedName[], gone: readonly string[]): [TypedName[], string[]] {
    const kept = variables
      .map(({ name, types }) => ({ name, types: types.filter((type) => !this.types.has(type)) }))
      .filter(({ types }) => types.length > 0);
    return [kept, [...gone, ...namesOf(variables)].filter((name) => !namesOf(kept).includes(name))];
  }

  /** What is gone takes the value `wanted`. */
  private condition(condition: Condition, gone: readonly string[], wanted: boolean): Condition {
    if (!this.touches(condition, gone)) return condition;
    const inner = (part: Condition): Condition => this.condition(part, gone, wanted);
    switch (condition.kind) {
      case 'not':
        return negation(this.condition(condition.condition, gone, !wanted));
      case 'and':
        return allOf(condition.parts.map(inner));
      case 'or':
        return anyOf(condition.parts.map(inner));
      case 'imply':
        return anyOf([inner(negation(condition.premise)), inner(condition.conclusion)]);
      case 'exists':
      case 'forall': {
        const [variables, goneInside] = this.enter(condition.variables, gone);
        return quantified(condition.kind, variables, this.condition(condition.condition, goneInside, wanted));
      }
      default:
        return wanted ? TRUE : FALSE;
    }
  }

  private effects(effect: Effect, gone: readonly string[]): Effect[] {
    const around = (inner: Effect, goneInside: readonly string[]): Effect[] => {
      const parts = this.effects(inner, goneInside);
      return parts.length > 1 ? [{ kind: 'and', parts }] : parts;
    };
    switch (effect.kind) {
      case 'and':
        return effectParts(effect).flatMap((part) => this.effects(part, gone));
      case 'when': {
        const kept = around(effect.effect, gone).map((inner) => ({ ...effect, effect: inner }));
        if (kept.length > 0 && this.touches(effect.condition, gone)) this.isSpoilt = true;
        return kept;
      }
      case 'forall': {
        const [variables, goneInside] = this.enter(effect.variables, gone);
        return around(effect.effect, goneInside).map((inner) =>
          variables.length > 0 ? { kind: 'forall', variables, effect: inner } : inner,
        );
      }
      case 'numeric':
        if (this.isGone(effect.fluent, gone)) return [];
        if (!fluentsOf(effect.value).some((fluent) => this.isGone(fluent, gone))) return [effect];
        if (effect.fluent.name !== TOTAL_COST) this.isSpoilt = true;
        return [];
      default:
        return this.isGone(effect.atom, gone) ? [] : [effect];
    }
  }
}
