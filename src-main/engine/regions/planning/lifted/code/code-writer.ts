/**
 * Writes JavaScript for formulas. None of the user's text goes into the code, because tables, objects and variables are
 * given by number. Whatever differs between problems is passed in as a constant, so a domain is compiled only once.
 */

import { decimalResult, decimalSum } from '../../../../pddl/decimal';
import { OPPOSITE } from '../../../../pddl/keywords';
import {
  type Amount,
  type EffectPart,
  freeIn,
  isVariable,
  isWholesale,
  type LiftedAtom,
  type LiftedFormula,
  type LiftedTerm,
  type LiftedVariable,
  opened,
} from '../model/formula';
import type { TableLayout } from '../model/layout';
import type { LiftedModel } from '../model/model';
import type { ObjectSet } from '../model/universe';
import { Channels } from '../state/reads';
import type { Storage } from '../state/storage';
import { DIVIDE, MULTIPLY, SET, SHIFT } from '../state/writes';
import { type Loop, orderJoin } from './join-order';

/** Returns a compiled function that works on the given machine. */
export type Template<Compiled> = (machine: Storage) => Compiled;

type Factory = (machine: Storage, constants: readonly unknown[]) => unknown;

/** A cache keyed by source text, so that the JavaScript engine optimises each function once for all runs. */
const factories = new Map<string, Factory>();
const MOST_FACTORIES = 20_000;

const OPERATIONS = {
  add: SET,
  delete: SET,
  assign: SET,
  increase: SHIFT,
  decrease: SHIFT,
  'scale-up': MULTIPLY,
  'scale-down': DIVIDE,
};

/** Whether every change to a table is a write that can be waited on. */
export function changes({ isFluent, stratum }: TableLayout): boolean {
  return isFluent && !stratum;
}

export class CodeWriter {
  /** If true, the code logs its reads of changeable facts, so that an agent can wait on them. */
  notesReads = true;
  /** If true, loops add their lengths to the read log's `visits`, by which a search measures its work. */
  countsVisits = false;
  /** If true, loops start at the end of their lists, where facts are cheapest to remove and to put back. */
  private goesBackwards = false;
  private readonly channels: Channels;
  private readonly constants: unknown[] = [];
  /** The variable name of each value that is fetched only once, keyed by the expression that fetches it. */
  private readonly fetched = new Map<string, string>();
  private readonly keyedConstants = new Map<unknown, string>();
  private readonly helpers: string[] = [];
  private readonly variables = new Map<LiftedVariable, string>();
  private locals = 0;

  /**
   * The variable `self` has that name in the code. Reads of facts about it are not logged, as every change to them
   * wakes it.
   */
  constructor(
    readonly model: LiftedModel,
    readonly self?: LiftedVariable,
  ) {
    this.channels = new Channels(model.vocabulary.layouts, model.universe.world);
    if (self) this.variables.set(self, 'self');
  }

  build<Compiled>(parameters: string, body: string): Template<Compiled> {
    const fetches = Array.from(this.fetched, ([expression, name]) => `const ${name} = ${expression};`);
    const text = ['"use strict";', ...fetches, ...this.helpers, `return function (${parameters}) {\n${body}\n};`].join(
      '\n',
    );
    if (factories.size >= MOST_FACTORIES) factories.clear();
    const factory = factories.get(text) ?? (new Function('machine', 'constants', text) as Factory);
    factories.set(text, factory);
    const { constants } = this;
    return (machine) => factory(machine, constants) as Compiled;
  }

  /** Returns the name under which the code reaches a part of the machine, such as `writes`. */
  part(name: 'reads' | 'writes' | 'absent' | 'crowds' | 'derivation'): string {
    return this.fetch(`machine.${name}`);
  }

  /** Returns the name under which the code reaches a constant. Constants with the same `key` share a name. */
  constant(value: unknown, key: unknown = value): string {
    const name = this.keyedConstants.get(key) ?? this.fetch(`constants[${this.constants.push(value) - 1}]`);
    this.keyedConstants.set(key, name);
    return name;
  }

  local(): string {
    return `x${this.locals++}`;
  }

  term(term: LiftedTerm): string {
    if (!isVariable(term)) return this.constant(term);
    const name = this.variables.get(term) ?? `v${this.variables.size}`;
    this.variables.set(term, name);
    return name;
  }

  /** Defines a function of some variables, and returns the expression that calls it. */
  helper(variables: readonly LiftedVariable[], body: string): string {
    const call = `${this.local()}(${variables.map((variable) => this.term(variable)).join(', ')})`;
    this.helpers.push(`function ${call} {\n${body}\n}`);
    return call;
  }

  test(formula: LiftedFormula): string {
    if ('parts' in formula) {
      if (formula.parts.length === 0) return String(formula.kind === 'and');
      return `(${formula.parts.map((part) => this.test(part)).join(formula.kind === 'and' ? ' && ' : ' || ')})`;
    }
    return `${formula.value ? '' : '!'}(${this.positiveTest(formula)})`;
  }

  allOf(formulas: readonly LiftedFormula[]): string {
    return this.test({ kind: 'and', parts: [...formulas] });
  }

  amount(amount: Amount): string {
    if (amount.kind === 'constant') return `(${amount.value})`;
    if (amount.kind === 'number') return `(${this.fits(amount)} ? ${this.read(amount)} : NaN)`;
    const [sum, rounded] = [this.constant(decimalSum), this.constant(decimalResult)];
    return amount.operands
      .map((operand) => this.amount(operand))
      .reduce((left, right) => {
        if (amount.operator === '/') return `${rounded}(${left} / (${right} || NaN))`;
        return amount.operator === '*'
          ? `${rounded}(${left} * ${right})`
          : `${sum}(${left}, ${amount.operator}${right})`;
      });
  }

  /** Writes a statement that runs `leaf` for each binding of the variables that satisfies the conjuncts. */
  join(
    variables: readonly LiftedVariable[],
    conjuncts: readonly LiftedFormula[],
    leaf: string,
    arePresent = false,
  ): string {
    const { tests, loops } = orderJoin(variables, conjuncts);
    const body = loops.reduceRight((inner, loop) => this.loop(loop, inner, arePresent), leaf);
    return `if (${this.allOf(tests)}) {\n${body}\n}`;
  }

  /** Writes one loop of a join. It skips absent agents if `arePresent`, and always for a quantified variable. */
  loop(loop: Loop, inner: string, arePresent: boolean): string {
    const { variables, source } = loop;
    const isListed = source.kind === 'facts' && changes(source.fact.layout);
    const [watch] = variables.flatMap((each) =>
      !isListed && (arePresent || each.skipsAbsent) ? this.watchPresence(each) : [],
    );
    const code = this.bareLoop(loop, inner, arePresent);
    return watch ? `{ ${watch};\n${code} }` : code;
  }

  /**
   * Writes an expression that logs a read of who is present. There is none unless the variable, or without one any
   * object, may be a traveller.
   */
  watchPresence(variable?: LiftedVariable): string[] {
    const { travellers } = this.model;
    const matters = this.notesReads && (variable ? variable.kind.overlaps(travellers) : travellers.members.length > 0);
    return matters ? [`${this.part('reads')}.note(${this.constant(this.channels.ofPresence, 'presence')})`] : [];
  }

  private bareLoop({ variables, source, tests }: Loop, inner: string, arePresent: boolean): string {
    const [variable] = variables;
    const name = this.term(variable);
    const present = variables.flatMap((each) => (arePresent || each.skipsAbsent ? this.presence(each) : []));
    const body = (checks: string[]): string =>
      `if (${[...checks, ...present, this.allOf(tests)].join(' && ')}) {\n${inner}\n}`;
    if (source.kind === 'term')
      return `{ const ${name} = ${this.term(source.term)};\n${body([this.isOf(variable, variable.kind, true)])} }`;
    const [list, at] = [this.local(), this.local()];
    const count = this.countsVisits ? ` ${this.part('reads')}.visits += ${list}.length;` : '';
    const range = this.goesBackwards
      ? `let ${at} = ${list}.length - 1; ${at} >= 0; ${at}--`
      : `let ${at} = 0; ${at} < ${list}.length; ${at}++`;
    const over = (items: string, each: string): string =>
      `{ const ${list} = ${items};${count}\nfor (${range}) {\n${each} } }`;
    if (source.kind === 'all')
      return over(this.constant(variable.kind.members), `const ${name} = ${list}[${at}];\n${body([])}`);
    const { layout, terms } = source.fact;
    const bindings: string[] = [];
    const checks: string[] = [];
    for (const [column, term] of terms.entries()) {
      if (column === source.column && terms.length > 1) continue;
      const object =
        terms.length > 2 ? `${this.constant(layout)}.objectAt(${list}[${at}], ${column})` : `${list}[${at}]`;
      if (!isVariable(term) || !variables.includes(term) || terms.indexOf(term) < column)
        checks.push(`${this.term(term)} === ${object}`);
      else {
        bindings.push(`const ${this.term(term)} = ${object};`);
        if (!layout.columns[column].isWithin(term.kind)) checks.push(this.isOf(term, term.kind, true));
      }
    }
    return over(this.list(source.fact, source.column), `${bindings.join(' ')}\n${body(checks)}`);
  }

  /** Writes an expression for the list of facts that agree with an atom in one column. */
  list({ layout, terms }: LiftedAtom, column: number): string {
    const key = terms.length === 1 ? '0' : this.term(terms[column]);
    const items = `${this.fetch(`machine.tables[${layout.index}].index(${column})`)}[${key}]`;
    const channel = (): string =>
      `${this.number(layout, `lists${column}`, this.channels.ofLists(layout, column))} + ${key}`;
    return this.noting(layout, terms, channel, items);
  }

  /** Writes a statement that logs a read of every cell that an atom can stand for, whatever its variables hold. */
  watchAll(atom: LiftedAtom): string {
    const { layout, terms } = atom;
    const column = layout.isNumber || terms.length < 2 ? -1 : terms.findIndex((term) => !isVariable(term));
    if (column >= 0) return `${this.list({ layout, terms: terms.map(() => terms[column]) }, column)};`;
    return `${this.part('reads')}.note(${this.number(layout, 'whole', this.channels.ofTable(layout))});`;
  }

  /** Writes the test that a variable is not an absent object. There is none if it cannot be one. */
  presence(variable: LiftedVariable): string[] {
    return variable.kind.overlaps(this.model.universe.mayBeAbsent)
      ? [`${this.part('absent')}[${this.term(variable)}] === 0`]
      : [];
  }

  /** Writes the statements that put an effect's writes into the buffer. */
  effects(parts: readonly EffectPart[]): string {
    const statements = parts.map((part) => {
      const { operation, layout } = part;
      const amount = part.amount
        ? `${operation === 'decrease' ? '0 - ' : ''}${this.amount(part.amount)}`
        : String(Number(operation === 'add'));
      const push = `${this.part('writes')}.push(${layout.index}, ${OPERATIONS[operation]}, ${this.cell(part)}, ${amount});`;
      const conjuncts = part.condition.kind === 'and' ? part.condition.parts : [part.condition];
      // Deleting a false fact does nothing, so a delete for all objects visits only those for which the fact is true.
      const isTrue: LiftedFormula[] = isWholesale(part)
        ? [{ kind: 'fact', layout, terms: part.terms, value: true }]
        : [];
      this.goesBackwards = isWholesale(part);
      const statement = this.join(part.variables, [...conjuncts, ...isTrue], `if (${this.fits(part)}) ${push}`);
      this.goesBackwards = false;
      return part.variables.length > 0
        ? `if (${this.part('writes')}.matters?.[${layout.index}] !== 0) ${statement}`
        : statement;
    });
    return statements.join('\n');
  }

  cell({ layout, terms }: LiftedAtom): string {
    if (terms.length < 2) return terms.length === 0 ? '0' : this.term(terms[0]);
    const products = terms.map((term, column) =>
      column === terms.length - 1
        ? this.term(term)
        : `${this.term(term)} * ${this.number(layout, `stride${column}`, layout.strides[column])}`,
    );
    return `(${products.join(' + ')} - ${this.number(layout, 'offset', layout.offset)})`;
  }

  /** Writes the test that an atom's objects have a cell in its table. */
  fits({ layout, terms }: LiftedAtom): string {
    const tests = terms.length < 2 ? [] : terms.map((term, column) => this.isOf(term, layout.columns[column]));
    return `(${tests.filter((test) => test !== 'true').join(' && ') || 'true'})`;
  }

  private positiveTest(formula: Exclude<LiftedFormula, { parts: LiftedFormula[] }>): string {
    switch (formula.kind) {
      case 'fact':
        return `${this.fits(formula)} && ${this.read(formula)} === 1`;
      case 'same':
        return `${this.term(formula.left)} === ${this.term(formula.right)}`;
      case 'member':
        return this.isOf(formula.term, formula.of);
      case 'compare': {
        const { comparator, isTrueIfUndefined } = formula;
        const [left, right] = [this.amount(formula.left), this.amount(formula.right)];
        if (!isTrueIfUndefined) return `${left} ${comparator === '=' ? '===' : comparator} ${right}`;
        // NaN fails the opposite test too.
        return comparator === '='
          ? `!(Math.abs(${left} - ${right}) > 0)`
          : `!(${left} ${OPPOSITE[comparator]} ${right})`;
      }
      case 'exists': {
        const { variables, conjuncts } = opened({ ...formula, value: true });
        return this.helper(freeIn(formula), `${this.join(variables, conjuncts, 'return true;')}\nreturn false;`);
      }
    }
  }

  private read(atom: LiftedAtom): string {
    const { layout, terms } = atom;
    const table = `machine.tables[${layout.index}]`;
    const cell = this.cell(atom);
    const value = layout.isDense
      ? `${this.fetch(`${table}.${layout.isNumber ? 'numbers' : 'facts'}`)}[${cell}]`
      : `${this.fetch(table)}.get(${cell})`;
    const { stratum } = layout;
    if (!stratum)
      return this.noting(
        layout,
        terms,
        () => `${this.number(layout, 'cells', this.channels.ofCells(layout))} + ${cell}`,
        value,
      );
    const fresh = `(${[...this.watchPresence(), `${this.part('derivation')}.refresh(${stratum.index})`, value].join(', ')})`;
    return stratum.sources.reduce(
      (inner, source) =>
        this.noting(source, [], () => this.number(source, 'whole', this.channels.ofTable(source)), inner),
      fresh,
    );
  }

  private noting(layout: TableLayout, terms: readonly LiftedTerm[], channel: () => string, value: string): string {
    const isNoted = this.notesReads && layout.isFluent && !terms.some((term) => term === this.self);
    return isNoted ? `(${this.part('reads')}.note(${channel()}), ${value})` : value;
  }

  /** Writes the test that a term is in a set. If `isUnchecked`, a variable may hold an object outside its own set. */
  private isOf(term: LiftedTerm, kind: ObjectSet, isUnchecked = false): string {
    if (!isVariable(term)) return String(kind.has[term] === 1);
    return !isUnchecked && term.kind.isWithin(kind) ? 'true' : `${this.constant(kind.has)}[${this.term(term)}] === 1`;
  }

  private number(layout: TableLayout, role: string, value: number): string {
    return this.constant(value, `${layout.index} ${role}`);
  }

  private fetch(expression: string): string {
    const name = this.fetched.get(expression) ?? `k${this.fetched.size}`;
    this.fetched.set(expression, name);
    return name;
  }
}
