import { LimitError } from '../../base/job';
import { calculate, compare } from '../numbers';
import type { GroundComparison, GroundExpression } from '../task';
import type { GroundingContext } from './context';
import { conjunctsOf, negationOf, type Quantified, type Quantity, type SlotFormula, type SlotPattern } from './formula';
import { Join } from './join';
import { ALWAYS, NEVER } from './relation';

/** A ground conjunction whose disjunctions have no names yet. A literal is a fact, or `~fact` for its negation. */
export class DraftCondition {
  readonly literals: number[] = [];
  comparisons: GroundComparison[] | undefined = undefined;
  choices: DraftCondition[][] | undefined = undefined;

  get isTrue(): boolean {
    return this.literals.length === 0 && !this.comparisons && !this.choices;
  }

  absorb(other: DraftCondition): void {
    for (const literal of other.literals) this.literals.push(literal);
    for (const comparison of other.comparisons ?? []) this.addComparison(comparison);
    for (const choice of other.choices ?? []) this.addChoice(choice);
  }

  addComparison(comparison: GroundComparison): void {
    this.comparisons ??= [];
    this.comparisons.push(comparison);
  }

  addChoice(options: DraftCondition[]): void {
    this.choices ??= [];
    this.choices.push(options);
  }

  /** The alternatives of which it consists, where it is one disjunction; else itself. */
  get options(): DraftCondition[] {
    return this.literals.length === 0 && !this.comparisons && this.choices?.length === 1 ? this.choices[0] : [this];
  }
}

/** How many parts of a draft take as much memory as one ground action. */
const PARTS_PER_ACTION = 2;
const UNDEFINED: GroundExpression = { kind: 'constant', value: Number.NaN };

/** Grounds formulas under the context's present binding, and evaluates all the parts that cannot change. */
export class Instantiator {
  private readonly witnesses = new Map<Quantified, Join>();
  private readonly unused = new DraftCondition();
  /** The literals and comparisons of the draft under way. */
  private parts = 0;

  constructor(private readonly universe: GroundingContext) {}

  /** The truth of a formula in which nothing can change. */
  readonly passes = (formula: SlotFormula): boolean => this.collect(formula, this.unused);

  /** Grounds a conjunction. Returns `undefined` if it can never hold. */
  draft(formulas: readonly SlotFormula[]): DraftCondition | undefined {
    const draft = new DraftCondition();
    this.parts = 0;
    return this.collectAll(formulas, draft) ? draft : undefined;
  }

  /** The index of a fact or number in the state, or its code. */
  code({ relation, slots }: SlotPattern): number {
    const row = relation.find(this.universe.values, slots);
    return row < 0 ? NEVER : relation.codes[row];
  }

  expression(quantity: Quantity): GroundExpression {
    if (quantity.kind === 'number') return { kind: 'constant', value: quantity.value };
    if (quantity.kind === 'fluent') {
      const row = quantity.relation.find(this.universe.values, quantity.slots);
      if (row < 0) return UNDEFINED;
      const index = quantity.relation.codes[row];
      if (index >= 0) return { kind: 'variable', index };
      return { kind: 'constant', value: this.universe.firstValue(quantity.relation, row) };
    }
    const { operator } = quantity;
    const operands = quantity.operands.map((operand) => this.expression(operand));
    if (operands.some(isUndefined)) return UNDEFINED;
    const constants = operands.flatMap((operand) => (operand.kind === 'constant' ? [operand.value] : []));
    if (constants.length < operands.length) return { kind: 'arithmetic', operator, operands };
    if (constants.length === 0) return UNDEFINED;
    if (constants.length === 1 && operator === '-') return { kind: 'constant', value: -constants[0] };
    return { kind: 'constant', value: constants.reduce((left, right) => calculate(operator, left, right)) };
  }

  /** Quantifiers can make one condition larger than memory, long before it is finished and counted. */
  private countPart(): void {
    const limit = PARTS_PER_ACTION * this.universe.maxSize;
    if (++this.parts <= limit) return;
    throw new LimitError('size', `a condition with "forall" or "exists" has over ${limit} parts for these objects`);
  }

  private collectAll(formulas: readonly SlotFormula[], into: DraftCondition): boolean {
    for (let i = 0; i < formulas.length; i++) if (!this.collect(formulas[i], into)) return false;
    return true;
  }

  /** Adds what `formula` demands to `into`. Returns false where it can never hold. */
  private collect(formula: SlotFormula, into: DraftCondition): boolean {
    switch (formula.kind) {
      case 'atom': {
        const code = this.code(formula);
        if (code < 0) return (code === ALWAYS) !== formula.negated;
        this.countPart();
        into.literals.push(formula.negated ? ~code : code);
        return true;
      }
      case 'equals': {
        const { values } = this.universe;
        return (values[formula.slots[0]] === values[formula.slots[1]]) !== formula.negated;
      }
      case 'compare':
        return this.collectComparison(formula, into);
      case 'and':
        return this.collectAll(formula.parts, into);
      case 'forall':
        return this.witnessesOf(formula).every(() => this.collect(formula.body, into));
      case 'or': {
        const options: DraftCondition[] = [];
        return !formula.parts.every((part) => this.addOption(part, options)) || choose(options, into);
      }
      case 'exists': {
        const options: DraftCondition[] = [];
        return !this.witnessesOf(formula).every(() => this.addOption(formula.body, options)) || choose(options, into);
      }
    }
  }

  private collectComparison(formula: SlotFormula & { kind: 'compare' }, into: DraftCondition): boolean {
    const { comparator, negated } = formula;
    const left = this.expression(formula.left);
    const right = this.expression(formula.right);
    if (isUndefined(left) || isUndefined(right)) return false;
    if (left.kind === 'constant' && right.kind === 'constant') {
      return compare(comparator, left.value, right.value) !== negated;
    }
    this.countPart();
    into.addComparison({ comparator, left, right, negated });
    return true;
  }

  /** Returns false where the option always holds, which settles the disjunction. */
  private addOption(formula: SlotFormula, options: DraftCondition[]): boolean {
    const option = new DraftCondition();
    if (!this.collect(formula, option)) return true;
    if (option.isTrue) return false;
    for (const alternative of option.options) options.push(alternative);
    return true;
  }

  /** The bindings that can matter: those that may make an `exists` true, or a `forall` false. */
  private witnessesOf(formula: Quantified): Join {
    let join = this.witnesses.get(formula);
    if (!join) {
      const needed = conjunctsOf(formula.kind === 'exists' ? formula.body : negationOf(formula.body));
      const atoms = needed.flatMap((part) =>
        part.kind === 'atom' && !part.negated ? [{ relation: part.relation, slots: part.slots }] : [],
      );
      const { variables } = formula;
      join = new Join(this.universe, { variables, atoms, filters: [], wanted: variables }, this.passes);
      this.witnesses.set(formula, join);
    }
    return join;
  }
}

export function isUndefined(expression: GroundExpression): boolean {
  return expression.kind === 'constant' && Number.isNaN(expression.value);
}

function choose(options: DraftCondition[], into: DraftCondition): boolean {
  if (options.length === 1) into.absorb(options[0]);
  else if (options.length > 1) into.addChoice(options);
  return options.length > 0;
}
