import { headOf, type List, type SyntaxNode, type SyntaxTree, wordText } from '../syntax/syntax';
import { LineWriter } from './line-writer';

const WIDTH = 100;
const STEP = 2;

const WITH_FIELDS = new Set([':action', ':durative-action', ':process', ':event', ':method', ':task', ':axiom']);
const SET_APART = new Set([...WITH_FIELDS, ':derived']);
const ONE_PER_LINE = new Set([':predicates', ':functions', ':init']);
const TYPED_SECTIONS = new Set([':types', ':constants', ':objects']);
/** How many arguments stay on the line of the head when a list is broken. */
const LEADING_ARGUMENTS = new Map([
  ...['define', ':derived', ':goal', 'forall', 'exists', 'sum', 'when', 'imply', 'not', 'intends'].map(
    (head) => [head, 1] as const,
  ),
  [':metric', 2],
]);

/** What stands before an item of a broken list. `fill` is a space if the item fits, else a break. */
type Gap = 'space' | 'fill' | 'break' | 'blank';

function isDash(node: SyntaxNode | undefined): boolean {
  return wordText(node) === '-';
}

function startsType(node: SyntaxNode | undefined): boolean {
  return wordText(node)?.startsWith('-') ?? false;
}

/** Whether the item at `index` comes just after `- TYPE` or `-TYPE`. */
function followsType({ items }: List, index: number): boolean {
  return (
    (index > 2 && isDash(items[index - 2])) || (index > 1 && startsType(items[index - 1]) && !isDash(items[index - 1]))
  );
}

function gapBefore(list: List, index: number): Gap {
  const head = headOf(list) ?? '';
  const item = list.items[index];
  const previous = list.items[index - 1];
  if (head === ':axiom' && index === 1) return 'break';
  if (index <= (LEADING_ARGUMENTS.get(head) ?? 0)) return 'space';
  if (head === 'define')
    return SET_APART.has(headOf(item) ?? '') || SET_APART.has(headOf(previous) ?? '') ? 'blank' : 'break';
  if (WITH_FIELDS.has(head)) return wordText(item)?.startsWith(':') ? 'break' : 'space';
  if (startsType(item) || (index > 1 && isDash(previous))) return 'space';
  if (item.kind === 'list') return 'break';
  if (TYPED_SECTIONS.has(head) && index === 1) return 'break';
  return followsType(list, index) && (TYPED_SECTIONS.has(head) || head.startsWith('?')) ? 'break' : 'fill';
}

function mustBreak(list: List): boolean {
  const head = headOf(list) ?? '';
  if (head === 'define' || WITH_FIELDS.has(head)) return true;
  return ONE_PER_LINE.has(head) && list.items.filter((item) => item.kind === 'list').length > 1;
}

class Layout {
  private readonly writer: LineWriter;

  constructor(private readonly tree: SyntaxTree) {
    this.writer = new LineWriter(tree);
  }

  text(): string {
    const { writer } = this;
    for (const root of this.tree.roots) {
      writer.breakBefore(root.start, 0);
      this.write(root);
    }
    return writer.finish();
  }

  /** The node on one line, if that takes at most `room` columns. */
  private flat(node: SyntaxNode, room: number): string | undefined {
    if (node.kind === 'word')
      return node.end - node.start > room ? undefined : this.tree.text.slice(node.start, node.end);
    if (room < 2 || mustBreak(node)) return undefined;
    let text = '(';
    for (const item of node.items) {
      if (text.length > 1) text += ' ';
      const part = this.flat(item, room - text.length - 1);
      if (part === undefined) return undefined;
      text += part;
    }
    return `${text})`;
  }

  private write(node: SyntaxNode): void {
    const { writer } = this;
    if (node.kind === 'word') writer.write(this.tree.text.slice(node.start, node.end), node);
    else {
      const flat = writer.hasCommentBefore(node.end) ? undefined : this.flat(node, WIDTH - writer.column);
      if (flat === undefined) this.writeBroken(node);
      else writer.write(flat, node);
    }
  }

  private writeBroken(list: List): void {
    const { writer } = this;
    const { indent } = writer;
    writer.write('(', { start: list.start, end: list.start + 1 });
    list.items.forEach((item, index) => {
      const gap = index === 0 ? 'space' : gapBefore(list, index);
      const overflows = gap === 'fill' && writer.column + 1 + item.end - item.start > WIDTH;
      if (gap === 'break' || gap === 'blank' || overflows || writer.hasCommentBefore(item.start)) {
        writer.breakBefore(item.start, indent + STEP, gap === 'blank');
      } else if (index > 0) writer.space();
      this.write(item);
    });
    writer.close(list.end, indent);
  }
}

/** Lays out a tree that has no syntax errors. Words and comments keep their spelling. */
export function formatTree(tree: SyntaxTree): string {
  return new Layout(tree).text();
}
