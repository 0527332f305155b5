import type { Diagnostic, Place } from '../engine/pddl/diagnostic';
import type { ProjectSource } from '../engine/project/source/source';
import type {
  ColouredName,
  Completions,
  Fold,
  Hover,
  OutlineItem,
  Position,
  QuickFix,
  Reference,
  Refusal,
  SignatureHelp,
  TextEdit,
} from '../engine/tools/language/analysis/results';
import type { LevelRequest, NewLevel } from '../engine/tools/language/levels/add-level';
import type { Difference } from '../engine/tools/language/levels/diff';
import type { Overview } from '../engine/tools/language/levels/overview';

/** A project's texts, as they differ from those last sent. */
export interface SourceChange {
  changed: ProjectSource['files'];
  /** Every file, changed or not. */
  files: string[];
  bare?: ProjectSource['bare'];
  /** All of them, where one has changed. */
  binaries?: ProjectSource['binaries'];
}

/** Each answer is about the texts of the latest `sync`. */
export interface LanguageArea {
  sync(change: SourceChange): void;
  diagnose(): Diagnostic[];
  quickFixes(place: Place): QuickFix[];
  complete(position: Position): Completions | undefined;
  signatureHelp(position: Position): SignatureHelp | undefined;
  hover(position: Position): Hover | undefined;
  definition(position: Position): Place[];
  references(position: Position): Reference[];
  prepareRename(position: Position): { place: Place } | Refusal;
  rename(request: Position & { newName: string }): { edits: TextEdit[] } | Refusal;
  outline(args: { file: string }): OutlineItem[];
  folds(args: { file: string }): Fold[];
  colours(range: { file: string; line: number; endLine: number }): ColouredName[];
  format(args: { file: string }): { edits: TextEdit[] } | Refusal;
  overview(): Overview;
  diffLevels(args: { level: number }): Difference[];
  addLevel(request: LevelRequest): NewLevel | Refusal;
}

/** Has a worker of its own, since grounding may take seconds. */
export interface ReachabilityArea {
  diagnose(source: ProjectSource): Diagnostic[];
}

declare module './contract' {
  interface Areas {
    language: LanguageArea;
    reachability: ReachabilityArea;
  }
}
