import { ACTION_FIELDS } from '../../keywords';
import { type Action, type Effect, isVariable, ROOT_TYPE } from '../../model';
import { headOf, type List, type SyntaxNode, wordText } from '../../syntax/syntax';
import { updateClash } from '../../update-clash';
import { simpleEffects } from '../../walk';
import { EXPRESSION_TYPE } from './attitudes';
import { readTerm } from './calls';
import { readConditionNode } from './conditions';
import { readEffectNode } from './effects';
import { type Field, type FieldOwner, listedItems, readFields, soleValue } from './fields';
import type { ReadContext } from './read-context';
import { readName, readVariables, type TypedWord, withVariables } from './typed-list';

const ACTION: FieldOwner = {
  noun: 'action',
  known: [...ACTION_FIELDS, ':consent'],
  chief: ':parameters, :precondition or :effect',
};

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

function passOverConsent(reading: ReadContext, field: Field | undefined): void {
  if (!field) return;
  for (const node of listedItems(reading, field)) readTerm(reading, node);
  reading.warn(field.keyword, 'ignored', ':consent is passed over; :agents names those who take part');
}

/** Updates under a `when` or a `forall` may never meet, so only a plan's validation can judge those. */
function warnOfUpdateClash(reading: ReadContext, effect: Effect): void {
  if (reading.functions.size === 0) return;
  const certain = simpleEffects(effect).filter(
    ({ variables, conditions }) => variables.length + conditions.length === 0,
  );
  const clash = updateClash(certain.map((part) => part.effect));
  const span = clash && reading.spanOf(clash.update);
  if (span) reading.warn(span, 'update-clash', clash.message);
}

/** Reads `(:action NAME FIELD ...)`. `taken` holds the names of the actions before it. */
export function readAction(reading: ReadContext, section: List, taken: Set<string>): Action | undefined {
  const nameNode: SyntaxNode | undefined = section.items[1];
  const isNamed = nameNode !== undefined && !wordText(nameNode)?.startsWith(':');
  const word = isNamed ? readName(reading, nameNode, 'an action') : reading.expected(section, 'a name after :action');
  if (word) reading.note(word, 'action', 'declaration');
  const fields = readFields(reading, section.items.slice(isNamed ? 2 : 1), ACTION);
  const agent = readAgent(reading, fields.get(':agent'));
  const entries = [':parameters', ':vars'].flatMap((name) =>
    readVariables(reading, listedItems(reading, fields.get(name))),
  );
  for (const { word: variable, types } of entries) {
    if (types[0] !== EXPRESSION_TYPE || !reading.requirements?.has(':expression-variables')) continue;
    reading.warn(
      variable,
      'ignored',
      `${variable.text} stands for a condition and not an object, so this action never runs`,
    );
  }
  const namesParameter = agent?.types[0] === ROOT_TYPE && entries.some((entry) => entry.word.text === agent.word.text);
  if (agent && !namesParameter) entries.unshift(agent);

  const action = withVariables(reading, entries, (parameters): Action => {
    passOverConsent(reading, fields.get(':consent'));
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
  warnOfUpdateClash(reading, action.effect);
  taken.add(word.text);
  return reading.at(section, action);
}
