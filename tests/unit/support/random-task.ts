import { ASSIGNMENTS, COMPARATORS, OPERATORS } from '../../../src-main/engine/pddl/keywords';
import type {
  Call,
  Condition,
  Domain,
  Effect,
  Expression,
  Problem,
  Signature,
  TypedName,
} from '../../../src-main/engine/pddl/model';
import { TypeHierarchy } from '../../../src-main/engine/pddl/type-hierarchy';
import { Dice } from './dice';

const TYPES = [
  { name: 'ta', parents: ['object'] },
  { name: 'tb', parents: ['object'] },
  { name: 'tc', parents: ['ta'] },
  { name: 'td', parents: ['ta', 'tb'] },
];
const HIERARCHY = new TypeHierarchy({ types: TYPES });
const TYPE_CHOICES = [['object'], ['object'], ['ta'], ['ta'], ['tb'], ['tc'], ['td'], ['tb', 'tc']];
const CLOCKS = ['clock', 'time-of-day'];
const TOTAL_COST: Call = { name: 'total-cost', terms: [] };

/** The variables in scope, and the predicates that may be read without and with a negation. */
interface Scope {
  variables: TypedName[];
  positive: Signature[];
  negative: Signature[];
}

/** The most objects and arguments of a predicate, and whether there is a clock to read. */
interface Shape {
  objects?: number;
  arity?: number;
  hasClock?: boolean;
}

export class TaskMaker {
  readonly objects: TypedName[];
  private readonly basic: Signature[];
  private readonly derived: Signature[];
  private readonly functions: Signature[];
  private readonly hasCosts: boolean;

  constructor(
    private readonly dice: Dice,
    private readonly shape: Shape = {},
  ) {
    const { objects = 4, arity = 2 } = shape;
    this.objects = dice.several(2, objects, (i) => ({
      name: `o${i}`,
      types: [dice.pick(['object', 'ta', 'tb', 'tc', 'td'])],
    }));
    const signature = (name: string, most: number) => ({ name, parameters: this.variables('?a', 0, most) });
    this.basic = [signature('flag', 0), ...dice.several(2, 4, (i) => signature(`p${i}`, arity))];
    this.derived = dice.several(0, 3, (i) => signature(`d${i}`, 2));
    this.functions = dice.several(0, 2, (i) => signature(`f${i}`, arity - 1));
    this.hasCosts = dice.chance(50);
  }

  make(): { domain: Domain; problem: Problem } {
    const { dice, basic, derived, functions, objects } = this;
    // The last object is the problem's own, so the domain cannot name it.
    const own = objects.splice(-1);
    const all = [...basic, ...derived];
    const builtIn = [...(this.hasCosts ? ['total-cost'] : []), ...(this.shape.hasClock ? CLOCKS : [])];
    const domain: Domain = {
      name: 'random',
      requirements: [':adl', ':derived-predicates', ':numeric-fluents'],
      types: TYPES,
      constants: [...objects],
      predicates: all,
      functions: [...functions, ...builtIn.map((name) => ({ name, parameters: [] }))],
      rules: derived.flatMap(({ name, parameters }, index) => {
        const negative = [...basic, ...derived.slice(0, index)];
        const scope = { variables: parameters, positive: [...negative, derived[index]], negative };
        return dice.several(1, 2, () => ({ name, parameters, body: this.condition(scope, 3) }));
      }),
      actions: dice.several(2, 5, (index) => {
        const parameters = this.variables('?x', 0, this.shape.arity ?? 2);
        const scope = { variables: parameters, positive: all, negative: all };
        const parts = dice.several(1, 3, () => this.effect(scope, 2));
        if (this.hasCosts && dice.chance(80)) parts.push(this.charge(scope));
        const agents = parameters.slice(0, dice.below(2)).map(({ name }) => name);
        const precondition: Condition = { kind: 'and', parts: dice.several(0, 2, () => this.condition(scope, 2)) };
        return { name: `act${index}`, parameters, agents, precondition, effect: { kind: 'and', parts } as Effect };
      }),
    };
    objects.push(...own);
    const problem: Problem = {
      name: 'random',
      domainName: 'random',
      objects: own,
      facts: basic.flatMap((signature) => this.instances(signature)).filter(() => dice.chance(40)),
      values: functions
        .flatMap((signature) => this.instances(signature))
        .filter(() => dice.chance(85))
        .map((fluent) => ({ fluent, value: dice.below(4) })),
      goal: {
        kind: 'and',
        parts: dice.several(1, 3, () => this.condition({ variables: [], positive: all, negative: all }, 2)),
      },
    };
    if (this.hasCosts && dice.chance(85))
      problem.metric = { direction: 'minimize', expression: { kind: 'fluent', fluent: TOTAL_COST } };
    return { domain, problem };
  }

  /** A condition for a goal, a weight or a rule. */
  anyCondition(variables: TypedName[] = []): Condition {
    const all = [...this.basic, ...this.derived];
    return this.condition({ variables, positive: all, negative: all }, 2);
  }

  anyEffect(): Effect {
    const all = [...this.basic, ...this.derived];
    return this.effect({ variables: [], positive: all, negative: all }, 2);
  }

  private variables(stem: string, least: number, most: number): TypedName[] {
    return this.dice.several(least, most, (i) => ({ name: `${stem}${i}`, types: this.dice.pick(TYPE_CHOICES) }));
  }

  private instances({ name, parameters }: Signature): Call[] {
    let tuples: string[][] = [[]];
    for (const { types } of parameters) {
      tuples = tuples.flatMap((tuple) =>
        HIERARCHY.namesOfType(this.objects, types).map((object) => [...tuple, object]),
      );
    }
    return tuples.map((terms) => ({ name, terms }));
  }

  private term(scope: Scope, types: string[]): string | undefined {
    const variables = scope.variables.filter((variable) => HIERARCHY.overlap(variable.types, types));
    if (variables.length > 0 && this.dice.chance(85)) return this.dice.pick(variables).name;
    return this.dice.pick(HIERARCHY.namesOfType(this.objects, types));
  }

  /** Undefined where nothing in scope fits. */
  private call(scope: Scope, signatures: Signature[]): Call | undefined {
    if (signatures.length === 0) return undefined;
    const { name, parameters } = this.dice.pick(signatures);
    const terms = parameters.map(({ types }) => this.term(scope, types));
    return terms.every((term) => term !== undefined) ? { name, terms } : undefined;
  }

  private atom(scope: Scope, signatures: Signature[]): Call {
    return this.call(scope, signatures) ?? this.call(scope, signatures) ?? { name: 'flag', terms: [] };
  }

  /** The new variables sometimes hide outer ones. */
  private quantify(scope: Scope): [TypedName[], Scope] {
    const bound = this.variables(this.dice.pick(['?q', '?r', '?x']), 1, this.dice.chance(20) ? 2 : 1);
    const outer = scope.variables.filter(({ name }) => !bound.some((variable) => variable.name === name));
    return [bound, { ...scope, variables: [...outer, ...bound] }];
  }

  private expression(scope: Scope, depth: number): Expression {
    const { dice } = this;
    if (depth > 0 && dice.chance(30)) {
      const operator = dice.pick(OPERATORS);
      const operands = dice.several(operator === '-' ? 1 : 2, 2, () => this.expression(scope, depth - 1));
      return { kind: 'arithmetic', operator, operands };
    }
    const fluent = dice.chance(55) ? this.call(scope, this.functions) : undefined;
    return fluent ? { kind: 'fluent', fluent } : { kind: 'number', value: dice.pick([0, 1, 1, 2, 3, 0.5, -1]) };
  }

  private condition(scope: Scope, depth: number): Condition {
    const { dice } = this;
    const negated = { ...scope, positive: scope.negative, negative: scope.positive };
    const kinds = ['not', 'not', 'and', 'or', 'imply', 'exists', 'forall'] as const;
    const kind = depth > 0 && dice.chance(60) ? dice.pick(kinds) : undefined;
    if (kind === 'not') return { kind, condition: this.condition(negated, depth - 1) };
    if (kind === 'and' || kind === 'or')
      return { kind, parts: dice.several(dice.chance(10) ? 0 : 2, 3, () => this.condition(scope, depth - 1)) };
    if (kind === 'imply')
      return { kind, premise: this.condition(negated, depth - 1), conclusion: this.condition(scope, depth - 1) };
    if (kind) {
      const [variables, inner] = this.quantify(scope);
      return { kind, variables, condition: this.condition(inner, depth - 1) };
    }
    if (this.shape.hasClock && dice.chance(12)) {
      const left: Expression = { kind: 'fluent', fluent: { name: dice.pick(CLOCKS), terms: [] } };
      const right: Expression = dice.chance(80) ? { kind: 'number', value: dice.below(24) } : this.expression(scope, 1);
      return { kind: 'compare', comparator: dice.pick(COMPARATORS), left, right };
    }
    if (this.functions.length > 0 && dice.chance(20)) {
      return {
        kind: 'compare',
        comparator: dice.pick(COMPARATORS),
        left: this.expression(scope, 1),
        right: this.expression(scope, 1),
      };
    }
    if (dice.chance(10))
      return {
        kind: 'equals',
        left: this.term(scope, ['object']) as string,
        right: this.term(scope, ['object']) as string,
      };
    return { kind: 'atom', atom: this.atom(scope, scope.positive) };
  }

  private effect(scope: Scope, depth: number): Effect {
    const { dice } = this;
    const kind = depth > 0 && dice.chance(40) ? dice.pick(['and', 'when', 'when', 'forall'] as const) : undefined;
    if (kind === 'and') return { kind, parts: dice.several(0, 3, () => this.effect(scope, depth - 1)) };
    if (kind === 'when') return { kind, condition: this.condition(scope, 2), effect: this.effect(scope, depth - 1) };
    if (kind) {
      const [variables, inner] = this.quantify(scope);
      return { kind, variables, effect: this.effect(inner, depth - 1) };
    }
    const fluent = dice.chance(25) ? this.call(scope, this.functions) : undefined;
    if (fluent)
      return { kind: 'numeric', assignment: dice.pick(ASSIGNMENTS), fluent, value: this.expression(scope, 1) };
    return { kind: dice.chance(55) ? 'add' : 'delete', atom: this.atom(scope, this.basic) };
  }

  /** Never negative: a constant or a square, and sometimes conditional. */
  private charge(scope: Scope): Effect {
    const root = this.expression(scope, 0);
    const value: Expression = this.dice.chance(75)
      ? { kind: 'number', value: this.dice.below(5) }
      : { kind: 'arithmetic', operator: '*', operands: [root, root] };
    const effect: Effect = { kind: 'numeric', assignment: 'increase', fluent: TOTAL_COST, value };
    return this.dice.chance(15) ? { kind: 'when', condition: this.condition(scope, 1), effect } : effect;
  }
}

/** A small, well-formed task that may use any feature of the language. */
export function randomTask(seed: number) {
  return new TaskMaker(new Dice(Math.imul(seed, 0x2545f491))).make();
}
