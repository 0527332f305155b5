import { type Domain, ROOT_TYPE, type TypedName } from '../../../pddl/model';
import { printTypedNames } from '../../../pddl/printing/print';
import { normalName } from '../../../pddl/syntax/scanner';
import { headOf, type List, type SyntaxNode, wordText } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument, ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal, TextEdit } from '../analysis/results';
import { addedToSection, insertion, withoutItem } from '../checks/list-edits';
import { faultOfNewName } from '../rename';
import { type FileRewrite, refusalOf } from './checked-edit';
import { type WordKind, writtenLevels } from './forms-model';

export interface Declaration {
  kind: WordKind;
  name: string;
  /** The type of each parameter. For a type, the one that it is a kind of, if any. */
  types: string[];
}

const NO_DOMAIN = { refusal: 'the finest level has no domain to write to' };

/** Declares a name in the domain of the finest level, with the requirement that it needs. An action starts empty. */
export function declare(
  analysis: ProjectAnalysis,
  { kind, name: typed, types }: Declaration,
): FileRewrite | EditRefusal {
  const document = writtenLevels(analysis).at(0);
  const root = document && definitionOf(document);
  if (!document || !root) return NO_DOMAIN;
  const name = typed.trim().replace(/\s+/g, '-');
  const refusal = faultOfNewName(analysis, kind, name);
  if (refusal) return { refusal };
  const { tree, model } = document.read;
  const parameters = printTypedNames(parametersFor(types));
  const lacks = (...requirements: string[]): boolean => !requirements.some((each) => model.requirements.includes(each));
  const requirement =
    (kind === 'type' && lacks(':typing', ':adl') && ':typing') ||
    (kind === 'function' && lacks(':numeric-fluents', ':fluents') && ':numeric-fluents');
  const required = requirement ? addedToSection(document, ':requirements', requirement) : undefined;
  if (kind === 'action') {
    const action = `(:action ${name}\n    :parameters (${parameters})\n    :precondition (and)\n    :effect (and))`;
    const last = root.items[root.items.length - 1];
    const comment = /^[ \t]*;.*/.exec(tree.text.slice(last.end, root.end))?.[0] ?? '';
    return rewritten(analysis, document, [insertion(tree, last.end + comment.length, `\n\n  ${action}`)]);
  }
  const entry = kind === 'type' ? { name, types: [types[0] ?? ROOT_TYPE] } : `(${`${name} ${parameters}`.trim()})`;
  return rewritten(analysis, document, [required, addedToSection(document, `:${kind}s`, entry)]);
}

/** Removes a declaration from the finest level that has it, unless something uses the name. */
export function undeclare(
  analysis: ProjectAnalysis,
  { kind, name }: Omit<Declaration, 'types'>,
): FileRewrite | EditRefusal {
  const isIt = (node: SyntaxNode, index: number, items: SyntaxNode[]): boolean =>
    kind === 'type' ? wordText(node) === name && wordText(items[index - 1]) !== '-' : headOf(node) === name;
  for (const document of writtenLevels(analysis)) {
    const { tree } = document.read;
    const section = definitionOf(document)?.items.find((node) => headOf(node) === `:${kind}s`);
    const index = section?.kind === 'list' ? section.items.findIndex(isIt) : -1;
    if (section?.kind !== 'list' || index < 0) continue;
    const use = document.read
      .occurrences()
      .find((each) => each.kind === kind && each.name === name && each.role === 'use');
    if (use) return { refusal: `"${name}" is used in ${document.file}, line ${tree.lines.line(use.start)}` };
    const outcome = rewritten(analysis, document, [withoutItem(tree, section, index)]);
    return 'refusal' in outcome ? { refusal: `"${name}" is still needed, or else: ${outcome.refusal}` } : outcome;
  }
  return { refusal: `"${name}" has no declaration of its own to remove` };
}

function definitionOf({ read }: AnalysedDocument<Domain>): List | undefined {
  return read.tree.roots.find((node): node is List => node.kind === 'list' && headOf(node.items[1]) === 'domain');
}

/** Names each parameter after its type, and numbers those that share one. */
function parametersFor(types: string[]): TypedName[] {
  return types.map((type, index) => {
    const isShared = types.indexOf(type) !== types.lastIndexOf(type);
    const number = isShared ? types.slice(0, index + 1).filter((each) => each === type).length : '';
    return { name: `?${normalName(type)}${number}`, types: [type] };
  });
}

/** The edits must be in the order of the text. */
function rewritten(
  analysis: ProjectAnalysis,
  { file, read }: AnalysedDocument,
  edits: (TextEdit | undefined)[],
): FileRewrite | EditRefusal {
  const { lines } = read.tree;
  const before = analysis.source.files[file];
  const after = edits.reduceRight((text, edit) => {
    if (!edit) return text;
    const { line, column, endLine, endColumn } = edit.place;
    return text.slice(0, lines.offset(line, column)) + edit.text + text.slice(lines.offset(endLine, endColumn));
  }, before);
  return refusalOf(analysis, analysis.withFile(file, after)) ?? { file, before, after };
}
