import {
  type ConditionalEffect,
  type CostTerm,
  type GroundAction,
  type GroundCondition,
  type GroundExpression,
  type GroundUpdate,
  isTrivial,
  NO_CONDITION,
} from '../task';
import type { ActionCosts } from './action-costs';
import type { GroundingContext } from './context';
import { isStatic, type SlotFormula, type SlotPattern, type SlotVariable } from './formula';
import { type Instantiator, isUndefined } from './instantiator';
import type { RuleCollector } from './rule-collector';
import type { ActionSchema, GroundingSchema, NumericEffect, Update } from './schemas';

const NONE: readonly never[] = [];
/** How many literals weigh as much as one ground action against the size limit. */
const LITERALS_PER_ACTION = 32;

/** The effects of one action while they are gathered. */
interface Effects {
  adds: number[];
  deletes: number[];
  updates: GroundUpdate[];
  conditional: ConditionalEffect[];
  charges: CostTerm[];
  cost: number;
}

/** A nested effect's instances, by the row of their action. */
interface Nested {
  schema: GroundingSchema;
  conditions: SlotFormula[];
  rows: (number[] | undefined)[];
}

/** Turns the instances of action schemas into ground actions. */
export class ActionBuilder {
  readonly actions: GroundAction[] = [];
  private readonly effects: Effects = { adds: [], deletes: [], updates: [], conditional: [], charges: [], cost: 0 };

  constructor(
    private readonly universe: GroundingContext,
    private readonly instantiator: Instantiator,
    private readonly book: RuleCollector,
    private readonly pricing: ActionCosts,
  ) {}

  add(schema: ActionSchema): void {
    const { universe, book } = this;
    const conditions = undecided(schema);
    const nested = schema.nested.map((inner) => this.byAction(inner, schema));
    const rows = schema.instances.sortedRows(universe.objects.length);
    for (let i = 0; i < rows.length; i++) {
      const literalCount = book.literalCount;
      universe.tick();
      schema.instances.load(rows[i], universe.values, schema.slots);
      const precondition = book.condition(this.instantiator.draft(conditions));
      if (precondition) this.build(schema, rows[i], precondition, nested);
      const extra = book.literalCount - literalCount;
      if (extra > LITERALS_PER_ACTION) universe.grow(schema.title, extra / LITERALS_PER_ACTION);
    }
  }

  private build(schema: ActionSchema, row: number, precondition: GroundCondition, nested: Nested[]): void {
    const { effects } = this;
    effects.cost = this.pricing.base;
    this.addFacts(schema.adds, effects.adds);
    this.addFacts(schema.deletes, effects.deletes);
    for (let i = 0; i < nested.length; i++) {
      for (const inner of nested[i].rows[row] ?? NONE) this.addNested(nested[i], inner);
    }
    const isDefined = schema.numeric.length === 0 || this.addNumeric(schema.numeric, NONE, NO_CONDITION);
    const { name, terms } = this.universe.callOf(schema.instances, row);
    const adds = distinct(drain(effects.adds), NONE);
    const action: GroundAction = {
      index: this.actions.length,
      name,
      terms,
      precondition,
      adds,
      deletes: distinct(drain(effects.deletes), adds),
      updates: drain(effects.updates),
      conditional: drain(effects.conditional),
      cost: effects.cost,
      charges: effects.charges.length > 0 ? drain(effects.charges) : undefined,
    };
    if (isDefined) this.actions.push(action);
  }

  private byAction(schema: GroundingSchema, action: GroundingSchema): Nested {
    const { values, objects } = this.universe;
    const rows: Nested['rows'] = new Array(action.instances.size).fill(undefined);
    for (const row of schema.instances.sortedRows(objects.length)) {
      schema.instances.load(row, values, schema.slots);
      const owner = action.instances.find(values, action.slots);
      if (rows[owner]?.push(row) === undefined) rows[owner] = [row];
    }
    return { schema, conditions: undecided(schema), rows };
  }

  private addNested({ schema, conditions }: Nested, row: number): void {
    const { effects } = this;
    this.universe.tick();
    schema.instances.load(row, this.universe.values, schema.slots);
    const adds = this.addFacts(schema.adds, []);
    const deletes = this.addFacts(schema.deletes, []);
    if (adds.length + deletes.length === 0) return;
    const condition = this.book.condition(this.instantiator.draft(conditions));
    if (!condition) return;
    if (isTrivial(condition)) {
      for (const fact of adds) effects.adds.push(fact);
      for (const fact of deletes) effects.deletes.push(fact);
    } else effects.conditional.push({ condition, adds: drain(adds), deletes: drain(deletes), updates: NONE });
  }

  private addFacts(patterns: readonly SlotPattern[], into: number[]): number[] {
    for (let i = 0; i < patterns.length; i++) {
      const fact = this.instantiator.code(patterns[i]);
      if (fact >= 0) into.push(fact);
    }
    return into;
  }

  /** `guards` are the conditions around the effects. Returns false where the action can never have a value. */
  private addNumeric(parts: readonly NumericEffect[], guards: readonly SlotFormula[], when: GroundCondition): boolean {
    return parts.every((part) => {
      if (part.kind === 'update') return this.addUpdate(part, when);
      const inner = part.condition ? [...guards, part.condition] : guards;
      return this.everyBinding(part.variables, () => {
        const condition = part.condition ? this.book.condition(this.instantiator.draft(inner)) : when;
        return !condition || this.addNumeric(part.parts, inner, condition);
      });
    });
  }

  private addUpdate(update: Update, condition: GroundCondition): boolean {
    const { effects } = this;
    const always = isTrivial(condition);
    const value = this.instantiator.expression(update.value);
    if (always && isUndefined(value)) return false;
    const index = this.instantiator.code(update.target);
    if (index >= 0) {
      const ground = { assignment: update.assignment, index, value };
      const isLate = effects.conditional.some((effect) => effect.updates.some((other) => other.index === index));
      if (always && !isLate) effects.updates.push(ground);
      else effects.conditional.push({ condition, adds: NONE, deletes: NONE, updates: [ground] });
    }
    const price = this.pricing.priceOf(update);
    if (always && value.kind === 'constant') effects.cost += price * value.value;
    else if (price !== 0 || (index < 0 && (value.kind !== 'constant' || isUndefined(value)))) {
      effects.charges.push({ condition, value: scaled(value, price) });
    }
    return true;
  }

  private everyBinding(variables: readonly SlotVariable[], visit: () => boolean, bound = 0): boolean {
    this.universe.tick();
    if (bound === variables.length) return visit();
    return variables[bound].objects.every((object) => {
      this.universe.values[variables[bound].slot] = object;
      return this.everyBinding(variables, visit, bound + 1);
    });
  }
}

/** The conditions that the joins have not already settled. */
export function undecided(schema: GroundingSchema): SlotFormula[] {
  return schema.conditions.filter((condition) => !isStatic(condition));
}

/** Empties a list into one of the exact size. */
function drain<T>(items: T[]): readonly T[] {
  if (items.length === 0) return NONE;
  const copy = items.slice();
  items.length = 0;
  return copy;
}

function distinct(facts: readonly number[], except: readonly number[]): readonly number[] {
  if (facts.length > 32) return [...new Set(facts)].filter((fact) => !except.includes(fact));
  for (let i = 0; i < facts.length; i++) {
    if (facts.indexOf(facts[i]) < i || except.includes(facts[i])) {
      return facts.filter((fact, at) => facts.indexOf(fact) === at && !except.includes(fact));
    }
  }
  return facts;
}

function scaled(value: GroundExpression, factor: number): GroundExpression {
  if (value.kind === 'constant') return { kind: 'constant', value: value.value * factor };
  if (factor === 1) return value;
  return { kind: 'arithmetic', operator: '*', operands: [{ kind: 'constant', value: factor }, value] };
}
