import { ASSIGNMENTS, COMPARATORS, CONNECTIVES, isOneOf } from '../../keywords';
import { type Assignment, type Effect, TOTAL_COST } from '../../model';
import { headOf, type List, openingOf, type SyntaxNode } from '../../syntax/syntax';
import { isAttitude, passOverAttitude } from './attitudes';
import { hasArguments, readCall } from './calls';
import { readConditionNode, readParts, readQuantified } from './conditions';
import { readExpression, readFluent } from './expressions';
import type { ReadContext } from './read-context';

function readLiteral(reading: ReadContext, whole: List, node: SyntaxNode, kind: 'add' | 'delete'): Effect | undefined {
  if (isAttitude(reading, node)) return passOverAttitude(reading, node);
  const head = headOf(node);
  if (isOneOf(CONNECTIVES, head) || isOneOf(COMPARATORS, head)) {
    const hint = head === '=' ? '; set a number with "assign"' : '';
    const where = kind === 'add' ? 'be an effect' : 'stand under "not" in an effect';
    return reading.error(openingOf(node), 'syntax', `"${head}" cannot ${where}${hint}`);
  }
  const atom = readCall(reading, node, 'predicate', true);
  if (atom && reading.derived.has(atom.name)) {
    const message = `"${atom.name}" is a derived predicate, so no effect may change it`;
    return reading.error(node, 'derived-written', message, { name: atom.name });
  }
  return atom && reading.at(whole, { kind, atom });
}

function readUpdate(reading: ReadContext, list: List, assignment: Assignment): Effect | undefined {
  if (list.items.length !== 3) return reading.expected(list, `(${assignment} (FUNCTION ...) NUMBER)`);
  if (reading.refused.has(headOf(list.items[1]) ?? '')) return undefined;
  const fluent = readFluent(reading, list.items[1], true);
  const value = readExpression(reading, list.items[2]);
  if (!fluent || !value) return undefined;
  reading.need(fluent.name === TOTAL_COST ? ':action-costs' : ':numeric-fluents', list);
  if (fluent.name === TOTAL_COST && (assignment !== 'increase' || (value.kind === 'number' && value.value < 0))) {
    return reading.error(list, 'total-cost-misused', `"${TOTAL_COST}" can only be increased, and by no less than 0`);
  }
  return reading.at(list, { kind: 'numeric', assignment, fluent, value });
}

function readWhen(reading: ReadContext, list: List): Effect | undefined {
  reading.need(':conditional-effects', list);
  if (!hasArguments(reading, list, 2, '(when CONDITION EFFECT)')) return undefined;
  const condition = readConditionNode(reading, list.items[1]);
  const effect = readEffectNode(reading, list.items[2]);
  return condition && effect && reading.at(list, { kind: 'when', condition, effect });
}

/** Reads an effect. Returns `undefined` after an error. */
export function readEffectNode(reading: ReadContext, node: SyntaxNode): Effect | undefined {
  if (node.kind === 'word') return reading.expected(node, 'an effect in parentheses');
  if (node.items.length === 0) return reading.at(node, { kind: 'and', parts: [] });
  const head = headOf(node);
  switch (head) {
    case 'and':
      return reading.at(node, { kind: 'and', parts: readParts(reading, node, readEffectNode) });
    case 'not':
      if (node.items.length !== 2) return reading.expected(node, '(not (PREDICATE ...)) with one fact');
      return readLiteral(reading, node, node.items[1], 'delete');
    case 'when':
      return readWhen(reading, node);
    case 'forall':
      reading.need(':conditional-effects', node);
      return readQuantified(reading, node, (variables, body) => {
        const effect = readEffectNode(reading, body);
        return effect && reading.at(node, { kind: 'forall', variables, effect });
      });
    case undefined:
      return reading.expected(node, 'a predicate or a word such as "and" after "("');
  }
  if (isOneOf(ASSIGNMENTS, head)) {
    const isFact = reading.predicates.has(head) && node.items.every((item) => item.kind === 'word');
    if (!isFact) return readUpdate(reading, node, head);
  }
  return readLiteral(reading, node, node, 'add');
}
