import { UNSUPPORTED_FIELDS } from '../../keywords';
import { openingOf, type SyntaxNode, type Word, wordText } from '../../syntax/syntax';
import type { ReadContext } from './read-context';

/** A kind of section that is made of fields, such as an action. */
export interface FieldOwner {
  noun: 'action' | 'axiom';
  known: readonly string[];
  /** The fields that a message names when it finds something else. */
  chief: string;
}

/** A keyword and what follows it, such as `:effect (lit)`. */
export interface Field {
  keyword: Word;
  values: SyntaxNode[];
}

function isFieldKeyword(node: SyntaxNode, { known }: FieldOwner): node is Word {
  return node.kind === 'word' && (node.text.startsWith(':') || known.includes(`:${node.text.replace(/:$/, '')}`));
}

/** The field that a keyword stands for, also when it is misspelt. */
function fieldName(reading: ReadContext, keyword: Word, { noun, known }: FieldOwner): string | undefined {
  if (known.includes(keyword.text)) return keyword.text;
  const feature = UNSUPPORTED_FIELDS.get(keyword.text);
  if (feature) return reading.unsupported(keyword, feature);
  reading.unknown(keyword, { code: 'unknown-keyword', message: `an ${noun} has no "${keyword.text}"` }, known);
  return reading.diagnostics.at(-1)?.data?.suggestion;
}

export function readFields(reading: ReadContext, nodes: SyntaxNode[], owner: FieldOwner): Map<string, Field> {
  const fields = new Map<string, Field>();
  let current: Field | undefined;
  for (const node of nodes) {
    const isAgentType = current?.keyword.text === ':agent' && wordText(current.values.at(-1))?.endsWith('-');
    if (isFieldKeyword(node, owner) && !isAgentType) {
      current = { keyword: node, values: [] };
      const name = fieldName(reading, node, owner);
      if (name && fields.has(name)) reading.error(node, 'duplicate-section', `this ${owner.noun} already has ${name}`);
      else if (name || node.text === ':vars') fields.set(name ?? node.text, current);
    } else if (current) current.values.push(node);
    else reading.expected(node, owner.chief);
  }
  return fields;
}

export function soleValue(reading: ReadContext, field: Field | undefined): SyntaxNode | undefined {
  if (!field) return undefined;
  const { keyword, values } = field;
  if (values.length === 0) reading.error(keyword, 'syntax', `expected something in parentheses after ${keyword.text}`);
  if (values.length > 1 && values[0].kind === 'list') {
    const hint = [':precondition', ':effect', ':context', ':implies'].includes(keyword.text)
      ? '; join several with (and ...)'
      : '';
    reading.error(openingOf(values[1]), 'syntax', `${keyword.text} takes one list${hint}`);
  }
  return values[0];
}

export function listedItems(reading: ReadContext, field: Field | undefined): SyntaxNode[] {
  const value = soleValue(reading, field);
  if (value?.kind !== 'word') return value?.items ?? [];
  reading.expected(value, 'variables in parentheses');
  return field?.values ?? [];
}
