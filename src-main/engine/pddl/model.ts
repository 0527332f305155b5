/**
 * This folder reads, checks and prints PDDL, and this file defines its model: the checked meaning of a text, as plain
 * data without positions. Names are in lower case and Unicode NFC, and a variable keeps its leading `?`.
 *
 * - `syntax/` turns text into a tree of lists and words, and repairs unbalanced parentheses.
 * - `reading/` turns that tree into the model. It always returns a model, together with diagnostics.
 * - `printing/` and `json/` write the model out again.
 * - `interpreter/` runs the model directly. It shares no code with grounding, so each can check the other.
 */

/** A variable (`?r`) or the name of an object. */
export type Term = string;

export const ROOT_TYPE = 'object';
export const TOTAL_COST = 'total-cost';
/** The number of steps. A metric may use this name without declaring it. */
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

/** A step of a plan. Neighbouring steps with the same time are simultaneous. */
export interface PlanStep extends Call {
  time?: number;
}

export type Comparator = '<' | '<=' | '=' | '>=' | '>';
export type Arithmetic = '+' | '-' | '*' | '/';
export type Assignment = 'assign' | 'increase' | 'decrease' | 'scale-up' | 'scale-down';

/** A numeric expression. `-` with one operand negates it. Otherwise an operator combines its operands from the left. */
export type Expression =
  | { kind: 'number'; value: number }
  | { kind: 'fluent'; fluent: Call }
  | { kind: 'arithmetic'; operator: Arithmetic; operands: Expression[] };

/** A condition. An `and` without parts is true, and an `or` without parts is false. */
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
  /** The parameters. An MA-PDDL `:agent` comes first. */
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
  /** The requirements with their colon, such as `:strips`. */
  requirements: string[];
  /** Every type except `object`, including those that are named only as a parent. */
  types: TypeDeclaration[];
  constants: TypedName[];
  /** All predicates, including derived ones. */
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

/** A story problem's `(intends AGENT GOAL)`. The agent pursues the goal in a simulation; plans take no notice of it. */
export interface Intention {
  agent: string;
  goal: Condition;
}

export interface Problem {
  name: string;
  domainName: string;
  /** The problem's own objects, without the domain's constants. */
  objects: TypedName[];
  /** The initial facts, without repeats. */
  facts: Call[];
  values: FluentValue[];
  goal: Condition;
  metric?: Metric;
  /** The intentions in `:init`, in the order written. This is absent if there are none. */
  intentions?: Intention[];
}

/** A coarser level's number: the sum of `term` over the bindings of `variables` that meet `condition`. */
export interface SumRule {
  name: string;
  parameters: TypedName[];
  variables: TypedName[];
  condition: Condition;
  term: Expression;
}

/**
 * Defines the facts and numbers that a coarser level has beyond those of the finer level, and how they follow from it.
 */
export interface Projection {
  name: string;
  /** The objects that only the coarser level has. */
  objects: TypedName[];
  /** Helper predicates that neither level declares, for use in the facts and rules here. */
  predicates: Signature[];
  /** Static facts and numbers. */
  facts: Call[];
  values: FluentValue[];
  rules: DerivedRule[];
  sums: SumRule[];
}

/** Writes a call as `(at rover1 waypoint6)`. Facts, numbers and actions are shown, saved and looked up in this form. */
export function callText(call: Call): string {
  return call.terms.length === 0 ? `(${call.name})` : `(${call.name} ${call.terms.join(' ')})`;
}

/** Reverses `callText`. It does no checking, so it must not be used on the user's text. */
export function callFromText(text: string): Call {
  const [name, ...terms] = text.slice(1, -1).split(' ');
  return { name, terms };
}

/** The function that holds the world seconds since the run began. */
export const CLOCK = 'clock';

/** The function that holds the hours since midnight, from 0 up to 24. */
export const TIME_OF_DAY = 'time-of-day';
