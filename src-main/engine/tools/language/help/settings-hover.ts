import { findNodeAtOffset, getNodePath } from 'jsonc-parser';
import type { ProjectAnalysis } from '../analysis/analysis';
import type { Hover, TextPosition } from '../analysis/results';
import { choicesOf, descriptionOf } from '../analysis/schema-tree';

/** What the schema says of the key or value at a position of alibi.json. */
export function settingHover({ settings }: ProjectAnalysis, { line, column }: TextPosition): Hover | undefined {
  const node = settings.root && findNodeAtOffset(settings.root, settings.lines.offset(line, column));
  if (!node || node.children) return undefined;
  const schemas = settings.schemasAt(getNodePath(node));
  const description = descriptionOf(schemas);
  if (!description) return undefined;
  const choices = choicesOf(schemas).map((choice) => JSON.stringify(choice));
  const usual = JSON.stringify(schemas.find((schema) => schema.default !== undefined)?.default);
  const paragraphs = [
    description,
    ...(choices.length > 1 ? [`One of ${choices.join(', ')}.`] : []),
    ...(usual && usual !== '{}' && usual !== '[]' ? [`The default is ${usual}.`] : []),
  ];
  return { place: settings.lines.place({ start: node.offset, end: node.offset + node.length }), paragraphs };
}
