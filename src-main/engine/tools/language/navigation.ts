import { type Place, startOfFile } from '../../pddl/diagnostic';
import type { ProjectAnalysis } from './analysis/analysis';
import type { Reference, TextPosition } from './analysis/results';
import { normalPath } from './analysis/settings-document';
import { declarationsOf, mentionsOf, symbolAt } from './analysis/symbols';

function fileNamedAt({ settings, source }: ProjectAnalysis, { line, column }: TextPosition): Place[] {
  const marked = settings.stringAt(settings.lines.offset(line, column));
  const file = marked?.meta === 'file' ? normalPath(marked.value) : '';
  return Object.hasOwn(source.files, file) ? [startOfFile(file)] : [];
}

/**
 * Finds definitions. From a use it goes to the declaration that applies there, and from a declaration to those of the
 * other levels.
 */
export function definition(analysis: ProjectAnalysis, position: TextPosition): Place[] {
  const found = symbolAt(analysis, position);
  if (!found) return analysis.isSettings(position.file) ? fileNamedAt(analysis, position) : [];
  const places = declarationsOf(analysis, mentionsOf(analysis, found.symbol), position).map(({ place }) => place);
  const { file, line, column } = found.place;
  const others = places.filter((place) => place.file !== file || place.line !== line || place.column !== column);
  return others.length > 0 && others.length < places.length ? others : places.slice(0, 1);
}

export function references(analysis: ProjectAnalysis, position: TextPosition): Reference[] {
  const found = symbolAt(analysis, position);
  return found ? mentionsOf(analysis, found.symbol).map(({ place, role }) => ({ place, role })) : [];
}
