import type { Diagnostic, Place } from '../diagnostic';
import type { Span } from './line-index';
import type { SyntaxTree } from './syntax';

export type NameKind = 'type' | 'predicate' | 'function' | 'action' | 'object' | 'variable';

/** One place where a name is written. Undeclared names are listed too, as uses. */
export interface Occurrence extends Span {
  kind: NameKind;
  name: string;
  role: 'declaration' | 'use';
  /** For a variable, the word that binds it. A declaration binds itself, and an unbound variable has none. */
  binder?: Span;
  /** The types of a variable or an object that is declared. */
  types?: string[];
  /** The use is in an effect's target or in the head of a rule. */
  writes?: boolean;
}

export interface Read<T> {
  /** As much of the model as could be read. Faulty parts are left out, so every name in it is declared. */
  model: T;
  /** The errors and warnings, in the order of the text. */
  diagnostics: Diagnostic[];
  tree: SyntaxTree;
  /** Where a node of the model was written: a declaration, call, condition, effect or expression. */
  locate(node: object): Place | undefined;
  /** Every name in the order of the text, worked out on first request. */
  occurrences(): Occurrence[];
}
