import type { Condition } from '../pddl/model';
import { type Call, callText, type Domain, isVariable, type TypedName } from '../pddl/model';
import { type Binding, bindParameters, substituteCall } from '../pddl/substitute';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { isAdditive } from '../pddl/update-clash';
import { fluentsOf, readsOf, type SimpleEffect, simpleEffects, subconditions } from '../pddl/walk';

/** A step of a plan, with the ground effects that it has in the state at hand. */
export interface EffectiveStep {
  call: Call;
  effects: SimpleEffect[];
}

/** The variables in scope: those with an object, and those that range over their types. */
interface Scope {
  binding: Binding;
  ranging: readonly TypedName[];
}

function within({ binding, ranging }: Scope, variables: readonly TypedName[]): Scope {
  const visible = [...binding].filter(([name]) => !variables.some((variable) => variable.name === name));
  return { binding: new Map(visible), ranging: [...ranging, ...variables] };
}

function targetOf(effect: SimpleEffect): Call {
  return effect.kind === 'numeric' ? effect.fluent : effect.atom;
}

/**
 * Judges whether two steps may happen at one time, by the rule of PDDL 2.1: neither changes what the other reads, and
 * their changes to one fact or number commute.
 */
export class Interference {
  private readonly hierarchy: TypeHierarchy;
  private readonly types: Map<string, string[]>;

  constructor(
    private readonly domain: Domain,
    objects: readonly TypedName[],
  ) {
    this.hierarchy = new TypeHierarchy(domain);
    this.types = new Map([...domain.constants, ...objects].map(({ name, types }) => [name, types]));
  }

  /** Says why the steps interfere, if they do. */
  between(first: EffectiveStep, second: EffectiveStep): string | undefined {
    for (const [writer, other] of [
      [first, second],
      [second, first],
    ]) {
      for (const effect of writer.effects) {
        const target = callText(targetOf(effect));
        if (this.stepReads(other.call, effect))
          return `${callText(writer.call)} changes ${target}, which ${callText(other.call)} reads`;
        if (other.effects.some((theirs) => clash(effect, theirs))) return `both change ${target}`;
      }
    }
    return undefined;
  }

  private stepReads({ name, terms }: Call, change: SimpleEffect): boolean {
    const action = this.domain.actions.find((each) => each.name === name);
    if (!action) return false;
    const scope = { binding: bindParameters(action.parameters, terms), ranging: [] };
    const opened = new Set<string>();
    if (this.reads(action.precondition, scope, change, opened)) return true;
    return simpleEffects(action.effect).some(({ variables, conditions, effect }) => {
      const inner = within(scope, variables);
      if (conditions.some((condition) => this.reads(condition, inner, change, opened))) return true;
      return effect.kind === 'numeric' && this.readsNumber(fluentsOf(effect.value), inner, change);
    });
  }

  /** A derived fact reads all that its rules do. `opened` holds the derived facts that have been looked into. */
  private reads(condition: Condition, scope: Scope, change: SimpleEffect, opened: Set<string>): boolean {
    if (condition.kind === 'compare') return this.readsNumber(readsOf(condition).numbers, scope, change);
    if (condition.kind !== 'atom') {
      const inner = 'variables' in condition ? within(scope, condition.variables) : scope;
      return subconditions(condition).some((part) => this.reads(part, inner, change, opened));
    }
    if (change.kind !== 'numeric' && this.covers(condition.atom, scope, change.atom)) return true;
    const atom = substituteCall(condition.atom, scope.binding);
    if (opened.has(callText(atom))) return false;
    opened.add(callText(atom));
    return this.domain.rules.some(({ name, parameters, body }) => {
      if (name !== atom.name) return false;
      const given = [...bindParameters(parameters, atom.terms)].filter(([, term]) => !isVariable(term));
      return this.reads(body, { binding: new Map(given), ranging: parameters }, change, opened);
    });
  }

  private readsNumber(numbers: Call[], scope: Scope, change: SimpleEffect): boolean {
    return change.kind === 'numeric' && numbers.some((number) => this.covers(number, scope, change.fluent));
  }

  /** Whether `ground` is an instance of `pattern`. */
  private covers(pattern: Call, { binding, ranging }: Scope, ground: Call): boolean {
    if (pattern.name !== ground.name) return false;
    const chosen = new Map(binding);
    return pattern.terms.every((term, index) => {
      const object = ground.terms[index];
      const range = chosen.has(term) ? undefined : ranging.findLast(({ name }) => name === term);
      if (range && this.hierarchy.fits(this.types.get(object) ?? [], range.types)) chosen.set(term, object);
      return (chosen.get(term) ?? term) === object;
    });
  }
}

function clash(one: SimpleEffect, other: SimpleEffect): boolean {
  if (callText(targetOf(one)) !== callText(targetOf(other))) return false;
  if (one.kind === 'numeric') return other.kind === 'numeric' && !(isAdditive(one) && isAdditive(other));
  return other.kind !== 'numeric' && one.kind !== other.kind;
}
