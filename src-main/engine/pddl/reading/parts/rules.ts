import { type DerivedRule, ROOT_TYPE, type Signature, type TypedName } from '../../model';
import { stratify } from '../../strata';
import type { List, SyntaxNode, Word } from '../../syntax/syntax';
import { checkType, hasArguments, reportArity } from './calls';
import { readConditionNode } from './conditions';
import type { ReadContext } from './read-context';
import { readName, readVariables, type TypedWord, withVariables } from './typed-list';

/** A `(:derived (NAME VARIABLES) BODY)` whose body is yet to be read: it may use the heads of later rules. */
export interface RuleHead {
  section: List;
  word: Word;
  variables: TypedWord[];
  body: SyntaxNode;
}

export function readRuleHead(reading: ReadContext, section: List): RuleHead | undefined {
  if (!hasArguments(reading, section, 2, '(:derived (NAME ?variable ...) CONDITION)')) return undefined;
  const [, head, body] = section.items;
  if (head.kind === 'word' || head.items.length === 0) return reading.expected(head, '(NAME ?variable ...)');
  const word = readName(reading, head.items[0], 'a predicate');
  return word && { section, word, variables: readVariables(reading, head.items.slice(1)), body };
}

/** Runs `read` with the head's variables in scope. An untyped one takes its type from `signature`. */
export function withHead<T>(
  reading: ReadContext,
  { section, variables }: RuleHead,
  signature: Signature,
  read: (parameters: TypedName[]) => T | undefined,
): T | undefined {
  if (variables.length !== signature.parameters.length)
    return reportArity(reading, section.items[1], signature, variables.length);
  const typed = variables.map(({ word, types }, index) => {
    const declared = signature.parameters[index].types;
    checkType(reading, word, { name: word.text, types }, declared, signature.name);
    return { word, types: types[0] === ROOT_TYPE && types.length === 1 ? declared : types };
  });
  return withVariables(reading, typed, (parameters) => {
    const rule = read(parameters);
    return parameters.length === variables.length ? rule : undefined;
  });
}

export function readRule(reading: ReadContext, head: RuleHead, signature: Signature): DerivedRule | undefined {
  reading.note(head.word, 'predicate', 'use', { writes: true });
  return withHead(reading, head, signature, (parameters) => {
    const body = readConditionNode(reading, head.body);
    return body && reading.at(head.section, { name: signature.name, parameters, body });
  });
}

/** Reports, and leaves out, the rules that make a predicate depend on its own negation. */
export function stratifiedRules(reading: ReadContext, rules: DerivedRule[]): DerivedRule[] {
  const faulty = new Set<DerivedRule>();
  for (const { rule, atom } of stratify(rules).conflicts) {
    const through = atom.name === rule.name ? '' : ` through "${atom.name}"`;
    const message = `the rules cannot be stratified: "${rule.name}" depends on its own negation${through}`;
    reading.error(reading.spanOf(atom) ?? { start: 0, end: 0 }, 'unstratified', message, { name: rule.name });
    faulty.add(rule);
  }
  return rules.filter((rule) => !faulty.has(rule));
}
