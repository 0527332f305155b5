import type { ProjectAnalysis } from './analysis/analysis';
import { countStartingBy } from './analysis/cursor';
import { occurrencesIn } from './analysis/occurrences';
import type { ColouredName } from './analysis/results';

/** The names on some lines, each by what it means, in order. */
export function colours(
  analysis: ProjectAnalysis,
  range: { file: string; line: number; endLine: number },
): ColouredName[] {
  const documents = analysis.documents.filter(({ file }) => file === range.file);
  const names = [...new Map(documents.map((document) => [document.read, document])).values()].flatMap((document) => {
    const { lines } = document.read.tree;
    const occurrences = occurrencesIn(document);
    const [first, last] = [range.line, range.endLine + 1].map((line) =>
      countStartingBy(occurrences, lines.offset(line, 1) - 1),
    );
    return occurrences.slice(first, last).map((occurrence): ColouredName => {
      const { line, column } = lines.place(occurrence);
      const { kind, start, end, writes = false } = occurrence;
      return { line, column, length: end - start, kind, writes };
    });
  });
  return names.sort((a, b) => a.line - b.line || a.column - b.column);
}
