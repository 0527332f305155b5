import { wrapped } from '../signature';
import type { ClientCall, ClientModel } from './model';

const COLUMNS = 116;

/** Words that Godot 3 or 4 does not allow as the name of a parameter, or that a node already has. */
const RESERVED = new Set(
  `and as assert await break breakpoint call class class_name connect const continue duplicate elif else enum export
  extends floor for free func get hash if in is len load log master match max min name namespace not null onready or owner pass
  preload print puppet range remote request return round seed self set setget signal static str super sync tool trait var
  void when while yield`.split(/\s+/),
);

/** The base of the world node: a method for each call and a signal for each event, in words that Godot 3 and 4 share. */
export function gdscriptCalls({ planning, map, events }: ClientModel): string {
  const calls = new Map([...planning, ...map].map((call) => [call.key, call]));
  const signals = (events.union?.variants ?? []).flatMap(({ values, record }) => {
    const fields = record.fields.map(({ name }) => name).join(', ');
    const text = `${record.description} The event has ${fields ? `${fields}, ` : ''}site and time.`;
    return values.map((kind) => `${commentOf([text])}signal ${snakeCase(kind)}_event(event)\n`);
  });
  const names = (events.union?.variants ?? []).flatMap(({ values }) => values);
  return `# \`npm run generate\` writes this file from the table of calls in src-main/api.
extends "caller.gd"

${signals.join('')}
const EVENT_SIGNALS = {
${names.map((kind) => `\t"${kind}": "${snakeCase(kind)}_event",\n`).join('')}}
${[...calls.values()].map(methodOf).join('')}`;
}

function methodOf({ key, method, summary, params, result }: ClientCall): string {
  const notes = params.flatMap(({ name, description }) => (description ? `${parameter(name)}: ${description}` : []));
  const list = params.map(({ name, optional }) => `${parameter(name)}${optional ? ' = null' : ''}`).join(', ');
  const values = params.map(({ name }) => `"${name}": ${parameter(name)}`).join(', ');
  const name = snakeCase(key);
  const send = `request("${method}", {${values}})`;
  return `

${commentOf([summary, ...notes])}func ${RESERVED.has(name) ? `${name}_` : name}(${list}):
\t${result.kind === 'void' ? `${send}\n\treturn last_error == null` : `return ${send}`}
`;
}

function parameter(name: string): string {
  return RESERVED.has(snakeCase(name)) ? `${snakeCase(name)}_` : snakeCase(name);
}

function commentOf(paragraphs: string[]): string {
  return paragraphs.flatMap((text) => wrapped(text, COLUMNS).map((line) => `## ${line}\n`)).join('');
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).replace(/\W/g, '_');
}
