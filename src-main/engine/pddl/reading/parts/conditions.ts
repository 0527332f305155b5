import { ASSIGNMENTS, COMPARATORS, isOneOf } from '../../keywords';
import { type Comparator, type Condition, isVariable, type TypedName } from '../../model';
import { headOf, type List, numberOf, openingOf, type SyntaxNode } from '../../syntax/syntax';
import { hasArguments, readCall, readTerm } from './calls';
import { readExpression } from './expressions';
import type { ReadContext } from './read-context';
import { readVariables, withVariables } from './typed-list';

/** Reads `(forall (VARIABLES) BODY)` and its like. */
export function readQuantified<T>(
  reading: ReadContext,
  list: List,
  read: (variables: TypedName[], body: SyntaxNode) => T | undefined,
): T | undefined {
  if (!hasArguments(reading, list, 2, `(${headOf(list)} (VARIABLES) BODY)`)) return undefined;
  const [, variables, body] = list.items;
  if (variables.kind === 'word') return reading.expected(variables, 'variables in parentheses');
  return withVariables(reading, readVariables(reading, variables.items), (bound) => read(bound, body));
}

function isTermLike(reading: ReadContext, node: SyntaxNode): boolean {
  if (node.kind === 'list') return false;
  if (isVariable(node.text) || reading.objects.has(node.text)) return true;
  return numberOf(node) === undefined && !reading.functions.has(node.text);
}

function readComparison(reading: ReadContext, list: List, comparator: Comparator): Condition | undefined {
  if (list.items.length !== 3) return reading.expected(list, `(${comparator} LEFT RIGHT)`);
  const [, first, second] = list.items;
  if (reading.refused.has(headOf(first) ?? '') || reading.refused.has(headOf(second) ?? '')) return undefined;
  if (comparator === '=' && isTermLike(reading, first) && isTermLike(reading, second)) {
    reading.need(':equality', list);
    const left = readTerm(reading, first);
    const right = readTerm(reading, second);
    return left && right && reading.at(list, { kind: 'equals', left: left.name, right: right.name });
  }
  reading.need(':numeric-fluents', list);
  const left = readExpression(reading, first);
  const right = readExpression(reading, second);
  return left && right && reading.at(list, { kind: 'compare', comparator, left, right });
}

function readNegation(reading: ReadContext, list: List): Condition | undefined {
  if (!hasArguments(reading, list, 1, '(not CONDITION)')) return undefined;
  const condition = readConditionNode(reading, list.items[1]);
  if (!condition) return undefined;
  if (condition.kind !== 'equals' && condition.kind !== 'compare') reading.need(':negative-preconditions', list);
  return reading.at(list, { kind: 'not', condition });
}

function readImplication(reading: ReadContext, list: List): Condition | undefined {
  reading.need(':disjunctive-preconditions', list);
  if (!hasArguments(reading, list, 2, '(imply CONDITION CONDITION)')) return undefined;
  const premise = readConditionNode(reading, list.items[1]);
  const conclusion = readConditionNode(reading, list.items[2]);
  return premise && conclusion && reading.at(list, { kind: 'imply', premise, conclusion });
}

/** Reads the items after a list's head, leaving out the faulty ones. */
export function readParts<T>(
  reading: ReadContext,
  list: List,
  read: (reading: ReadContext, node: SyntaxNode) => T | undefined,
): T[] {
  const parts: T[] = [];
  for (let index = 1; index < list.items.length; index++) {
    const part = read(reading, list.items[index]);
    if (part) parts.push(part);
  }
  return parts;
}

/** Reads a condition. Returns `undefined` after an error. */
export function readConditionNode(reading: ReadContext, node: SyntaxNode): Condition | undefined {
  if (node.kind === 'word') return reading.expected(node, 'a condition in parentheses');
  if (node.items.length === 0) return reading.at(node, { kind: 'and', parts: [] });
  const head = headOf(node);
  switch (head) {
    case 'and':
    case 'or':
      if (head === 'or') reading.need(':disjunctive-preconditions', node);
      return reading.at(node, { kind: head, parts: readParts(reading, node, readConditionNode) });
    case 'not':
      return readNegation(reading, node);
    case 'imply':
      return readImplication(reading, node);
    case 'exists':
    case 'forall':
      reading.need(head === 'exists' ? ':existential-preconditions' : ':universal-preconditions', node);
      return readQuantified(reading, node, (variables, body) => {
        const condition = readConditionNode(reading, body);
        return condition && reading.at(node, { kind: head, variables, condition });
      });
    case 'when':
      return reading.error(openingOf(node), 'syntax', '"when" belongs in an effect; in a condition, use "imply"');
    case '!=':
    case '<>':
      return reading.error(openingOf(node), 'syntax', `PDDL has no "${head}"; write (not (= LEFT RIGHT))`);
    case undefined:
      return reading.expected(node, 'a predicate or a word such as "and" after "("');
  }
  if (isOneOf(COMPARATORS, head)) return readComparison(reading, node, head);
  if (isOneOf(ASSIGNMENTS, head) && !reading.predicates.has(head)) {
    return reading.error(openingOf(node), 'syntax', `"${head}" belongs in an effect, not in a condition`);
  }
  const atom = readCall(reading, node, 'predicate');
  return atom && reading.at(node, { kind: 'atom', atom });
}
