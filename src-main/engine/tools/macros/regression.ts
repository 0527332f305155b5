import type { Assignment, Call, Condition, Domain, Expression } from '../../pddl/model';
import { bindParameters } from '../../pddl/substitute';
import { readsOf } from '../../pddl/walk';
import { allOf, anyOf, comparesNumbers, isFalse, negation, quantified, type Simplifier, TRUE } from '../domains/logic';
import type { Renamer, Write } from './renaming';

/** This is thrown when no single action of standard PDDL can do what the steps do. */
export class Inexpressible extends Error {}

const MAX_CASES = 16;
const OPERATOR_OF = { increase: '+', decrease: '-', 'scale-up': '*', 'scale-down': '/' } as const;

/** The value that an expression has where a condition holds. */
export interface Case {
  condition: Condition;
  value: Expression;
}

/** The condition that holds exactly where another fails. PDDL cannot say that of a comparison, which may lack a value. */
export function failure(condition: Condition): Condition {
  if (comparesNumbers(condition)) throw new Inexpressible();
  return negation(condition);
}

export function targetOf({ effect }: Write): Call {
  return effect.kind === 'numeric' ? effect.fluent : effect.atom;
}

export function updatedValue(assignment: Assignment, old: Expression, value: Expression): Expression {
  if (assignment === 'assign') return value;
  return { kind: 'arithmetic', operator: OPERATOR_OF[assignment], operands: [old, value] };
}

/** Says in terms of the state before some writes what is true after them. */
export class Regression {
  private readonly written: Set<string>;

  constructor(
    private readonly domain: Domain,
    private readonly writes: readonly Write[],
    private readonly simplifier: Simplifier,
    private readonly renamer: Renamer,
  ) {
    this.written = new Set(writes.map((write) => targetOf(write).name));
  }

  condition(condition: Condition, opened: readonly string[] = [], isNegated = false): Condition {
    const inner = (part: Condition): Condition => this.condition(part, opened, isNegated);
    const negated = (part: Condition): Condition => negation(this.condition(part, opened, !isNegated));
    switch (condition.kind) {
      case 'atom': {
        // A fact is true or false, so what stands for it under a `not` must be so too.
        const before = this.atom(condition.atom, opened);
        if (isNegated && comparesNumbers(before)) throw new Inexpressible();
        return before;
      }
      case 'equals':
        return condition;
      case 'compare':
        return anyOf(
          this.combinations([condition.left, condition.right]).map(({ condition: guard, values: [left, right] }) =>
            allOf([guard, { ...condition, left, right }]),
          ),
        );
      case 'not':
        return negated(condition.condition);
      case 'and':
      case 'or':
        return { kind: condition.kind, parts: condition.parts.map(inner) };
      case 'imply':
        return anyOf([negated(condition.premise), inner(condition.conclusion)]);
      case 'exists':
      case 'forall':
        this.simplifier.declare(condition.variables);
        return { ...condition, condition: inner(condition.condition) };
    }
  }

  /** Cases that exclude each other and leave nothing out. */
  expression(expression: Expression): Case[] {
    if (expression.kind === 'number') return [{ condition: TRUE, value: expression }];
    if (expression.kind === 'fluent') return this.fluent(expression.fluent);
    return this.combinations(expression.operands).map(({ condition, values }) => ({
      condition,
      value: { ...expression, operands: values },
    }));
  }

  /** The condition under which a write falls on the given fact or number. */
  hits(write: Write, call: Call): Condition {
    if (targetOf(write).name !== call.name) return anyOf([]);
    const copy = this.renamer.copy(write);
    const equalities = targetOf(copy).terms.map(
      (left, index): Condition => ({ kind: 'equals', left, right: call.terms[index] }),
    );
    return this.simplifier.simplify(quantified('exists', copy.variables, allOf([...equalities, copy.guard])));
  }

  private atom(atom: Call, opened: readonly string[]): Condition {
    const before: Condition = { kind: 'atom', atom };
    if (!this.isAffected(atom.name)) return before;
    const rules = this.domain.rules.filter(({ name }) => name === atom.name);
    if (opened.includes(atom.name)) throw new Inexpressible();
    const bodies = rules.map(({ parameters, body }) => {
      if (!parameters.every(({ types }, index) => this.simplifier.isOfType(atom.terms[index], types))) {
        throw new Inexpressible();
      }
      return this.condition(this.renamer.condition(body, bindParameters(parameters, atom.terms)), [
        ...opened,
        atom.name,
      ]);
    });
    if (rules.length > 0) return anyOf(bodies);
    const by = (kind: 'add' | 'delete'): Condition =>
      anyOf(this.writes.filter(({ effect }) => effect.kind === kind).map((write) => this.hits(write, atom)));
    return anyOf([by('add'), allOf([before, failure(by('delete'))])]);
  }

  private isAffected(predicate: string): boolean {
    const names = new Set([predicate]);
    for (const name of names) {
      if (this.written.has(name)) return true;
      for (const rule of this.domain.rules.filter((each) => each.name === name)) {
        const { facts, numbers } = readsOf(rule.body);
        for (const call of [...facts, ...numbers]) names.add(call.name);
      }
    }
    return false;
  }

  private fluent(fluent: Call): Case[] {
    let cases: Case[] = [{ condition: TRUE, value: { kind: 'fluent', fluent } }];
    for (const write of this.writes) {
      const { effect } = write;
      if (effect.kind !== 'numeric') continue;
      const hit = this.hits(write, fluent);
      if (isFalse(hit)) continue;
      if (write.variables.length > 0) throw new Inexpressible();
      cases = this.possible(
        cases.flatMap(({ condition, value }) => [
          { condition: allOf([condition, hit]), value: updatedValue(effect.assignment, value, effect.value) },
          { condition: allOf([condition, failure(hit)]), value },
        ]),
      );
    }
    return cases;
  }

  private combinations(expressions: readonly Expression[]): { condition: Condition; values: Expression[] }[] {
    let rows = [{ condition: TRUE, values: [] as Expression[] }];
    for (const cases of expressions.map((expression) => this.expression(expression))) {
      rows = this.possible(
        rows.flatMap((row) =>
          cases.map(({ condition, value }) => ({
            condition: allOf([row.condition, condition]),
            values: [...row.values, value],
          })),
        ),
      );
    }
    return rows;
  }

  private possible<T extends { condition: Condition }>(cases: T[]): T[] {
    const left = cases
      .map((each) => ({ ...each, condition: this.simplifier.simplify(each.condition) }))
      .filter(({ condition }) => !isFalse(condition));
    if (left.length > MAX_CASES) throw new Inexpressible();
    return left;
  }
}
