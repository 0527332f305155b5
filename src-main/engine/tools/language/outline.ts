import type { Node } from 'jsonc-parser';
import { REPEATABLE_SECTIONS } from '../../pddl/keywords';
import { printTypedNames, typesText } from '../../pddl/printing/print';
import type { TypedWord } from '../../pddl/reading/parts/typed-list';
import type { Span } from '../../pddl/syntax/line-index';
import { headOf, type List, openingOf, type SyntaxNode, type SyntaxTree, wordText } from '../../pddl/syntax/syntax';
import type { ProjectAnalysis } from './analysis/analysis';
import { typedWords, variablesBoundBy } from './analysis/grammar';
import type { OutlineItem } from './analysis/results';
import type { SettingsDocument } from './analysis/settings-document';

/** The most entries of a section that are listed, since a large problem has very many objects. */
const MOST_CHILDREN = 2000;

type Entry = Pick<OutlineItem, 'name' | 'kind' | 'detail'> & { children?: OutlineItem[] };

export function outline(analysis: ProjectAnalysis, { file }: { file: string }): OutlineItem[] {
  if (analysis.isSettings(file)) return keysIn(analysis.settings, analysis.settings.root);
  const tree = analysis.documentOf(file)?.read.tree;
  return tree ? new Outliner(tree).items() : [];
}

function keysIn(settings: SettingsDocument, container: Node | undefined): OutlineItem[] {
  return (container?.children ?? []).slice(0, MOST_CHILDREN).flatMap((member, index): OutlineItem[] => {
    const [key, value] = member.type === 'property' ? (member.children ?? []) : [undefined, member];
    if (!key && !member.children) return [];
    const [place, selection] = [member, key ?? { ...member, length: 1 }].map(({ offset, length }) =>
      settings.lines.place({ start: offset, end: offset + length }),
    );
    const detail = value?.value === undefined ? undefined : String(value.value);
    const name = key ? String(key.value) || '""' : String(index + 1);
    return [{ name, detail, kind: 'key', place, selection, children: keysIn(settings, value) }];
  });
}

function parametersText(words: TypedWord[]): string {
  return printTypedNames(words.map(({ word, types }) => ({ name: word.text, types })));
}

/** Finds the name of an action, or that of the predicate which a rule or an axiom gives. */
function titleOf({ items }: List): SyntaxNode | undefined {
  const keyword = wordText(items[0]);
  if (keyword === ':action') return items.at(1);
  let head = items.at(keyword === ':axiom' ? items.findIndex((item) => wordText(item) === ':implies') + 1 : 1);
  while (head?.kind === 'list' && (headOf(head) === 'not' || headOf(head) === 'and')) head = head.items.at(1);
  return head?.kind === 'list' ? head.items.at(0) : head;
}

class Outliner {
  constructor(private readonly tree: SyntaxTree) {}

  items(): OutlineItem[] {
    return this.tree.roots.slice(0, MOST_CHILDREN).flatMap((root) => {
      if (root.kind === 'word' || !headOf(root)) return [];
      if (headOf(root) !== 'define') {
        const detail = root.items.slice(1).map(wordText).join(' ');
        return this.item({ name: headOf(root) ?? '', kind: 'action', detail }, root, root.items[0]);
      }
      const header: SyntaxNode | undefined = root.items[1];
      const title = header?.kind === 'list' ? header.items.at(1) : undefined;
      const children = root.items.flatMap((node) => (node.kind === 'list' ? this.section(node) : []));
      const entry = { name: wordText(title) ?? 'define', detail: headOf(header), children };
      return this.item({ ...entry, kind: 'definition' }, root, title ?? openingOf(root));
    });
  }

  private item(entry: Entry, whole: Span, title: Span): OutlineItem {
    const { lines } = this.tree;
    return { ...entry, place: lines.place(whole), selection: lines.place(title), children: entry.children ?? [] };
  }

  private section(list: List): OutlineItem[] {
    const keyword = headOf(list);
    if (!keyword?.startsWith(':')) return [];
    const title = titleOf(list);
    if (REPEATABLE_SECTIONS.includes(keyword) && title?.kind === 'word' && !title.text.startsWith(':')) {
      const detail = parametersText(variablesBoundBy(this.tree, list, 'section'));
      return [this.item({ name: title.text, kind: keyword === ':action' ? 'action' : 'rule', detail }, list, title)];
    }
    const children = this.entries(keyword, list.items.slice(1));
    const count = keyword === ':init' ? list.items.length - 1 : children.length;
    const detail = count > 0 ? String(count) : undefined;
    const entry: Entry = { name: keyword.slice(1) || ':', kind: 'section', detail };
    return [this.item({ ...entry, children: children.slice(0, MOST_CHILDREN) }, list, list.items[0])];
  }

  private entries(keyword: string, nodes: SyntaxNode[]): OutlineItem[] {
    if (keyword === ':types' || keyword === ':constants' || keyword === ':objects') {
      const kind = keyword === ':types' ? 'type' : 'object';
      return typedWords(this.tree, nodes).map(({ word, types }) => {
        const detail = typesText(types);
        return this.item({ name: word.text, kind, detail: detail === 'object' ? undefined : detail }, word, word);
      });
    }
    if (keyword !== ':predicates' && keyword !== ':functions') return [];
    return nodes.flatMap((node) => {
      const name = headOf(node);
      if (node.kind === 'word' || !name || name === 'either') return [];
      if (name === ':private') return this.entries(keyword, node.items);
      const detail = parametersText(variablesBoundBy(this.tree, node, 'signature'));
      return this.item(
        { name, kind: keyword === ':functions' ? 'function' : 'predicate', detail },
        node,
        node.items[0],
      );
    });
  }
}
