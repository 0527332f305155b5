/** Reads what story domains say of their characters' minds: `intends`, `believes` and `delegated`. */
import { type Intention, isVariable } from '../../model';
import { headOf, type List, openingOf, type SyntaxNode, wordText } from '../../syntax/syntax';
import { readTerm } from './calls';
import { readConditionNode } from './conditions';
import type { ReadContext } from './read-context';

/** The type of a variable that stands for a condition, as in `(intends ?knight ?order)`. */
export const EXPRESSION_TYPE = 'expression';

/** The number of arguments of each form. The second is a condition, and the others are characters. */
const ARITIES = new Map([
  ['intends', 2],
  ['believes', 2],
  ['delegated', 3],
]);

/** A domain may also declare a plain predicate of such a name. */
export function isAttitude(reading: ReadContext, node: SyntaxNode): node is List & { items: [SyntaxNode] } {
  const head = headOf(node) ?? '';
  if (node.kind === 'word' || ARITIES.get(head) !== node.items.length - 1) return false;
  return node.items[2].kind === 'list' || (!reading.predicates.has(head) && isVariable(node.items[2].text));
}

/** Checks the names in an attitude, so that slips are reported and the editor can follow them. */
function checkNames(reading: ReadContext, { items }: List): void {
  for (const [index, item] of items.entries()) {
    if (index === 0) continue;
    const inner = item.kind === 'list' && headOf(item) === 'not' && item.items.length === 2 ? item.items[1] : item;
    if (index !== 2 || item.kind === 'word') readTerm(reading, item);
    else if (isAttitude(reading, inner)) checkNames(reading, inner);
    else readConditionNode(reading, item);
  }
}

/** No condition can read an attitude, so leaving one out changes nothing about what can happen. */
export function passOverAttitude(reading: ReadContext, attitude: List): undefined {
  checkNames(reading, attitude);
  const head = wordText(attitude.items[0]);
  const message = `this "${head}" is passed over; only an "intends" of a plain condition in :init gives an agent a goal`;
  return reading.warn(openingOf(attitude), 'ignored', message);
}

/** Reads an attitude in `:init`. */
export function readIntention(reading: ReadContext, attitude: List): Intention | undefined {
  const [, agentNode, goalNode] = attitude.items;
  if (headOf(attitude) !== 'intends' || isAttitude(reading, goalNode)) return passOverAttitude(reading, attitude);
  const agent = readTerm(reading, agentNode);
  const goal = readConditionNode(reading, goalNode);
  return agent && goal && reading.at(attitude, { agent: agent.name, goal });
}
