import { formatPddl } from '../../pddl/printing/format';
import { LineIndex } from '../../pddl/syntax/line-index';
import type { ProjectAnalysis } from './analysis/analysis';
import type { EditRefusal, TextEdit } from './analysis/results';

export function formatDocument(
  { source }: ProjectAnalysis,
  { file }: { file: string },
): { edits: TextEdit[] } | EditRefusal {
  const old = Object.hasOwn(source.files, file) ? source.files[file] : undefined;
  if (old === undefined) return { edits: [] };
  const { text, diagnostics } = formatPddl(old, file);
  if (text === undefined) return { refusal: `Mend line ${diagnostics[0].line} first: ${diagnostics[0].message}.` };
  return {
    edits: text === old ? [] : [{ place: new LineIndex(old, file).place({ start: 0, end: old.length }), text }],
  };
}
