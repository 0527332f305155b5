import type { Action, Condition } from '../../../pddl/model';
import { printCondition, printSignature } from '../../../pddl/printing/print';
import { parse } from '../../../pddl/syntax/parse';
import { headOf, type List, type SyntaxNode, wordText } from '../../../pddl/syntax/syntax';
import { readsOf } from '../../../pddl/walk';
import { loadProject } from '../../../project/loading/load';
import { edited, type ProjectEdit } from '../../../project/loading/project-edit';
import type { ProjectSource } from '../../../project/source/source';
import type { LevelLink } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { allOf } from '../../domains/logic';
import { namesOf } from '../../domains/names';
import { missingRequirements } from '../../domains/requirements';

/**
 * Adds conditions to a coarse action's precondition, with the declarations that they need. The rest of the designer's
 * text stays as it is. Returns `undefined` if the result has errors.
 */
export function withConditions(
  source: ProjectSource,
  { coarse, fine }: LevelLink,
  action: Action,
  conditions: Condition[],
): ProjectEdit | undefined {
  const { domain, domainFile } = coarse.level;
  const used = namesOf(readsOf(allOf(conditions)).facts);
  const declarations = fine.level.domain.predicates
    .filter(({ name }) => used.includes(name) && !namesOf(domain.predicates).includes(name))
    .map(printSignature);
  const before = source.files[domainFile];
  let text = withPrecondition(before, action.name, conditions.map(printCondition).join(' '));
  text = appendedTo(text, ':predicates', declarations);
  const lacking = missingRequirements(before);
  text = appendedTo(
    text,
    ':requirements',
    missingRequirements(text).filter((each) => !lacking.includes(each)),
  );
  const edit = { files: [{ file: domainFile, text }], settings: [] };
  return text !== before && loadProject(edited(source, edit)).project ? edit : undefined;
}

function sectionsOf(text: string, keyword: string): List[] {
  const items = parse(text, '').roots.flatMap((root) => (root.kind === 'list' ? root.items : []));
  return items.filter((item): item is List => headOf(item) === keyword);
}

function inserted(text: string, offset: number, addition: string): string {
  return text.slice(0, offset) + addition + text.slice(offset);
}

/** On lines of their own, where the section's last entry has one. */
function appendedTo(text: string, keyword: string, entries: string[]): string {
  const last = sectionsOf(text, keyword).at(0)?.items.at(-1);
  if (!last) return text;
  const lineStart = text.slice(text.lastIndexOf('\n', last.start) + 1, last.start);
  const separator = lineStart.trim() === '' ? `\n${lineStart}` : ' ';
  return inserted(text, last.end, entries.map((entry) => separator + entry).join(''));
}

function withPrecondition(text: string, name: string, addition: string): string {
  const items = sectionsOf(text, ':action').find((action) => wordText(action.items[1]) === name)?.items ?? [];
  const indexOf = (keyword: string): number => items.findIndex((item) => wordText(item) === keyword);
  if (indexOf(':precondition') < 0) {
    const effect = items[indexOf(':effect')] as SyntaxNode | undefined;
    return effect ? inserted(text, effect.start, `:precondition (and ${addition}) `) : text;
  }
  const old = items[indexOf(':precondition') + 1];
  if (old.kind === 'word') return text;
  if (headOf(old) === 'and') return inserted(text, old.items[old.items.length - 1].end, ` ${addition}`);
  const kept = old.items.length > 0 ? `${text.slice(old.start, old.end)} ` : '';
  return `${text.slice(0, old.start)}(and ${kept}${addition})${text.slice(old.end)}`;
}
