import type { SyntaxNode } from '../../pddl/syntax/syntax';
import type { ProjectAnalysis } from './analysis/analysis';
import type { Fold } from './analysis/results';

/**
 * Lists the folds: each list and each run of comments that is longer than a line. If several start on one line, the
 * outermost is taken.
 */
export function folds(analysis: ProjectAnalysis, { file }: { file: string }): Fold[] {
  const tree = analysis.documentOf(file)?.read.tree;
  if (!tree) return [];
  const { text, lines } = tree;
  const found: Fold[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.kind === 'word') return;
    const [line, endLine] = [lines.line(node.start), lines.line(node.end)];
    if (line === endLine) return;
    if (found.at(-1)?.line !== line) found.push({ line, endLine, isComment: false });
    node.items.forEach(visit);
  };
  tree.roots.forEach(visit);
  const runs: Fold[] = [];
  for (const { start } of tree.comments) {
    const line = lines.line(start);
    const run = runs.at(-1);
    if (text.slice(lines.offset(line, 1), start).trim() !== '') continue;
    if (run?.endLine === line - 1) run.endLine = line;
    else runs.push({ line, endLine: line, isComment: true });
  }
  return [...found, ...runs.filter(({ line, endLine }) => endLine > line)].sort((a, b) => a.line - b.line);
}
