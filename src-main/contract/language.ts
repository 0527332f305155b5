import type { Diagnostic, Place } from '../engine/pddl/diagnostic';
import type { ProjectSource } from '../engine/project/source/source';
import type {
  ColouredName,
  Completions,
  EditRefusal,
  Fold,
  Hover,
  OutlineItem,
  QuickFix,
  Reference,
  SignatureHelp,
  TextEdit,
  TextPosition,
} from '../engine/tools/language/analysis/results';
import type { FileRewrite } from '../engine/tools/language/forms/checked-edit';
import type { Declaration } from '../engine/tools/language/forms/declarations';
import type { FieldDraft, FieldSuggestions } from '../engine/tools/language/forms/field-completion';
import type { FormsModel } from '../engine/tools/language/forms/forms-model';
import type { SettingEdit } from '../engine/tools/language/forms/settings-edits';
import type { CrowdMapRequest, CrowdMapToAdd } from '../engine/tools/language/levels/add-crowd-map';
import type { LevelRequest, LevelToAdd } from '../engine/tools/language/levels/add-level';
import type { LevelDifference } from '../engine/tools/language/levels/diff';
import type { Overview } from '../engine/tools/language/levels/overview';
import type { ObjectStart } from '../engine/tools/language/start/object-start';
import type { BuildChoices, StartEdit, StartRewrite } from '../engine/tools/language/start/start-edits';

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
  complete(position: TextPosition): Completions | undefined;
  signatureHelp(position: TextPosition): SignatureHelp | undefined;
  hover(position: TextPosition): Hover | undefined;
  definition(position: TextPosition): Place[];
  references(position: TextPosition): Reference[];
  prepareRename(position: TextPosition): { place: Place } | EditRefusal;
  rename(request: TextPosition & { newName: string }): { edits: TextEdit[] } | EditRefusal;
  outline(args: { file: string }): OutlineItem[];
  folds(args: { file: string }): Fold[];
  colours(range: { file: string; line: number; endLine: number }): ColouredName[];
  format(args: { file: string }): { edits: TextEdit[] } | EditRefusal;
  overview(): Overview;
  /** Writes nothing. */
  addCrowdMap(request: CrowdMapRequest): CrowdMapToAdd | EditRefusal;
  forms(): FormsModel;
  completeField(draft: FieldDraft): FieldSuggestions;
  editSettings(args: { edits: SettingEdit[] }): FileRewrite | EditRefusal;
  declare(declaration: Declaration): FileRewrite | EditRefusal;
  undeclare(word: Omit<Declaration, 'types'>): FileRewrite | EditRefusal;
  /** Here and in the next two, `site` is an index among the project's sites. */
  buildChoices(args: { site: number }): BuildChoices | EditRefusal;
  objectStart(args: { site: number; name: string; type?: string }): ObjectStart | EditRefusal;
  editStart(args: { site: number; edit: StartEdit }): StartRewrite | EditRefusal;
  diffLevels(args: { level: number }): LevelDifference[];
  addLevel(request: LevelRequest): LevelToAdd | EditRefusal;
  /** The text of an alibi.json for a bare domain and problem. This alone needs no `sync`. */
  bareSettings(source: ProjectSource): string;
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
