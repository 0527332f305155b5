import { type Condition, callText, type Expression, type TypedName } from '../../../../pddl/model';
import { type Binding, bindingsOf, substituteCall, type TypedObjects } from '../../../../pddl/substitute';
import { comparisonHolds } from '../../../../task/numbers';
import {
  type GroundComparison,
  type GroundCondition,
  type GroundExpression,
  holds,
  type State,
} from '../../../../task/task';
import type { GroundLevel } from './ground-level';

/** A fact with the value that it must have, or a plain boolean if the fact is static. */
export type GroundLiteral = boolean | { kind: 'fact'; fact: number; value: boolean };

/** A ground condition on a level's packed states. Its static parts are already evaluated. */
export type GroundFormula =
  GroundLiteral | { kind: 'comparison'; comparison: GroundComparison } | { kind: 'and' | 'or'; parts: GroundFormula[] };

export function junction(kind: 'and' | 'or', parts: GroundFormula[]): GroundFormula {
  const deciding = kind === 'or';
  if (parts.includes(deciding)) return deciding;
  const open = parts.filter((part) => part !== !deciding);
  if (open.length === 0) return !deciding;
  return open.length === 1 ? open[0] : { kind, parts: open };
}

/**
 * Grounds conditions and expressions that are not part of the level's domain. Quantifiers range over the level's objects
 * that are present, or over all of `universe` if that is given.
 */
export class FormulaGrounder {
  constructor(
    private readonly level: GroundLevel,
    private readonly universe: TypedObjects = level,
  ) {}

  condition(condition: Condition, binding: Binding = new Map(), value = true): GroundFormula {
    switch (condition.kind) {
      case 'atom':
        return this.fact(callText(substituteCall(condition.atom, binding)), value);
      case 'equals':
        return (bound(condition.left, binding) === bound(condition.right, binding)) === value;
      case 'compare': {
        const [left, right] = [condition.left, condition.right].map((side) => this.expression(side, binding));
        return { kind: 'comparison', comparison: { comparator: condition.comparator, left, right, negated: !value } };
      }
      case 'not':
        return this.condition(condition.condition, binding, !value);
      case 'imply':
        return junction(value ? 'or' : 'and', [
          this.condition(condition.premise, binding, !value),
          this.condition(condition.conclusion, binding, value),
        ]);
      case 'and':
      case 'or':
        return junction(
          (condition.kind === 'and') === value ? 'and' : 'or',
          condition.parts.map((part) => this.condition(part, binding, value)),
        );
      case 'forall':
      case 'exists':
        return junction(
          (condition.kind === 'forall') === value ? 'and' : 'or',
          Array.from(bindingsOf(this.universe, condition.variables, binding), (inner) => {
            const body = this.condition(condition.condition, inner, value);
            const isAboutAll = (condition.kind === 'forall') === value;
            const absences = this.absencesOf(condition.variables, inner, isAboutAll);
            return absences.length > 0 ? junction(isAboutAll ? 'or' : 'and', [...absences, body]) : body;
          }),
        );
    }
  }

  /** Lists, for each of the variables' objects that may be absent, the literal that it is absent or is not. */
  private absencesOf(variables: readonly TypedName[], binding: Binding, value: boolean): GroundLiteral[] {
    if (this.universe !== this.level) return [];
    return variables.flatMap(({ name }): GroundLiteral[] => {
      const fact = this.level.absences.get(bound(name, binding));
      return fact === undefined ? [] : [{ kind: 'fact', fact, value }];
    });
  }

  fact(text: string, value: boolean): GroundLiteral {
    const fact = this.level.factIndex.get(text);
    return fact === undefined ? this.level.staticFacts.has(text) === value : { kind: 'fact', fact, value };
  }

  expression(expression: Expression, binding: Binding = new Map()): GroundExpression {
    if (expression.kind === 'number') return { kind: 'constant', value: expression.value };
    if (expression.kind === 'arithmetic') {
      const operands = expression.operands.map((operand) => this.expression(operand, binding));
      return { kind: 'arithmetic', operator: expression.operator, operands };
    }
    const text = callText(substituteCall(expression.fluent, binding));
    const index = this.level.numberIndex.get(text);
    if (index !== undefined) return { kind: 'variable', index };
    return { kind: 'constant', value: this.level.staticNumbers.get(text) ?? Number.NaN };
  }
}

function bound(term: string, binding: Binding): string {
  return binding.get(term) ?? term;
}

export function formulaHolds(level: Pick<GroundLevel, 'task'>, state: State, formula: GroundFormula): boolean {
  if (typeof formula === 'boolean') return formula;
  switch (formula.kind) {
    case 'fact':
      return holds(state, formula.fact) === formula.value;
    case 'comparison':
      return comparisonHolds(level.task, state, formula.comparison);
    case 'and':
      return formula.parts.every((part) => formulaHolds(level, state, part));
    case 'or':
      return formula.parts.some((part) => formulaHolds(level, state, part));
  }
}

export function conjunctsOf(formula: GroundFormula): GroundFormula[] {
  return typeof formula !== 'boolean' && formula.kind === 'and' ? formula.parts.flatMap(conjunctsOf) : [formula];
}

function conjunctionOfLeaves(formula: GroundFormula, throughOr: boolean): GroundCondition {
  const result = { positive: [] as number[], negative: [] as number[], comparisons: [] as GroundComparison[] };
  const visit = (part: GroundFormula): void => {
    if (typeof part === 'boolean') return;
    if (part.kind === 'fact') (part.value ? result.positive : result.negative).push(part.fact);
    else if (part.kind === 'comparison') result.comparisons.push(part.comparison);
    else if (part.kind === 'and' || throughOr) part.parts.forEach(visit);
  };
  visit(formula);
  return result;
}

/** Returns the literals that the formula directly implies. They can guide a search. */
export function impliedBy(formula: GroundFormula): GroundCondition {
  return conjunctionOfLeaves(formula, false);
}

/** Returns the variables that the formula depends on, numbered as in a `Footprint`. */
export function readByFormula(level: GroundLevel, formula: GroundFormula): Set<number> {
  return level.footprints.readBy([conjunctionOfLeaves(formula, true)]);
}
