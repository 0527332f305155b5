import { ASSIGNMENTS, COMPARATORS, isOneOf, OPERATORS } from '../../../pddl/keywords';
import { ReadContext } from '../../../pddl/reading/parts/read-context';
import { readTypedList, type TypedWord } from '../../../pddl/reading/parts/typed-list';
import { headOf, type List, type SyntaxNode, type SyntaxTree, wordText } from '../../../pddl/syntax/syntax';

/**
 * What a list is, by its place alone. A `literal` is the fact under an effect's `not`, a `target` the number that it
 * changes, a `head` that of a rule, a `step` an action's call, and a `formula` a condition or an effect.
 */
export type GrammarRole =
  | 'definition'
  | 'header'
  | 'section'
  | 'signature'
  | 'variables'
  | 'either'
  | 'head'
  | 'condition'
  | 'effect'
  | 'literal'
  | 'target'
  | 'expression'
  | 'fact'
  | 'step'
  | 'formula'
  | 'unknown';

const FIELD_ROLES = new Map<string, GrammarRole>([
  [':parameters', 'variables'],
  [':agent', 'variables'],
  [':agents', 'variables'],
  [':precondition', 'condition'],
  [':effect', 'effect'],
  [':vars', 'variables'],
  [':context', 'condition'],
  [':implies', 'fact'],
]);

const SECTION_ROLES = new Map<string, GrammarRole>([
  [':types', 'either'],
  [':constants', 'either'],
  [':objects', 'either'],
  [':predicates', 'signature'],
  [':functions', 'signature'],
  [':init', 'fact'],
  [':goal', 'condition'],
  [':metric', 'expression'],
]);

/** The keyword of the field of an action or axiom that the item at `index` belongs to. */
export function fieldAt(action: List, index: number): string | undefined {
  return wordText(action.items.slice(1, index).findLast((item) => wordText(item)?.startsWith(':')));
}

/** A script's line lists calls, unless it changes the world from outside. */
export function roleInScript({ text, lines }: SyntaxTree, offset: number): GrammarRole {
  const before = text.slice(lines.offset(lines.line(offset), 1), offset);
  return /^\s*(set|reveal|spawn|retire)\b/i.test(before) ? 'formula' : 'step';
}

function roleInSection(section: List, index: number): GrammarRole {
  const keyword = headOf(section) ?? '';
  if (keyword === ':action' || keyword === ':axiom') return FIELD_ROLES.get(fieldAt(section, index) ?? '') ?? 'unknown';
  if (keyword === ':derived') return index === 1 ? 'head' : 'condition';
  return SECTION_ROLES.get(keyword) ?? 'unknown';
}

function roleInFormula(list: List, role: GrammarRole, index: number): GrammarRole {
  const head = headOf(list);
  if (head === 'forall' || head === 'exists') return index === 1 ? 'variables' : role;
  if (head === 'sum' && list.items[1]?.kind === 'list') {
    return index === 1 ? 'variables' : index === 2 ? 'condition' : 'expression';
  }
  if ((head === 'intends' || head === 'delegated') && index === 2) return 'condition';
  if (head === 'when') return index === 1 ? 'condition' : 'effect';
  if (head === 'not' && role === 'effect') return 'literal';
  if (head === 'and' || head === 'or' || head === 'not' || head === 'imply') return role;
  if (isOneOf(ASSIGNMENTS, head)) return index === 1 ? 'target' : 'expression';
  return isOneOf(COMPARATORS, head) ? 'expression' : 'unknown';
}

/** The role of a list that stands, or would stand, at `index` of `list`. */
export function roleOfItem(list: List, role: GrammarRole, index: number): GrammarRole {
  switch (role) {
    case 'definition':
      return index === 1 ? 'header' : 'section';
    case 'section':
      return roleInSection(list, index);
    case 'signature':
      return headOf(list) === ':private' && headOf(list.items[index]) !== 'either' ? 'signature' : 'either';
    case 'variables':
    case 'head':
      return 'either';
    case 'condition':
    case 'effect':
    case 'fact':
    case 'formula':
      return roleInFormula(list, role, index);
    case 'expression':
      return isOneOf(OPERATORS, headOf(list)) ? 'expression' : 'unknown';
    default:
      return 'unknown';
  }
}

/** The items of an action's field, as written or inside their parentheses. */
function fieldItems(action: List, keyword: string): SyntaxNode[] {
  const values = action.items.filter(
    (item, index) => fieldAt(action, index) === keyword && !wordText(item)?.startsWith(':'),
  );
  return values[0]?.kind === 'list' ? values[0].items : values;
}

export function typedWords(tree: SyntaxTree, nodes: readonly SyntaxNode[]): TypedWord[] {
  return readTypedList(new ReadContext(tree), nodes, (_, word) => word.text);
}

/** The variables that a list declares for its own inside. */
export function variablesBoundBy(tree: SyntaxTree, list: List, role: GrammarRole): TypedWord[] {
  const head = headOf(list);
  const second: SyntaxNode | undefined = list.items[1];
  const inner = second?.kind === 'list' ? second.items : [];
  let runs: SyntaxNode[][] = [];
  if (role === 'signature') runs = [list.items.slice(1)];
  else if (head === ':action') runs = [fieldItems(list, ':agent'), fieldItems(list, ':parameters')];
  else if (head === ':axiom') runs = [fieldItems(list, ':vars')];
  else if (head === ':derived') runs = [inner.slice(1)];
  else if (head === 'forall' || head === 'exists' || head === 'sum') runs = [inner];
  return runs.flatMap((nodes) => typedWords(tree, nodes)).filter(({ word }) => word.text.startsWith('?'));
}
