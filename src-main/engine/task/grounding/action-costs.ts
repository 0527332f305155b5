import { type Metric, TOTAL_COST, TOTAL_TIME } from '../../pddl/model';
import { isAdditive } from '../../pddl/update-clash';
import type { GroundExpression, GroundMetric } from '../task';
import { type GroundingContext, NO_SCOPE } from './context';
import { patternsOf, type Quantity, type SlotPattern } from './formula';
import type { Instantiator } from './instantiator';
import { ALWAYS, CHANGING, type Relation } from './relation';
import { type ActionSchema, numericParts, type Update } from './schemas';

/** Weights by relation and row. */
type Weights = Map<Relation, Map<number, number>>;

/**
 * Turns the metric into costs of actions. Where it is a weighted sum of numbers that actions only
 * increase and decrease, each update has a price. Any other metric is read off the states.
 */
export class ActionCosts {
  /** What every action costs before its updates. */
  base = 1;
  private readonly totalCost: SlotPattern;
  private readonly quantity: Quantity | undefined;
  private readonly sign: 1 | -1;
  private readonly weights: Weights = new Map();
  private isSum = true;

  /** Call this once it is known which numbers change, and before they get their indices. */
  constructor(
    private readonly universe: GroundingContext,
    private readonly instantiator: Instantiator,
    metric: Metric | undefined,
    actions: readonly ActionSchema[],
    read: readonly SlotPattern[],
  ) {
    this.totalCost = universe.fluent({ name: TOTAL_COST, terms: [] }, NO_SCOPE);
    this.quantity = metric && universe.quantity(metric.expression, NO_SCOPE);
    this.sign = metric?.direction === 'maximize' ? -1 : 1;
    const updates = actions.flatMap((action) => numericParts(action.numeric)).filter((part) => part.kind === 'update');
    const reset = new Set(updates.filter((update) => !isAdditive(update)).map((update) => update.target.relation));
    if (this.quantity) {
      this.base = 0;
      this.isSum = this.weigh(this.quantity, this.sign) && [...this.weights.keys()].every((it) => !reset.has(it));
      if (!this.isSum) this.weights.clear();
    }
    const { relation } = this.totalCost;
    const isRead = [...read, ...updates.flatMap((update) => patternsOf(update.value))].some(
      (pattern) => pattern.relation === relation,
    );
    if (!isRead && !reset.has(relation) && this.isSum) relation.codes[0] = ALWAYS;
  }

  /** What each unit of the update's value costs, under the present binding. */
  priceOf({ target, assignment }: Update): number {
    const weight = this.weights.get(target.relation)?.get(target.relation.find(this.universe.values, target.slots));
    if (weight === undefined) return 0;
    return assignment === 'decrease' ? -weight : weight;
  }

  /** `firstValue` evaluates an expression in the first state. */
  metric(firstValue: (expression: GroundExpression) => number): GroundMetric | undefined {
    if (!this.quantity) return undefined;
    const { sign } = this;
    const expression = this.instantiator.expression(withoutTime(this.quantity));
    const first = firstValue(expression);
    const isInexact = Number.isNaN(first) || (!this.isSum && readsTime(this.quantity));
    const metric: GroundMetric = { initial: first || 0, sign, ...(isInexact && { isInexact }) };
    if (this.isSum) return metric;
    const negated: GroundExpression = { kind: 'arithmetic', operator: '-', operands: [expression] };
    return { ...metric, potential: sign === 1 ? expression : negated };
  }

  /** Adds `factor` times the quantity to the weights. Returns false where it is no weighted sum. */
  private weigh(quantity: Quantity, factor: number): boolean {
    if (isTime(quantity)) this.base += factor;
    if (isTime(quantity) || quantity.kind === 'number' || !this.changes(quantity)) return true;
    if (quantity.kind === 'fluent') {
      const rows = this.weights.get(quantity.relation) ?? new Map<number, number>();
      const row = quantity.relation.find(this.universe.values, quantity.slots);
      this.weights.set(quantity.relation, rows.set(row, (rows.get(row) ?? 0) + factor));
      return true;
    }
    const { operator, operands } = quantity;
    if (operator === '+' || operator === '-') {
      const isNegated = (index: number): boolean => operator === '-' && (index > 0 || operands.length === 1);
      return operands.map((operand, index) => this.weigh(operand, isNegated(index) ? -factor : factor)).every(Boolean);
    }
    const changing = operands.filter((operand) => this.changes(operand));
    if (changing.length > 1 || (operator === '/' && changing[0] !== operands[0])) return false;
    const scaled = operands.map((it): Quantity => (it === changing[0] ? { kind: 'number', value: factor } : it));
    const scale = this.instantiator.expression({ kind: 'arithmetic', operator, operands: scaled });
    return scale.kind === 'constant' && Number.isFinite(scale.value) && this.weigh(changing[0], scale.value);
  }

  private changes(quantity: Quantity): boolean {
    if (quantity.kind === 'arithmetic') return quantity.operands.some((operand) => this.changes(operand));
    return quantity.kind === 'fluent' && (isTime(quantity) || this.instantiator.code(quantity) === CHANGING);
  }
}

function isTime(quantity: Quantity): boolean {
  return quantity.kind === 'fluent' && quantity.relation.name === TOTAL_TIME && quantity.relation.size === 0;
}

function readsTime(quantity: Quantity): boolean {
  return isTime(quantity) || (quantity.kind === 'arithmetic' && quantity.operands.some(readsTime));
}

function withoutTime(quantity: Quantity): Quantity {
  if (quantity.kind === 'arithmetic') return { ...quantity, operands: quantity.operands.map(withoutTime) };
  return isTime(quantity) ? { kind: 'number', value: 0 } : quantity;
}
