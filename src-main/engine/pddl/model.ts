/**
 * The checked meaning of PDDL text: plain data without positions. Names are in lower case and
 * Unicode NFC. A variable keeps its leading `?`.
 */

/** A variable (`?r`) or the name of an object. */
export type Term = string;

export const ROOT_TYPE = 'object';
export const TOTAL_COST = 'total-cost';
/** In a metric, and undeclared: the number of steps. */
export const TOTAL_TIME = 'total-time';

export function isVariable(term: Term): boolean {
  return term.startsWith('?');
}

/** A variable or an object. Several types mean `either`; an untyped name has `['object']`. */
export interface TypedName {
  name: string;
  types: string[];
}

/** A predicate, a function or an action applied to terms. */
export interface Call {
  name: string;
  terms: Term[];
}

export type Comparator = '<' | '<=' | '=' | '>=' | '>';
export type Arithmetic = '+' | '-' | '*' | '/';
export type Assignment = 'assign' | 'increase' | 'decrease' | 'scale-up' | 'scale-down';

/** `-` with one operand negates it; otherwise an operator folds its operands from the left. */
export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'fluent'; fluent: Call }
  | { kind: 'arithmetic'; operator: Arithmetic; operands: Expression[] };

/** An `and` without parts is true, an `or` without parts false. */
export type Condition =
  | { kind: 'atom'; atom: Call }
  | { kind: 'equals'; left: Term; right: Term }
  | { kind: 'compare'; comparator: Comparator; left: Expression; right: Expression }
  | { kind: 'not'; condition: Condition }
  | { kind: 'and' | 'or'; parts: Condition[] }
  | { kind: 'imply'; premise: Condition; conclusion: Condition }
  | { kind: 'exists' | 'forall'; variables: TypedName[]; condition: Condition };

export type Effect =
  | { kind: 'add' | 'delete'; atom: Call }
  | { kind: 'numeric'; assignment: Assignment; fluent: Call; value: Expression }
  | { kind: 'and'; parts: Effect[] }
  | { kind: 'when'; condition: Condition; effect: Effect }
  | { kind: 'forall'; variables: TypedName[]; effect: Effect };

/** The declaration of a predicate or a function. */
export interface Signature {
  name: string;
  parameters: TypedName[];
  /** Set inside an MA-PDDL `(:private ?a - type ...)` block. Privacy changes no state or plan. */
  privateTo?: TypedName;
}

export interface Action {
  name: string;
  /** An MA-PDDL `:agent` comes first. */
  parameters: TypedName[];
  /** The parameters named by `:agent` or `:agents`. The first is the action's agent. */
  agents: string[];
  precondition: Condition;
  effect: Effect;
}

export interface DerivedRule {
  name: string;
  parameters: TypedName[];
  body: Condition;
}

export interface TypeDeclaration {
  name: string;
  parents: string[];
}

export interface Domain {
  name: string;
  /** With their colon, as `:strips`. */
  requirements: string[];
  /** Every type but `object`, also those named only as a parent. */
  types: TypeDeclaration[];
  constants: TypedName[];
  /** Derived predicates included. */
  predicates: Signature[];
  functions: Signature[];
  rules: DerivedRule[];
  actions: Action[];
}

export interface FluentValue {
  fluent: Call;
  value: number;
}

export interface Metric {
  direction: 'minimize' | 'maximize';
  expression: Expression;
}

export interface Problem {
  name: string;
  domainName: string;
  /** Without the domain's constants. */
  objects: TypedName[];
  /** Each fact once. */
  facts: Call[];
  values: FluentValue[];
  goal: Condition;
  metric?: Metric;
}

/** A coarser level's number: the sum of `term` over the bindings of `variables` that meet `condition`. */
export interface SumRule {
  name: string;
  parameters: TypedName[];
  variables: TypedName[];
  condition: Condition;
  term: Expression;
}

/** What a coarser level knows beyond the finer one's own words, and how that follows from them. */
export interface Projection {
  name: string;
  /** Objects of the coarser level alone. */
  objects: TypedName[];
  /** Predicates that neither level declares, for the facts and rules here. */
  predicates: Signature[];
  /** Static facts and numbers. */
  facts: Call[];
  values: FluentValue[];
  rules: DerivedRule[];
  sums: SumRule[];
}

/** `(at rover1 waypoint6)`: how a fact, number or action is shown, saved and looked up. */
export function callText(call: Call): string {
  return call.terms.length === 0 ? `(${call.name})` : `(${call.name} ${call.terms.join(' ')})`;
}

/** The inverse of `callText`. Not for users' text. */
export function callFromText(text: string): Call {
  const [name, ...terms] = text.slice(1, -1).split(' ');
  return { name, terms };
}

/** World seconds since the run began. */
export const CLOCK = 'clock';

/** Hours since midnight, from 0 up to 24. */
export const TIME_OF_DAY = 'time-of-day';
