import { type Job, LimitError, throwIfStopped } from '../../base/job';
import type { Call, Condition, Domain, Expression, Problem, Term, TypedName } from '../../pddl/model';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import type { Quantity, SlotFormula, SlotPattern, SlotVariable } from './formula';
import { Relation } from './relation';

/** The slot of each variable in reach. */
export type SlotScope = ReadonlyMap<string, number>;
export const NO_SCOPE: SlotScope = new Map();

const STEPS_PER_POLL = 8192;

/** Holds the interned objects, predicates and functions of one grounding, and checks its limits of time and size. */
export class GroundingContext {
  readonly objects: string[] = [];
  /** The object that each slot holds now. Every variable has a slot of its own, and so has every constant. */
  readonly values: number[] = [];
  readonly predicates = new Map<string, Relation>();
  readonly functions = new Map<string, Relation>();
  /** The first value of each row of a function. A row past the end is undefined. */
  readonly firstValues = new Map<Relation, number[]>();
  private readonly constantSlots = new Map<string, number>();
  private readonly declared: TypedName[];
  private readonly hierarchy: TypeHierarchy;
  private readonly ranges = new Map<string, Omit<SlotVariable, 'slot'>>();
  private readonly sizes = new Map<string, number>();
  private size = 0;
  private steps = 0;

  constructor(
    domain: Domain,
    problem: Problem,
    private readonly job: Job,
    readonly maxSize: number,
  ) {
    this.hierarchy = new TypeHierarchy(domain);
    this.declared = [...domain.constants, ...problem.objects];
    for (const object of this.declared) this.slotOf(object.name, NO_SCOPE);
    for (const { name, parameters } of domain.predicates) relationIn(this.predicates, name, parameters.length);
    for (const { name, parameters } of domain.functions) relationIn(this.functions, name, parameters.length);
  }

  /** Counts one step of work. */
  tick(): void {
    if (++this.steps % STEPS_PER_POLL !== 0) return;
    if (this.job.isShortOfMemory?.()) this.refuse('the task does not fit in the memory at hand');
    this.job.report({ label: 'Grounding' });
    throwIfStopped(this.job);
  }

  /** Counts what `culprit`, as `the action move`, adds to the task, in units of one ground action. */
  grow(culprit: string, amount: number): void {
    this.sizes.set(culprit, (this.sizes.get(culprit) ?? 0) + amount);
    this.size += amount;
    if (this.size > this.maxSize)
      this.refuse(`the task passes the limit of ${this.maxSize} ground actions, effects and rules`);
  }

  private refuse(why: string): never {
    const [largest] = [...this.sizes].reduce((most, entry) => (entry[1] > most[1] ? entry : most), ['the problem', 0]);
    throw new LimitError('size', `${largest} has too many instances: ${why}`);
  }

  predicate(name: string, arity: number): Relation {
    return relationIn(this.predicates, name, arity);
  }

  atom(call: Call, scope: SlotScope): SlotPattern {
    const slots = call.terms.map((term) => this.slotOf(term, scope));
    return { relation: this.predicate(call.name, slots.length), slots };
  }

  fluent(call: Call, scope: SlotScope): SlotPattern {
    const slots = call.terms.map((term) => this.slotOf(term, scope));
    return { relation: relationIn(this.functions, call.name, slots.length), slots };
  }

  callOf(relation: Relation, row: number): Call {
    const terms = new Array<string>(relation.arity);
    for (let i = 0; i < relation.arity; i++) terms[i] = this.objects[relation.cells[row * relation.arity + i]];
    return { name: relation.name, terms };
  }

  firstValue(relation: Relation, row: number): number {
    return this.firstValues.get(relation)?.[row] ?? Number.NaN;
  }

  declare(names: readonly TypedName[], outer: SlotScope): { variables: SlotVariable[]; scope: SlotScope } {
    const scope = new Map(outer);
    const variables = names.map(({ name, types }): SlotVariable => {
      const slot = this.values.push(0) - 1;
      const { objects, admits } = this.rangeOf(types);
      scope.set(name, slot);
      return { slot, objects, admits };
    });
    return { variables, scope };
  }

  formula(condition: Condition, scope: SlotScope, negated = false): SlotFormula {
    switch (condition.kind) {
      case 'atom': {
        const { relation, slots } = this.atom(condition.atom, scope);
        return { kind: 'atom', negated, relation, slots };
      }
      case 'equals':
        return { kind: 'equals', negated, slots: [condition.left, condition.right].map((t) => this.slotOf(t, scope)) };
      case 'compare': {
        const [left, right] = [this.quantity(condition.left, scope), this.quantity(condition.right, scope)];
        return { kind: 'compare', negated, comparator: condition.comparator, left, right };
      }
      case 'not':
        return this.formula(condition.condition, scope, !negated);
      case 'and':
      case 'or': {
        const parts = condition.parts.map((part) => this.formula(part, scope, negated));
        return { kind: (condition.kind === 'and') === negated ? 'or' : 'and', parts };
      }
      case 'imply': {
        const premise = this.formula(condition.premise, scope, !negated);
        return { kind: negated ? 'and' : 'or', parts: [premise, this.formula(condition.conclusion, scope, negated)] };
      }
      default: {
        const inner = this.declare(condition.variables, scope);
        const body = this.formula(condition.condition, inner.scope, negated);
        const kind = (condition.kind === 'exists') === negated ? 'forall' : 'exists';
        return { kind, variables: inner.variables, body };
      }
    }
  }

  quantity(expression: Expression, scope: SlotScope): Quantity {
    if (expression.kind === 'number') return expression;
    if (expression.kind === 'fluent') return { kind: 'fluent', ...this.fluent(expression.fluent, scope) };
    const operands = expression.operands.map((operand) => this.quantity(operand, scope));
    return { kind: 'arithmetic', operator: expression.operator, operands };
  }

  private slotOf(term: Term, scope: SlotScope): number {
    let slot = scope.get(term) ?? this.constantSlots.get(term);
    if (slot === undefined) {
      slot = this.values.push(this.objects.push(term) - 1) - 1;
      this.constantSlots.set(term, slot);
    }
    return slot;
  }

  private rangeOf(types: readonly string[]): Omit<SlotVariable, 'slot'> {
    const key = types.join(' ');
    let range = this.ranges.get(key);
    if (!range) {
      const names = new Set(this.hierarchy.namesOfType(this.declared, types));
      const objects = [...names].map((name) => this.values[this.slotOf(name, NO_SCOPE)]);
      range = { objects, admits: new Uint8Array(this.objects.length) };
      for (const object of objects) range.admits[object] = 1;
      this.ranges.set(key, range);
    }
    return range;
  }
}

/** A use with the wrong number of terms, as a model with errors may hold, gets a relation of its own. */
function relationIn(relations: Map<string, Relation>, name: string, arity: number): Relation {
  const usual = relations.get(name);
  if (usual?.arity === arity) return usual;
  const key = usual ? `${name} ${arity}` : name;
  const relation = relations.get(key) ?? new Relation(name, arity);
  relations.set(key, relation);
  return relation;
}
