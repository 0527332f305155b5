import { CONNECTIVES } from '../../keywords';
import { ROOT_TYPE, type Signature, TOTAL_COST, type TypeDeclaration, type TypedName } from '../../model';
import { printSignature, typesText } from '../../printing/print';
import { headOf, type List, type SyntaxNode, type Word, wordText } from '../../syntax/syntax';
import { EXPRESSION_TYPE } from './attitudes';
import { readTerm } from './calls';
import type { ReadContext } from './read-context';
import {
  readName,
  readTypedList,
  readVariables,
  separateDashes,
  separateParents,
  type TypedWord,
  typedName,
} from './typed-list';

/** Reads the contents of `:types` sections, and makes the types known. */
export function declareTypes(reading: ReadContext, sections: SyntaxNode[][]): TypeDeclaration[] {
  const parentWords: Word[] = [];
  const noteParent = (_: ReadContext, word: Word): string | undefined => {
    if (!readName(reading, word, 'a type')) return undefined;
    parentWords.push(word);
    return word.text;
  };
  const types = new Map<string, TypeDeclaration>();
  const declare = (word: Word): TypeDeclaration => {
    reading.note(word, 'type', types.has(word.text) ? 'use' : 'declaration');
    const type = types.get(word.text) ?? reading.at<TypeDeclaration>(word, { name: word.text, parents: [] });
    types.set(word.text, type);
    return type;
  };
  const entries = sections.flatMap((nodes) => readTypedList(reading, separateParents(reading, nodes), noteParent));
  for (const { word, types: parents } of entries) {
    if (!readName(reading, word, 'a type')) continue;
    const named = parents.filter((parent) => parent !== ROOT_TYPE && parent !== word.text);
    if (word.text !== ROOT_TYPE) {
      const type = declare(word);
      type.parents = [...new Set([...type.parents, ...named])];
    } else if (named.length > 0)
      reading.warn(word, 'ignored', '"object" is the root of all types, so it has no parent');
  }
  for (const word of parentWords) if (word.text !== ROOT_TYPE) declare(word);
  // No object has this built-in type, so an action with such a parameter never runs.
  if (reading.requirements?.has(':expression-variables') && !types.has(EXPRESSION_TYPE))
    types.set(EXPRESSION_TYPE, { name: EXPRESSION_TYPE, parents: [] });
  const declared = [...types.values()];
  for (const type of declared) if (type.parents.length === 0) type.parents.push(ROOT_TYPE);
  reading.setTypes({ types: declared });
  reportTypeCycle(reading, declared);
  return declared;
}

function reportTypeCycle(reading: ReadContext, types: TypeDeclaration[]): void {
  for (const type of types) {
    const parent = type.parents.find((name) => reading.types.lineage(name).has(type.name));
    const span = parent && reading.spanOf(type);
    if (!span) continue;
    reading.error(span, 'type-cycle', `the types "${type.name}" and "${parent}" descend from each other`);
    return;
  }
}

/** MA-PDDL's `(:private OWNER objects)` may stand among objects. Factored files leave the owner out. */
function objectEntries(reading: ReadContext, nodes: SyntaxNode[], owners: SyntaxNode[]): TypedWord[] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.kind === 'word' || headOf(node) !== ':private') runs[runs.length - 1].push(node);
    else {
      const items = separateDashes(reading, node.items.slice(1));
      const hasOwner = wordText(items[1]) !== '-' && !reading.requirements?.has(':factored-privacy');
      if (hasOwner) owners.push(...items.splice(0, 1));
      runs.push(items, []);
    }
  }
  return runs.flatMap((run) => readTypedList(reading, run));
}

/** Whether declaring `object` again with `types` says nothing new. */
function isNarrower(reading: ReadContext, object: TypedName, types: string[]): boolean {
  return types.every((type) => reading.types.fits(object.types, [type]));
}

/** Reads the contents of `:objects` or `:constants` sections, and returns the objects that are new. */
export function declareObjects(reading: ReadContext, sections: SyntaxNode[][]): TypedName[] {
  const objects: TypedName[] = [];
  const owners: SyntaxNode[] = [];
  for (const entry of sections.flatMap((nodes) => objectEntries(reading, nodes, owners))) {
    const { word, types } = entry;
    if (!readName(reading, word, 'an object')) continue;
    reading.note(word, 'object', 'declaration', { types });
    const earlier = reading.objects.get(word.text);
    if (!earlier) {
      const object = typedName(reading, entry);
      reading.objects.set(object.name, object);
      objects.push(object);
    } else if (typesText(earlier.types) === typesText(types) || isNarrower(reading, earlier, types)) {
      reading.warn(word, 'duplicate-object', `"${word.text}" is already declared`);
    } else {
      reading.error(
        word,
        'duplicate-object',
        `"${word.text}" is already declared, with type ${typesText(earlier.types)}`,
      );
    }
  }
  for (const owner of owners) readTerm(reading, owner);
  return objects;
}

type SignatureKind = 'predicate' | 'function';

function parameterTypes(signature: Signature): string {
  return signature.parameters.map((parameter) => typesText(parameter.types)).join(' ');
}

/** Story domains may name a constant in place of a variable, as in `(open ark)`. It stands for any of its type. */
function readParameters(reading: ReadContext, nodes: SyntaxNode[]): TypedName[] {
  const entries: TypedWord[] = [];
  const others = nodes.filter((node, index) => {
    const constant = node.kind === 'word' && reading.objects.get(node.text);
    if (!constant || [nodes[index - 1], nodes[index + 1]].some((beside) => wordText(beside)?.match(/^-|-$/)))
      return true;
    const entry = { word: { ...node, text: `?${node.text}` }, types: constant.types };
    readTerm(reading, node);
    const message = `"${node.text}" is a constant, so this is read as "${entry.word.text} - ${typesText(entry.types)}"`;
    reading.warn(node, 'constant-parameter', message);
    entries.push(entry);
    return false;
  });
  entries.push(...readVariables(reading, others));
  return entries.sort((a, b) => a.word.start - b.word.start).map((entry) => typedName(reading, entry));
}

/** Declarations that differ only in their types are joined: each parameter takes the types of both. */
function redeclare(
  reading: ReadContext,
  word: Word,
  kind: SignatureKind,
  earlier: Signature,
  later: Signature,
): undefined {
  const lead = `the ${kind} "${word.text}" is already declared`;
  if (earlier.parameters.length !== later.parameters.length) {
    reading.refused.add(word.text);
    return reading.error(word, `duplicate-${kind}`, `${lead}, with another number of parameters`);
  }
  if (parameterTypes(earlier) === parameterTypes(later)) return reading.warn(word, `duplicate-${kind}`, lead);
  for (const [index, parameter] of earlier.parameters.entries()) {
    const added = later.parameters[index].types.filter((type) => !reading.types.fits([type], parameter.types));
    parameter.types = [...parameter.types.filter((type) => !reading.types.fits([type], added)), ...added];
  }
  reading.warn(word, `overloaded-${kind}`, `${lead} with other types; they are joined as ${printSignature(earlier)}`);
}

function declareSignature(
  reading: ReadContext,
  node: SyntaxNode,
  kind: SignatureKind,
  privateTo?: TypedName,
): undefined {
  if (node.kind === 'word' || node.items.length === 0)
    return reading.expected(node, `a ${kind}, as (NAME ?variable ...)`);
  const word = readName(reading, node.items[0], `a ${kind}`);
  if (!word) return;
  const name = word.text;
  if (CONNECTIVES.includes(name))
    return reading.error(word, 'bad-name', `"${name}" is a keyword, so it cannot name a ${kind}`);
  reading.note(word, kind, 'declaration');
  const parameters = readParameters(reading, node.items.slice(1));
  if (kind === 'function' && name === TOTAL_COST && parameters.length > 0) {
    return reading.error(node, 'total-cost-misused', `"${TOTAL_COST}" takes no parameters`);
  }
  const signature: Signature = reading.at(node, { name, parameters, ...(privateTo && { privateTo }) });
  const [own, other] =
    kind === 'predicate' ? [reading.predicates, reading.functions] : [reading.functions, reading.predicates];
  const earlier = own.get(name);
  if (earlier) return redeclare(reading, word, kind, earlier, signature);
  if (other.has(name)) reading.warn(word, 'name-clash', `"${name}" names both a predicate and a function`);
  own.set(name, signature);
}

function declarePrivate(reading: ReadContext, block: List, kind: SignatureKind): void {
  const items = block.items.slice(1);
  const found = items.findIndex((item) => item.kind === 'list' && headOf(item) !== 'either');
  const first = found < 0 ? items.length : found;
  const [owner, second] = readVariables(reading, items.slice(0, first));
  if (second) reading.error(second.word, 'syntax', 'a :private block has one agent');
  declareSignatures(reading, items.slice(first), kind, owner && typedName(reading, owner));
}

/** Functions of another type than number are object fluents. */
function checkResultType(reading: ReadContext, type: SyntaxNode, functions: SyntaxNode[]): void {
  if (['number', 'int', 'integer', 'float', 'real'].includes(wordText(type) ?? '')) return;
  reading.unsupported(type, 'functions whose value is an object (object fluents)');
  for (const name of functions.map(headOf)) {
    if (name === undefined) continue;
    reading.functions.delete(name);
    reading.refused.add(name);
  }
}

/** Reads the contents of a `:predicates` or `:functions` section into the reading's declarations. */
export function declareSignatures(
  reading: ReadContext,
  nodes: SyntaxNode[],
  kind: SignatureKind,
  privateTo?: TypedName,
): void {
  const items = separateDashes(reading, nodes);
  let untyped = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (kind === 'function' && wordText(item) === '-' && index + 1 < items.length) {
      checkResultType(reading, items[index + 1], items.slice(untyped, index));
      untyped = ++index + 1;
    } else if (item.kind === 'list' && headOf(item) === ':private') declarePrivate(reading, item, kind);
    else declareSignature(reading, item, kind, privateTo);
  }
}
