/** A project's names as a TypeScript module, which imports nothing. */

import type { Signature } from '../../pddl/model';
import { BINDINGS_MARK, commentText, identifiersOf, literalOf } from './identifiers';
import { TYPESCRIPT_KEYWORDS } from './keywords';
import { type ProjectNames, signatureText } from './names';

/** No name of a project has a dollar sign once it is an identifier, so none can hide these. */
const HELPERS = String.raw`declare const $kinds: unique symbol;

/** The name of an object that is of all these types. */
type $Named<Kinds extends string> = string & { readonly [$kinds]: { [Kind in Kinds]: true } };

function $list(...parts: string[]): string {
  return '(' + parts.join(' ') + ')';
}

function $name(name: string): string {
  if (!/^[^\s();]+$/.test(name)) throw new RangeError(JSON.stringify(name) + ' is not the name of an object');
  return name;
}

function $quantity(text: string) {
  const by = (head: string) => (value: number) => {
    if (!(Math.abs(value) < 1e21)) throw new RangeError(value + ' is not a number that PDDL has');
    return $list(head, text, String(value).includes('e') ? value.toFixed(20) : String(value));
  };
  const comparisons = { is: by('='), below: by('<'), atMost: by('<='), atLeast: by('>='), above: by('>') };
  return { text, ...comparisons, assign: by('assign'), increase: by('increase'), decrease: by('decrease') };
}

export const not = (formula: string): string => $list('not', formula);
export const and = (...formulas: string[]): string => $list('and', ...formulas);
export const or = (...formulas: string[]): string => $list('or', ...formulas);`;

/** A game that imported a type with one of these names would lose the language's own. */
const TAKEN_TYPES = new Set(['Object', 'Math', 'JSON', 'RangeError', 'String']);

export function typescriptBindings(names: ProjectNames): string {
  const typeOf = identifiersOf(
    names.types.map(({ name }) => name),
    'pascal',
    TAKEN_TYPES,
  );
  const builders = (owner: string, signatures: Signature[], wrap = (text: string): string => text): string =>
    tableOf(
      owner,
      signatures,
      (signature) => {
        const variable = identifiersOf(
          signature.parameters.map(({ name }) => name),
          'camel',
          TYPESCRIPT_KEYWORDS,
        );
        const list = signature.parameters.map(
          ({ name, types }) => `${variable(name)}: ${types.map(typeOf).join(' | ')}`,
        );
        const parts = [literalOf(signature.name), ...signature.parameters.map(({ name }) => variable(name))];
        return `(${list.join(', ')}) => ${wrap(`$list(${parts.join(', ')})`)}`;
      },
      signatureText,
    );
  const constants = (owner: string, items: { name: string }[]): string =>
    tableOf(owner, items, ({ name }) => literalOf(name));
  const local = names.sites.length > 0 ? "name.slice(name.indexOf('/') + 1)" : 'name';
  return `${[
    BINDINGS_MARK,
    HELPERS,
    names.types
      .map(
        ({ name, ancestors }) =>
          `export type ${typeOf(name)} = $Named<${[name, ...ancestors].map(literalOf).join(' | ')}>;`,
      )
      .join('\n'),
    `/** Each gives its type to a variable such as \`?who\`, or to a name that is only known while the game runs. */
${tableOf('types', names.types, ({ name }) => `(name: string) => $name(${local}) as ${typeOf(name)}`)}`,
    tableOf('objects', names.objects, ({ name, types }) => `${literalOf(name)} as ${types.map(typeOf).join(' & ')}`),
    builders('actions', names.actions),
    builders('facts', names.facts),
    builders('numbers', names.numbers, (text) => `$quantity(${text})`),
    constants('typeNames', names.types),
    constants('actionNames', names.actions),
    constants('factNames', names.facts),
    constants('numberNames', names.numbers),
    constants(
      'sites',
      names.sites.map((name) => ({ name })),
    ),
  ].join('\n\n')}\n`;
}

function tableOf<Item extends { name: string }>(
  owner: string,
  items: Item[],
  entryOf: (item: Item) => string,
  commentOf?: (item: Item) => string,
): string {
  const key = identifiersOf(
    items.map(({ name }) => name),
    'camel',
  );
  const lines = items.map(
    (item) =>
      `${commentOf ? `  /** ${commentText(commentOf(item))} */\n` : ''}  ${key(item.name)}: ${entryOf(item)},\n`,
  );
  return `export const ${owner} = {\n${lines.join('')}} as const;`;
}
