import { isOneOf, OPERATORS } from '../../keywords';
import { type Arithmetic, type Call, type Expression, isVariable, TOTAL_COST, TOTAL_TIME } from '../../model';
import { headOf, type List, numberOf, type SyntaxNode, wordText } from '../../syntax/syntax';
import { readCall } from './calls';
import type { ReadContext } from './read-context';

/** Reads a call of a function. Many files use `total-cost` without declaring it, so that is not an error. */
export function readFluent(reading: ReadContext, node: SyntaxNode, writes = false): Call | undefined {
  if ((headOf(node) ?? wordText(node)) === TOTAL_COST && !reading.functions.has(TOTAL_COST)) {
    reading.functions.set(TOTAL_COST, reading.at(node, { name: TOTAL_COST, parameters: [] }));
    const message = `"${TOTAL_COST}" is not declared in the domain's :functions`;
    reading.warn(node, 'undeclared-function', message, { name: TOTAL_COST, parameters: [] });
  }
  return readCall(reading, node, 'function', writes);
}

function readArithmetic(
  reading: ReadContext,
  list: List,
  operator: Arithmetic,
  inMetric: boolean,
): Expression | undefined {
  const operands = list.items.slice(1).map((item) => readExpression(reading, item, inMetric));
  if (operands.length < (operator === '-' ? 1 : 2)) return reading.expected(list, `(${operator} NUMBER NUMBER)`);
  if (!operands.every((operand) => operand !== undefined)) return undefined;
  if (operator === '/' && list.items.slice(2).some((divisor) => numberOf(divisor) === 0)) {
    reading.warn(list, 'division-by-zero', 'this divides by zero, so it has no value');
  }
  return reading.at(list, { kind: 'arithmetic', operator, operands });
}

function isTotalTime(reading: ReadContext, node: SyntaxNode): boolean {
  return (headOf(node) ?? wordText(node)) === TOTAL_TIME && !reading.functions.has(TOTAL_TIME);
}

export function readExpression(reading: ReadContext, node: SyntaxNode, inMetric = false): Expression | undefined {
  const value = numberOf(node);
  if (value !== undefined) return reading.at(node, { kind: 'number', value });
  if (isTotalTime(reading, node)) {
    if (!inMetric) return reading.unsupported(node, 'times outside the metric');
    return reading.at(node, { kind: 'fluent', fluent: reading.at(node, { name: TOTAL_TIME, terms: [] }) });
  }
  if (node.kind === 'word') {
    if (node.text === '#t' || node.text === '?duration')
      return reading.unsupported(node, 'durations and continuous effects');
    if (isVariable(node.text) || /^[-+.\d]/.test(node.text))
      return reading.expected(node, 'a number such as 2.5, or a function');
  }
  const operator = headOf(node);
  if (node.kind === 'list' && isOneOf(OPERATORS, operator)) return readArithmetic(reading, node, operator, inMetric);
  const fluent = readFluent(reading, node);
  return fluent && reading.at(node, { kind: 'fluent', fluent });
}
