import { callText } from '../../pddl/model';
import { parse } from '../../pddl/syntax/parse';
import { headOf, type List, type SyntaxTree, wordText } from '../../pddl/syntax/syntax';
import { soundProject } from '../../project/loading/load';
import { edited, type ProjectEdit } from '../../project/loading/project-edit';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source/source';
import { addingLevel, draftedLevel } from '../abstraction/derived/add-level';
import { listText, namesOf } from '../domains/names';
import { missingRequirements } from '../domains/requirements';
import type { TextEdit } from '../language/analysis/results';
import { appended, insertion, withoutItem } from '../language/checks/list-edits';
import { type ComposedMacro, macroText } from '../macros/macro';

export interface MacroPlacement {
  /** The number of the level that gets the macro. `new` makes a level 1 for it, from the present one. */
  level: number | 'new';
  /** The names of the actions that the level loses. */
  replaced: string[];
}

/**
 * Returns the edit that gives a level a macro. The rest of the level's file stays as it was written. Where the next
 * finer level has the macro's steps, they become its alibi. Throws if the project would then have an error.
 */
export function addingMacro(source: ProjectSource, macro: ComposedMacro, placement: MacroPlacement): ProjectEdit {
  const project = soundProject(source);
  const number = placement.level === 'new' ? 1 : placement.level;
  const level = project.levels[number - 1];
  if (!level) throw new Error(`The project has no level ${number}.`);
  if (level.errands) throw new Error('An errand level is made from the finest level, and cannot be given a macro.');
  if (namesOf(level.domain.actions).includes(macro.action.name)) {
    throw new Error(`${level.domainFile} already has an action ${macro.action.name}.`);
  }
  const kept = macro.steps.find(({ name }) => project.settings.keep.includes(name));
  if (kept) throw new Error(`Alibis must keep ${kept.name}, so it cannot be hidden in a macro.`);
  const edit =
    placement.level === 'new'
      ? asNewLevel(source, project, macro, placement.replaced)
      : intoLevel(source, project, macro, number, placement.replaced);
  try {
    soundProject(edited(source, edit));
  } catch (error) {
    throw new Error(`The project would have an error: ${error instanceof Error ? error.message : error}`);
  }
  return edit;
}

function asNewLevel(source: ProjectSource, project: Project, macro: ComposedMacro, replaced: string[]): ProjectEdit {
  const [{ domain }] = project.levels;
  const { name } = macro.action;
  const { files, entry } = draftedLevel(
    source,
    project,
    {
      kind: 'macros',
      name: `with-${name}`,
      title: 'A level with a macro',
      description: `Has ${name}${replaced.length > 0 ? ` in place of ${listText(replaced)}` : ''}.`,
      domain: { ...domain, actions: [...domain.actions.filter((each) => !replaced.includes(each.name)), macro.action] },
      macros: [macro],
      turns: macro.steps.length,
    },
    {},
  );
  const { settings } = addingLevel(project, { files, entry });
  // The designer chose this level, so no search could renew it.
  return { files, settings: [...settings, { path: ['levels', 0, 'derived'], value: undefined }] };
}

function intoLevel(
  source: ProjectSource,
  { levels }: Project,
  macro: ComposedMacro,
  number: number,
  replaced: string[],
): ProjectEdit {
  const { domainFile: file, macros } = levels[number - 1];
  const finer = levels.at(number)?.domain.actions ?? [];
  const hasSteps = macro.steps.every(({ name, terms }) =>
    finer.some((action) => action.name === name && action.parameters.length === terms.length),
  );
  const pathOf = (name: string): (string | number)[] => ['levels', number - 1, 'macros', name];
  return {
    files: [{ file, text: withMacro(source.files[file], macro, replaced) }],
    settings: [
      ...(hasSteps ? [{ path: pathOf(macro.action.name), value: macro.steps.map(callText) }] : []),
      ...macros.flatMap(({ name }) => (replaced.includes(name) ? [{ path: pathOf(name), value: undefined }] : [])),
    ],
  };
}

function withMacro(original: string, macro: ComposedMacro, replaced: string[]): string {
  const lineEnd = /\r\n?|\n/.exec(original)?.[0] ?? '\n';
  let text = original;
  const change = (editOf: (tree: SyntaxTree, root: List) => TextEdit | undefined): void => {
    const tree = parse(text, '');
    const root = tree.roots.find((node) => node.kind === 'list' && headOf(node.items[1]) === 'domain');
    const edit = root?.kind === 'list' ? editOf(tree, root) : undefined;
    if (!edit) return;
    const { line, column, endLine, endColumn } = edit.place;
    const [start, end] = [tree.lines.offset(line, column), tree.lines.offset(endLine, endColumn)];
    text = text.slice(0, start) + edit.text.replaceAll('\n', lineEnd) + text.slice(end);
  };
  change((tree, root) => {
    const edit = appended(tree, root, '');
    const gap = edit.text.startsWith('\n') ? edit.text : '\n  ';
    return { ...edit, text: `\n${gap}${macroText(macro).replaceAll('\n', gap)}` };
  });
  for (const name of replaced) {
    change((tree, root) => {
      const index = root.items.findIndex(
        (node) => node.kind === 'list' && headOf(node) === ':action' && wordText(node.items[1]) === name,
      );
      return index < 0 ? undefined : withoutItem(tree, root, index);
    });
  }
  const missingBefore = missingRequirements(original);
  const needed = missingRequirements(text).filter((each) => !missingBefore.includes(each));
  if (needed.length === 0) return text;
  change((tree, root) => {
    const section = root.items.find((node) => headOf(node) === ':requirements');
    return section?.kind === 'list'
      ? appended(tree, section, needed.join(' '))
      : insertion(tree, root.items[1].end, `\n  (:requirements ${needed.join(' ')})`);
  });
  return text;
}
