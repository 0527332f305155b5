import { countText } from '../../../base/count-text';
import { CONNECTIVES, UNSUPPORTED_FORMS } from '../../keywords';
import { type Call, isVariable, ROOT_TYPE, type Signature, type TypedName } from '../../model';
import { typesText } from '../../printing/print';
import type { Occurrence } from '../../syntax/read-result';
import { type List, numberOf, type SyntaxNode, type Word, wordText } from '../../syntax/syntax';
import type { ReadContext } from './read-context';
import { isValidName, UNKNOWN_TYPES } from './typed-list';

type CallKind = 'predicate' | 'function';

function lookUp(reading: ReadContext, name: string): TypedName | undefined {
  return isVariable(name) ? reading.variables.get(name)?.variable : reading.objects.get(name);
}

function canStandFor(reading: ReadContext, { name, types }: TypedName, wanted: string[]): boolean {
  if (wanted[0] === ROOT_TYPE || types[0] === wanted[0] || types === UNKNOWN_TYPES) return true;
  // A variable of a wider type, or of one that shares a subtype, can still stand for a fitting object.
  return reading.types.fits(types, wanted) || (isVariable(name) && reading.types.overlap(types, wanted));
}

/** Leaves out the names that would be an error of type in their turn. */
function* fitting(reading: ReadContext, names: Iterable<string>, wanted: string[] | undefined): Generator<string> {
  for (const name of names) {
    const term = lookUp(reading, name);
    if (term && (!wanted || canStandFor(reading, term, wanted))) yield name;
  }
}

function reportUnknownTerm(reading: ReadContext, word: Word, types: string[] | undefined): undefined {
  if (reading.refused.has(word.text)) return;
  const data = types && { types };
  if (isVariable(word.text)) {
    const message = `undeclared variable "${word.text}"`;
    return reading.unknown(
      word,
      { code: 'unbound-variable', message, data },
      fitting(reading, reading.variables.keys(), types),
    );
  }
  const fault = { code: 'undeclared-object', message: `undeclared object "${word.text}"`, data };
  const variable = `?${word.text}`;
  reading.unknown(
    word,
    fault,
    fitting(reading, reading.variables.has(variable) ? [variable] : reading.objects.keys(), types),
  );
}

/** The variable or object that `node` names. `wanted` is the type that its place asks for. */
export function readTerm(reading: ReadContext, node: SyntaxNode, wanted?: string[]): TypedName | undefined {
  if (node.kind === 'list') {
    const name = wordText(node.items[0]) ?? '';
    if (reading.refused.has(name)) return undefined;
    if (reading.functions.has(name)) return reading.unsupported(node, 'functions as arguments (object fluents)');
    return reading.expected(node, 'an object or a variable');
  }
  const term = lookUp(reading, node.text);
  if (reading.isTracing) {
    const binder = reading.variables.get(node.text)?.binder;
    const details: Partial<Occurrence> = term ? { types: term.types } : {};
    if (binder) details.binder = { start: binder.start, end: binder.end };
    reading.note(node, isVariable(node.text) ? 'variable' : 'object', 'use', details);
  }
  return term ?? reportUnknownTerm(reading, node, wanted);
}

export function checkType(
  reading: ReadContext,
  node: SyntaxNode,
  term: TypedName,
  wanted: string[],
  callee: string,
): void {
  if (canStandFor(reading, term, wanted)) return;
  const message = `"${term.name}" has type ${typesText(term.types)}, but "${callee}" takes ${typesText(wanted)} here`;
  reading.error(node, 'type-mismatch', message, { name: term.name, types: wanted });
}

/** The feature of another dialect that this list belongs to, if any. */
function foreignFeature(reading: ReadContext, list: List, name: string): string | undefined {
  const [, first, second] = list.items;
  if ((name === 'at' || name === 'over') && second?.kind === 'list') {
    if (numberOf(first) !== undefined) return 'timed initial literals';
    if (['start', 'end', 'all'].includes(wordText(first) ?? ''))
      return 'timed conditions and effects of durative actions';
  }
  const declared = reading.predicates.has(name) || reading.functions.has(name);
  if (declared && list.items.every((item) => item.kind === 'word')) return undefined;
  return UNSUPPORTED_FORMS.get(name);
}

function impliedParameters(reading: ReadContext, terms: SyntaxNode[]): TypedName[] {
  const taken = new Set<string>();
  return terms.map((node, index) => {
    const text = wordText(node) ?? '';
    const types = lookUp(reading, text)?.types ?? [ROOT_TYPE];
    const preferred = isVariable(text) ? text : `?${types[0]}`;
    const name = taken.has(preferred) ? `${preferred}${index + 1}` : preferred;
    taken.add(name);
    return { name, types };
  });
}

function reportUnknownCallee(
  reading: ReadContext,
  head: Word,
  terms: SyntaxNode[],
  kind: CallKind,
  isPassedOver = false,
): undefined {
  const [own, other] =
    kind === 'predicate' ? [reading.predicates, reading.functions] : [reading.functions, reading.predicates];
  if (reading.refused.has(head.text)) return;
  if (other.has(head.text)) {
    const message =
      kind === 'predicate'
        ? `"${head.text}" is a function: it is a number, not true or false`
        : `"${head.text}" is a predicate: it is true or false, not a number`;
    reading.error(head, 'wrong-kind', message);
  } else if (isVariable(head.text) || head.text.startsWith(':')) reading.expected(head, `a ${kind}`);
  else {
    const data = { parameters: impliedParameters(reading, terms) };
    const known = terms.some((term) => term.kind === 'list')
      ? [...CONNECTIVES, 'increase', 'decrease', 'assign']
      : own.keys();
    const message = `undeclared ${kind} "${head.text}"${isPassedOver ? ', so its value is passed over' : ''}`;
    reading.unknown(
      head,
      { severity: isPassedOver ? 'warning' : 'error', code: `undeclared-${kind}`, message, data },
      known,
    );
  }
  for (const term of terms) if (term.kind === 'word' && lookUp(reading, term.text)) readTerm(reading, term);
}

/** Warns that `:init` gives a value to an undeclared function. */
export function passOverNumber(reading: ReadContext, node: SyntaxNode): undefined {
  const [head, ...terms] = node.kind === 'list' ? node.items : [node];
  if (head?.kind !== 'word' || !isValidName(head.text) || numberOf(head) !== undefined)
    return reading.expected(node, 'a function with its arguments in parentheses');
  reading.note(head, 'function', 'use');
  return reportUnknownCallee(reading, head, terms, 'function', true);
}

export function reportArity(
  reading: ReadContext,
  node: SyntaxNode,
  { name, parameters }: Signature,
  given: number,
): undefined {
  const wanted = countText(parameters.length, 'argument');
  const names = parameters.length > 0 ? ` (${parameters.map((parameter) => parameter.name).join(' ')})` : '';
  reading.error(node, 'wrong-arity', `"${name}" takes ${wanted}${names}, not ${given}`, { name });
}

/** Reads `(name term ...)`. A function without parameters may also stand bare. */
export function readCall(reading: ReadContext, node: SyntaxNode, kind: CallKind, writes = false): Call | undefined {
  const items = node.kind === 'list' ? node.items : [node];
  const head: SyntaxNode | undefined = items[0];
  if (head?.kind !== 'word' || (node.kind === 'word' && kind === 'predicate')) {
    return reading.expected(node, `a ${kind} with its arguments in parentheses`);
  }
  const signature = (kind === 'predicate' ? reading.predicates : reading.functions).get(head.text);
  if (node.kind === 'list' && (!signature || items[items.length - 1].kind === 'list')) {
    const feature = foreignFeature(reading, node, head.text);
    if (feature) return reading.unsupported(node, feature);
  }
  if (reading.isTracing) reading.note(head, kind, 'use', writes ? { writes } : undefined);
  if (!signature) return reportUnknownCallee(reading, head, items.slice(1), kind);

  const { parameters } = signature;
  const fits = items.length - 1 === parameters.length;
  // An array of the exact size takes a third of the memory of one that was pushed to.
  const terms = new Array<string>(items.length - 1);
  let known = 0;
  for (let index = 1; index < items.length; index++) {
    const wanted = fits ? parameters[index - 1].types : undefined;
    const term = readTerm(reading, items[index], wanted);
    if (!term) continue;
    if (wanted) checkType(reading, items[index], term, wanted, signature.name);
    terms[known++] = term.name;
  }
  if (!fits && reading.refused.has(signature.name)) return undefined;
  if (!fits) return reportArity(reading, node, signature, items.length - 1);
  return known === parameters.length ? reading.at(node, { name: signature.name, terms }) : undefined;
}

/** Tells whether `list` has `count` arguments. If not, it reports an error that shows the expected `shape`. */
export function hasArguments(reading: ReadContext, list: List, count: number, shape: string): boolean {
  if (list.items.length === count + 1) return true;
  const hint = list.items[count + 1]?.kind === 'list' ? '; join several parts with (and ...)' : '';
  reading.expected(list, `${shape}${hint}`);
  return false;
}
