/** The plain data that the language services take and give. */

import type { Place } from '../../../pddl/diagnostic';
import type { NameKind } from '../../../pddl/syntax/read-result';

/** Lines and columns count from 1. */
export interface TextPosition {
  file: string;
  line: number;
  column: number;
}

export interface TextEdit {
  place: Place;
  text: string;
}

export interface QuickFix {
  title: string;
  edits: TextEdit[];
  /** Set on a fix that is too slow to be given as edits. */
  command?: 'renew';
}

export interface Completion {
  label: string;
  kind: NameKind | 'keyword' | 'snippet' | 'key' | 'value' | 'file';
  /** Shown beside the label: a type or the parameters. */
  detail?: string;
  documentation?: string;
  /** In snippet syntax, with `$1` for a stop. */
  insert: string;
  /** Another choice follows at once. */
  continues?: boolean;
}

export interface Completions {
  /** What an item replaces. */
  place: Place;
  /** Best first. */
  items: Completion[];
  /** Items were left out, so typing on must ask again. */
  incomplete: boolean;
}

export interface SignatureHelp {
  /** One for each level that declares the name in its own way. A parameter is a range of the label. */
  signatures: { label: string; parameters: [number, number][]; documentation?: string }[];
  activeSignature: number;
  activeParameter: number;
}

export interface Hover {
  place: Place;
  code?: string;
  /** Plain text, never markup. */
  paragraphs: string[];
}

export interface Reference {
  place: Place;
  role: 'declaration' | 'read' | 'write';
}

export interface OutlineItem {
  name: string;
  detail?: string;
  kind: Exclude<NameKind, 'variable'> | 'definition' | 'section' | 'rule' | 'key';
  place: Place;
  /** Where its name stands. */
  selection: Place;
  children: OutlineItem[];
}

export interface Fold {
  line: number;
  endLine: number;
  isComment: boolean;
}

export interface ColouredName {
  line: number;
  column: number;
  length: number;
  kind: NameKind;
  /** An effect or a rule changes it here. */
  writes: boolean;
}

export interface EditRefusal {
  refusal: string;
}
