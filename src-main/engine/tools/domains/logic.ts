import { type Condition, type Effect, isVariable, type Term, type TypedName } from '../../pddl/model';
import { printCondition } from '../../pddl/printing/print';
import { substituteCondition } from '../../pddl/substitute';
import type { TypeHierarchy } from '../../pddl/type-hierarchy';
import { conjuncts, subconditions } from '../../pddl/walk';

export const TRUE: Condition = { kind: 'and', parts: [] };
export const FALSE: Condition = { kind: 'or', parts: [] };

export function isTrue(condition: Condition): boolean {
  return condition.kind === 'and' && condition.parts.length === 0;
}

export function isFalse(condition: Condition): boolean {
  return condition.kind === 'or' && condition.parts.length === 0;
}

function joined(kind: 'and' | 'or', given: readonly Condition[]): Condition {
  const parts = given.flatMap((part) => (part.kind === kind ? part.parts : [part]));
  if (parts.some(kind === 'and' ? isFalse : isTrue)) return kind === 'and' ? FALSE : TRUE;
  return parts.length === 1 ? parts[0] : { kind, parts };
}

export function allOf(parts: readonly Condition[]): Condition {
  return joined('and', parts);
}

export function anyOf(parts: readonly Condition[]): Condition {
  return joined('or', parts);
}

/**
 * Tells whether a condition compares numbers. A comparison with a number that has no value fails, and so does its
 * negation. So only for other conditions does `negation` hold exactly where they fail.
 */
export function comparesNumbers(condition: Condition): boolean {
  return condition.kind === 'compare' || subconditions(condition).some(comparesNumbers);
}

export function negation(condition: Condition): Condition {
  if (condition.kind === 'not') return condition.condition;
  if (condition.kind === 'and') return anyOf(condition.parts.map(negation));
  if (condition.kind === 'or') return allOf(condition.parts.map(negation));
  return { kind: 'not', condition };
}

export function quantified(kind: 'exists' | 'forall', variables: TypedName[], condition: Condition): Condition {
  const isSettled = kind === 'exists' ? isFalse(condition) : isTrue(condition);
  return variables.length === 0 || isSettled ? condition : { kind, variables, condition };
}

/** The effects side by side in one, with nested `and`s opened. */
export function effectParts(effect: Effect): Effect[] {
  return effect.kind === 'and' ? effect.parts.flatMap(effectParts) : [effect];
}

/** The truth of conditions, by their text. */
type Known = ReadonlyMap<string, boolean>;

function knowing(known: Known, condition: Condition): Known {
  const more = new Map(known);
  for (const part of conjuncts(condition)) {
    more.set(printCondition(part.kind === 'not' ? part.condition : part), part.kind !== 'not');
  }
  return more;
}

/** Rewrites conditions to shorter ones that hold in the same states. No two variables that it meets may share a name. */
export class Simplifier {
  private readonly types = new Map<Term, string[]>();

  constructor(
    private readonly hierarchy: TypeHierarchy,
    terms: readonly TypedName[],
  ) {
    this.declare(terms);
  }

  declare(terms: readonly TypedName[]): void {
    for (const { name, types } of terms) this.types.set(name, types);
  }

  /** The result has the same meaning wherever `given` holds. */
  simplify(condition: Condition, given: Condition = TRUE): Condition {
    return this.reduce(condition, knowing(new Map(), given));
  }

  /** Whether every object that the term can stand for has one of the types. */
  isOfType(term: Term, wanted: readonly string[]): boolean {
    const types = this.types.get(term) ?? [];
    if (!isVariable(term)) return this.hierarchy.fits(types, wanted);
    return types.every((type) => this.hierarchy.fits([type], wanted));
  }

  private reduce(condition: Condition, known: Known): Condition {
    const reduced = this.rewrite(condition, known);
    const truth = known.get(printCondition(reduced));
    return truth === undefined ? reduced : truth ? TRUE : FALSE;
  }

  private rewrite(condition: Condition, known: Known): Condition {
    switch (condition.kind) {
      case 'equals':
        return this.equality(condition.left, condition.right);
      case 'not':
        return this.negated(condition.condition, known);
      case 'imply':
        return this.reduce({ kind: 'or', parts: [negation(condition.premise), condition.conclusion] }, known);
      case 'and':
      case 'or':
        return this.junction(condition.kind, condition.parts, known);
      case 'forall':
        this.declare(condition.variables);
        return quantified('forall', condition.variables, this.reduce(condition.condition, known));
      case 'exists':
        this.declare(condition.variables);
        return this.existence(condition.variables, this.reduce(condition.condition, known), known);
      default:
        return condition;
    }
  }

  /** A shorter form fails in the same states, but its negation may not. So the `not` first goes down to any comparison. */
  private negated(condition: Condition, known: Known): Condition {
    if (condition.kind === 'compare' || !comparesNumbers(condition)) return negation(this.reduce(condition, known));
    if (condition.kind === 'imply')
      return this.reduce(allOf([condition.premise, negation(condition.conclusion)]), known);
    if (condition.kind !== 'exists' && condition.kind !== 'forall') return this.reduce(negation(condition), known);
    const kind = condition.kind === 'exists' ? 'forall' : 'exists';
    return this.reduce({ ...condition, kind, condition: negation(condition.condition) }, known);
  }

  /** Each part is reduced in the light of the earlier ones, and then of the later ones. */
  private junction(kind: 'and' | 'or', given: readonly Condition[], known: Known): Condition {
    const sweep = (parts: readonly Condition[]): Condition[] => {
      let sofar = known;
      return parts.map((part) => {
        const reduced = this.reduce(part, sofar);
        if (kind === 'and') sofar = knowing(sofar, reduced);
        else if (!comparesNumbers(reduced)) sofar = knowing(sofar, negation(reduced));
        return reduced;
      });
    };
    const first = joined(kind, sweep(given));
    return first.kind === kind ? joined(kind, sweep(first.parts.toReversed()).reverse()) : first;
  }

  private equality(first: Term, second: Term): Condition {
    if (first === second) return TRUE;
    if (!isVariable(first) && !isVariable(second)) return FALSE;
    const [left, right] = [first, second].sort();
    const [leftTypes, rightTypes] = [left, right].map((term) => this.types.get(term));
    if (leftTypes && rightTypes && !this.hierarchy.overlap(leftTypes, rightTypes)) return FALSE;
    return { kind: 'equals', left, right };
  }

  /** A variable that must equal a term of its type gives way to that term. */
  private existence(variables: TypedName[], body: Condition, known: Known): Condition {
    for (const variable of variables) {
      for (const part of conjuncts(body)) {
        if (part.kind !== 'equals' || (part.left !== variable.name && part.right !== variable.name)) continue;
        const term = part.left === variable.name ? part.right : part.left;
        if (!this.isOfType(term, variable.types)) continue;
        const rest = variables.filter((other) => other !== variable);
        return this.existence(
          rest,
          this.reduce(substituteCondition(body, new Map([[variable.name, term]])), known),
          known,
        );
      }
    }
    return quantified('exists', variables, body);
  }
}
