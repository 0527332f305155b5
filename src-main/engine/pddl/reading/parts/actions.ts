import { ACTION_FIELDS, UNSUPPORTED_FIELDS } from '../../keywords';
import { type Action, isVariable, ROOT_TYPE } from '../../model';
import { headOf, type List, openingOf, type SyntaxNode, type Word, wordText } from '../../syntax/syntax';
import { readTerm } from './calls';
import { readConditionNode } from './conditions';
import { readEffectNode } from './effects';
import type { ReadContext } from './read-context';
import { readName, readVariables, type TypedWord, withVariables } from './typed-list';

interface Field {
  keyword: Word;
  values: SyntaxNode[];
}

function isFieldKeyword(node: SyntaxNode): node is Word {
  return (
    node.kind === 'word' && (node.text.startsWith(':') || ACTION_FIELDS.includes(`:${node.text.replace(/:$/, '')}`))
  );
}

/** The field that a keyword stands for, also when it is misspelt. */
function fieldName(reading: ReadContext, keyword: Word): string | undefined {
  if (ACTION_FIELDS.includes(keyword.text)) return keyword.text;
  const feature = UNSUPPORTED_FIELDS.get(keyword.text);
  if (feature) return reading.unsupported(keyword, feature);
  reading.unknown(keyword, { code: 'unknown-keyword', message: `an action has no "${keyword.text}"` }, ACTION_FIELDS);
  return reading.diagnostics.at(-1)?.data?.suggestion;
}

function readFields(reading: ReadContext, nodes: SyntaxNode[]): Map<string, Field> {
  const fields = new Map<string, Field>();
  let current: Field | undefined;
  for (const node of nodes) {
    const isAgentType = current?.keyword.text === ':agent' && wordText(current.values.at(-1))?.endsWith('-');
    if (isFieldKeyword(node) && !isAgentType) {
      current = { keyword: node, values: [] };
      const name = fieldName(reading, node);
      if (name && fields.has(name)) reading.error(node, 'duplicate-section', `this action already has ${name}`);
      else if (name || node.text === ':vars') fields.set(name ?? node.text, current);
    } else if (current) current.values.push(node);
    else reading.expected(node, ':parameters, :precondition or :effect');
  }
  return fields;
}

function soleValue(reading: ReadContext, field: Field | undefined): SyntaxNode | undefined {
  if (!field) return undefined;
  const { keyword, values } = field;
  if (values.length === 0) reading.error(keyword, 'syntax', `expected something in parentheses after ${keyword.text}`);
  if (values.length > 1 && values[0].kind === 'list') {
    const hint = keyword.text === ':precondition' || keyword.text === ':effect' ? '; join several with (and ...)' : '';
    reading.error(openingOf(values[1]), 'syntax', `${keyword.text} takes one list${hint}`);
  }
  return values[0];
}

function listedItems(reading: ReadContext, field: Field | undefined): SyntaxNode[] {
  const value = soleValue(reading, field);
  if (value?.kind !== 'word') return value?.items ?? [];
  reading.expected(value, 'variables in parentheses');
  return field?.values ?? [];
}

function readAgent(reading: ReadContext, field: Field | undefined): TypedWord | undefined {
  if (!field) return undefined;
  const [first] = field.values;
  const isWrapped = first?.kind === 'list' && field.values.length === 1 && headOf(first) !== 'either';
  const agents = readVariables(reading, isWrapped ? first.items : field.values);
  if (agents.length !== 1) reading.error(field.keyword, 'syntax', 'expected one variable after :agent, as ?a - TYPE');
  return agents[0];
}

function readStoryAgents(reading: ReadContext, field: Field | undefined): string[] {
  return listedItems(reading, field).flatMap((node) => {
    const term = readTerm(reading, node);
    if (!term || isVariable(term.name)) return term?.name ?? [];
    reading.warn(node, 'ignored', `only a parameter can be an action's agent, and "${term.name}" is a constant`);
    return [];
  });
}

/** Reads `(:action NAME FIELD ...)`. `taken` holds the names of the actions before it. */
export function readAction(reading: ReadContext, section: List, taken: Set<string>): Action | undefined {
  const nameNode: SyntaxNode | undefined = section.items[1];
  const isNamed = nameNode !== undefined && !wordText(nameNode)?.startsWith(':');
  const word = isNamed ? readName(reading, nameNode, 'an action') : reading.expected(section, 'a name after :action');
  if (word) reading.note(word, 'action', 'declaration');
  const fields = readFields(reading, section.items.slice(isNamed ? 2 : 1));
  const agent = readAgent(reading, fields.get(':agent'));
  const entries = [':parameters', ':vars'].flatMap((name) =>
    readVariables(reading, listedItems(reading, fields.get(name))),
  );
  const namesParameter = agent?.types[0] === ROOT_TYPE && entries.some((entry) => entry.word.text === agent.word.text);
  if (agent && !namesParameter) entries.unshift(agent);

  const action = withVariables(reading, entries, (parameters): Action => {
    const precondition = soleValue(reading, fields.get(':precondition'));
    const effect = soleValue(reading, fields.get(':effect'));
    return {
      name: word?.text ?? '',
      parameters,
      agents: [...new Set([...(agent ? [agent.word.text] : []), ...readStoryAgents(reading, fields.get(':agents'))])],
      precondition:
        (precondition && readConditionNode(reading, precondition)) ?? reading.at(section, { kind: 'and', parts: [] }),
      effect: (effect && readEffectNode(reading, effect)) ?? reading.at(section, { kind: 'and', parts: [] }),
    };
  });
  if (!word) return undefined;
  if (taken.has(word.text)) return reading.error(word, 'duplicate-action', `there is already an action "${word.text}"`);
  if (!fields.has(':effect')) reading.warn(word, 'no-effect', `the action "${word.text}" has no :effect`);
  taken.add(word.text);
  return reading.at(section, action);
}
