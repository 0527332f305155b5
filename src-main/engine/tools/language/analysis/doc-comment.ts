import type { Domain, Signature } from '../../../pddl/model';
import type { Span } from '../../../pddl/syntax/line-index';
import type { SyntaxTree } from '../../../pddl/syntax/syntax';
import type { ProjectAnalysis } from './analysis';
import { countStartingBy } from './cursor';
import type { CalleeKind } from './lexicon';

/** The comment after a declaration on its first line, or else the comment lines right above it. */
export function commentOf({ text, lines, comments }: SyntaxTree, declaration: Span): string | undefined {
  const content = ({ start, end }: Span): string => text.slice(start, end).replace(/^;+/, '').trim();
  const before = (offset: number): string => text.slice(lines.offset(lines.line(offset), 1), offset);
  const line = lines.line(declaration.start);
  const next = countStartingBy(comments, declaration.start);
  const trailing: Span | undefined = comments[next];
  if (trailing && lines.line(trailing.start) === line) {
    const isLastOnLine = declaration.end > trailing.start || !text.slice(declaration.end, trailing.start).includes('(');
    if (isLastOnLine) return content(trailing) || undefined;
  }
  if (before(declaration.start).includes(')')) return undefined;
  let first = next;
  const isAbove = ({ start }: Span): boolean =>
    lines.line(start) === line - 1 - (next - first) && before(start).trim() === '';
  while (first > 0 && isAbove(comments[first - 1])) first--;
  return comments.slice(first, next).map(content).join(' ').trim() || undefined;
}

/** The comment of a predicate, function or action, from the finest level that gives it one. */
export function documentationOf(
  analysis: ProjectAnalysis,
  family: string,
  kind: CalleeKind,
  callee: string,
): string | undefined {
  for (const document of analysis.family(family).toReversed()) {
    const { read } = document;
    const declared: Signature[] = document.kind === 'domain' ? (read.model as Domain)[`${kind}s`] : [];
    const namesake = declared.find(({ name }) => name === callee);
    const place = namesake && read.locate(namesake);
    if (!place) continue;
    const { lines } = read.tree;
    const span = { start: lines.offset(place.line, place.column), end: lines.offset(place.endLine, place.endColumn) };
    const comment = commentOf(read.tree, span);
    if (comment) return comment;
  }
  return undefined;
}
