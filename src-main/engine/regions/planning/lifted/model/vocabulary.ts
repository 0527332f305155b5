import {
  type Call,
  type Condition,
  type DerivedRule,
  type Expression,
  type Signature,
  TOTAL_COST,
  type TypedName,
} from '../../../../pddl/model';
import { stratify } from '../../../../pddl/strata';
import { type GuardedEffect, literalsOf, simpleEffects } from '../../../../pddl/walk';
import type { Level } from '../../../../project/project';
import type { Stratum } from './formula';
import {
  type Amount,
  atomsIn,
  dependsOnPresence,
  type EffectPart,
  isVariable,
  junction,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  negated,
} from './formula';
import { TableLayout } from './layout';
import type { ObjectNumbering, ObjectSet } from './universe';

/**
 * A derived predicate is normally replaced by its definition. If that would mention more facts than this, it is stored.
 */
const MOST_SPELT_OUT = 60;

/** What each variable in scope stands for, keyed by its name. */
export type VariableScope = ReadonlyMap<string, LiftedTerm>;

/** A level's predicates and functions as tables, and the translation of its PDDL into formulas over them. */
export class LiftedVocabulary {
  readonly layouts: TableLayout[] = [];
  /** The stored strata, in the order of evaluation. */
  readonly strata: Stratum[] = [];
  private readonly predicates = new Map<string, TableLayout>();
  private readonly functions = new Map<string, TableLayout>();
  private readonly speltOut = new Map<string, DerivedRule[]>();

  /**
   * `effects` lists all effects of the level's actions and rules, and `changing` names the other tables that change.
   */
  constructor(
    readonly universe: ObjectNumbering,
    { domain, problem }: Level,
    ruleEffects: readonly GuardedEffect[],
    changing: readonly string[],
    private readonly mostDenseCells?: number,
  ) {
    const effects = [...ruleEffects, ...domain.actions.flatMap((each) => simpleEffects(each.effect, each.parameters))];
    for (const each of domain.predicates) this.predicates.set(each.name, this.declare(each, false, effects));
    for (const each of domain.functions) this.functions.set(each.name, this.declare(each, true, effects));
    if (!this.functions.has(TOTAL_COST))
      this.functions.set(TOTAL_COST, this.declare({ name: TOTAL_COST, parameters: [] }, true, effects));
    for (const layout of this.layouts) layout.isFluent ||= changing.includes(layout.name);
    const cost = { fluent: { name: TOTAL_COST, terms: [] }, value: 0 };
    for (const fact of problem.facts) this.start(this.predicates.get(fact.name), fact, 1);
    for (const { fluent, value } of [cost, ...problem.values])
      this.start(this.functions.get(fluent.name), fluent, value);
    for (const rules of stratify(domain.rules).strata) this.derive(rules);
  }

  find(name: string, isNumber: boolean): TableLayout | undefined {
    return (isNumber ? this.functions : this.predicates).get(name);
  }

  /** Whether the predicate is derived, so that no effect writes it. */
  isDerived(layout: TableLayout): boolean {
    return !layout.isNumber && (layout.stratum !== undefined || this.speltOut.has(layout.name));
  }

  /** Makes a variable for each parameter, and a scope in which the parameters' names stand for those variables. */
  enter(
    parameters: readonly TypedName[],
    outer: VariableScope = new Map(),
  ): { variables: LiftedVariable[]; scope: VariableScope } {
    const variables = parameters.map(({ types }) => ({ kind: this.universe.kindOfTypes(types) }));
    const scope = new Map(outer);
    for (const [index, { name }] of parameters.entries()) scope.set(name, variables[index]);
    return { variables, scope };
  }

  /** `isNegated` tells whether the condition stands under an odd number of PDDL's negations. */
  formula(condition: Condition, scope: VariableScope, isNegated = false): LiftedFormula {
    switch (condition.kind) {
      case 'atom':
        return this.fact(this.atom(condition.atom, false, scope));
      case 'equals':
        return {
          kind: 'same',
          left: this.term(condition.left, scope),
          right: this.term(condition.right, scope),
          value: true,
        };
      case 'compare': {
        const [left, right] = [condition.left, condition.right].map((side) => this.amount(side, scope));
        return {
          kind: 'compare',
          comparator: condition.comparator,
          left,
          right,
          value: true,
          isTrueIfUndefined: isNegated,
        };
      }
      case 'not':
        return negated(this.formula(condition.condition, scope, !isNegated));
      case 'imply':
        return junction('or', [
          negated(this.formula(condition.premise, scope, !isNegated)),
          this.formula(condition.conclusion, scope, isNegated),
        ]);
      case 'and':
      case 'or':
        return junction(
          condition.kind,
          condition.parts.map((part) => this.formula(part, scope, isNegated)),
        );
      default: {
        const inner = this.quantify(condition.variables, scope);
        const body = this.formula(condition.condition, inner.scope, isNegated);
        const value = condition.kind === 'exists';
        return { kind: 'exists', variables: inner.variables, body: value ? body : negated(body), value };
      }
    }
  }

  /** Returns the formula that says a predicate, basic or derived, holds for some terms. */
  fact({ layout, terms }: LiftedAtom): LiftedFormula {
    const rules = this.speltOut.get(layout.name);
    if (!rules) return { kind: 'fact', layout, terms, value: true };
    const cases = rules.map(({ parameters, body }) => {
      const scope = new Map(parameters.map(({ name }, index) => [name, terms[index]]));
      const fits = parameters.flatMap(({ types }, index): LiftedFormula[] => {
        const [term, of] = [terms[index], this.universe.kindOfTypes(types)];
        const isSure = isVariable(term) ? term.kind.isWithin(of) : of.has[term] === 1;
        return isSure ? [] : [{ kind: 'member', term, of, value: true }];
      });
      return junction('and', [...fits, this.formula(body, scope)]);
    });
    return junction('or', cases);
  }

  /** Translates an effect. Deletes come first, so that an add beats a delete. */
  effect(parts: readonly GuardedEffect[], outer: VariableScope): EffectPart[] {
    const translated = parts.map(({ variables: quantified, conditions, effect }): EffectPart => {
      const { variables, scope } = this.quantify(quantified, outer);
      const condition = this.formula({ kind: 'and', parts: conditions }, scope);
      if (effect.kind !== 'numeric')
        return { ...this.atom(effect.atom, false, scope), variables, condition, operation: effect.kind };
      const amount = this.amount(effect.value, scope);
      return { ...this.atom(effect.fluent, true, scope), variables, condition, operation: effect.assignment, amount };
    });
    return translated.sort(
      (first, second) => Number(second.operation === 'delete') - Number(first.operation === 'delete'),
    );
  }

  /** Works like `enter` for the variables of a quantifier, which skip absent objects. */
  private quantify(
    quantified: readonly TypedName[],
    outer: VariableScope,
  ): { variables: LiftedVariable[]; scope: VariableScope } {
    const entered = this.enter(quantified, outer);
    for (const variable of entered.variables)
      if (variable.kind.overlaps(this.universe.mayBeAbsent)) variable.skipsAbsent = true;
    return entered;
  }

  private amount(expression: Expression, scope: VariableScope): Amount {
    if (expression.kind === 'number') return { kind: 'constant', value: expression.value };
    if (expression.kind === 'fluent') return { kind: 'number', ...this.atom(expression.fluent, true, scope) };
    const operands = expression.operands.map((operand) => this.amount(operand, scope));
    if (operands.length === 1 && expression.operator === '-') operands.unshift({ kind: 'constant', value: 0 });
    return { kind: 'arithmetic', operator: expression.operator, operands };
  }

  private atom({ name, terms }: Call, isNumber: boolean, scope: VariableScope): LiftedAtom {
    const layout = this.find(name, isNumber);
    if (!layout) throw new Error(`the level has no ${isNumber ? 'function' : 'predicate'} "${name}"`);
    return { layout, terms: terms.map((term) => this.term(term, scope)) };
  }

  private term(name: string, scope: VariableScope): LiftedTerm {
    return scope.get(name) ?? this.universe.numberOf(name);
  }

  /** Makes a table. An effect may use a wider type than the declaration does, and its objects then need cells too. */
  private declare({ name, parameters }: Signature, isNumber: boolean, effects: readonly GuardedEffect[]): TableLayout {
    const writes = effects.flatMap(({ variables, effect }) => {
      const call = effect.kind === 'numeric' ? effect.fluent : effect.atom;
      return call.name === name && (effect.kind === 'numeric') === isNumber ? [{ call, variables }] : [];
    });
    const columns = parameters.map(({ types }, column): ObjectSet => {
      const declared = this.universe.kindOfTypes(types);
      const wider = writes
        .flatMap(({ call, variables }) => variables.findLast((each) => each.name === call.terms[column]) ?? [])
        .filter((variable) => !this.universe.kindOfTypes(variable.types).isWithin(declared));
      return this.universe.kindOfTypes([...types, ...wider.flatMap((variable) => variable.types)]);
    });
    const layout = new TableLayout(this.layouts.length, name, isNumber, columns, this.mostDenseCells);
    layout.isFluent = writes.length > 0;
    this.layouts.push(layout);
    return layout;
  }

  private start(layout: TableLayout | undefined, { terms }: Call, value: number): void {
    const cell = layout?.cellOf(terms.map((term) => this.universe.numberOf(term))) ?? -1;
    if (cell < 0) return;
    layout?.initial.cells.push(cell);
    layout?.initial.values.push(value);
  }

  private derive(rules: DerivedRule[]): void {
    const names = new Set(rules.map(({ name }) => name));
    const isRecursive = rules.some(({ body }) => literalsOf(body).some(({ atom }) => names.has(atom.name)));
    const translated = rules.flatMap(({ name, parameters, body }) => {
      const head = this.predicates.get(name);
      const { variables, scope } = this.enter(parameters);
      return head ? [{ head, parameters: variables, body: this.formula(body, scope) }] : [];
    });
    const read = translated.flatMap(({ body }) => atomsIn(body)).map(({ layout }) => layout);
    const sources = [...new Set(read.flatMap((layout) => layout.stratum?.sources ?? layout))].filter(
      (layout) => layout.isNumber || !names.has(layout.name),
    );
    const stratum =
      isRecursive || read.length > MOST_SPELT_OUT
        ? { index: this.strata.length, rules: translated, sources }
        : undefined;
    if (stratum) this.strata.push(stratum);
    else this.speltOut.set(rules[0].name, rules);
    const isFluent =
      read.some((layout) => layout.isFluent) ||
      (stratum !== undefined && translated.some(({ body }) => dependsOnPresence(body)));
    for (const { head } of translated) {
      head.stratum = stratum;
      head.isFluent = isFluent;
    }
  }
}
