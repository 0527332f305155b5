/** Writes a setting of any shape as one line that is easy to type, and reads it back. */
import { type ParseError, parse } from 'jsonc-parser';
import type { Design } from '../../../src-main/engine/tools/design/design';

export type Schema = Design['schema'];

export function itemSchema({ items }: Schema): Schema {
  return typeof items === 'object' && !Array.isArray(items) ? items : {};
}

export function propertiesOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties).flatMap(([key, schema]) => (typeof schema === 'object' ? [[key, schema]] : []));
}

function isWordList(schema: Schema): boolean {
  return schema.type === 'array' && itemSchema(schema).type === 'string';
}

/** The text leaves out the value's outermost brackets, and the quotes around plain words. */
export function valueText(value: unknown, schema: Schema): string {
  if (value === undefined || schema.type === 'string') return String(value ?? '');
  return typeof value === 'object' ? innerText(value).slice(1, -1) : innerText(value);
}

function innerText(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(innerText).join(', ')}]`;
  if (typeof value === 'object' && value !== null)
    return `{${Object.entries(value)
      .map((pair) => pair.map(innerText).join(': '))
      .join(', ')}}`;
  const isPlain = typeof value === 'string' && /^(?!(true|false)$)\p{L}([^,:"[\]{}]*[^\s,:"[\]{}])?$/iu.test(value);
  return isPlain ? value : JSON.stringify(value);
}

/** Returns undefined for an empty line. Throws if brackets or quotes do not match. */
export function parseValue(typed: string, schema: Schema): unknown {
  const text = typed.trim();
  if (text === '') return undefined;
  if (schema.type === 'string') return text;
  const json = text.replace(/"(?:[^"\\]|\\.)*"|[^,:"[\]{}\s][^,:"[\]{}]*/g, (token) => {
    const isLiteral = token.startsWith('"') || /^(-?\d+(\.\d+)?(e[-+]?\d+)?|true|false)\s*$/i.test(token);
    return isLiteral && (token.startsWith('"') || !isWordList(schema)) ? token : JSON.stringify(token.trim());
  });
  const hasKeys = /^"(?:[^"\\]|\\.)*"\s*:/.test(json);
  const errors: ParseError[] = [];
  const value: unknown = parse(hasKeys ? `{${json}}` : `[${json}]`, errors, { allowTrailingComma: true });
  if (errors.length > 0)
    throw new Error(`Cannot make out "${text}". Separate values with commas, and close each bracket.`);
  if (!Array.isArray(value) || value.length !== 1) return value;
  const isBracketed =
    Array.isArray(value[0]) && itemSchema(schema).type !== 'array' && (schema.prefixItems ?? isWordList(schema));
  return schema.type !== 'array' || isBracketed ? value[0] : value;
}

/** Returns the smallest value that satisfies the schema. */
export function leastValue(schema: Schema, name: string): unknown {
  if (schema.default !== undefined) return schema.default;
  const [first] = schema.anyOf ?? schema.oneOf ?? [];
  if (first) return leastValue(first, name);
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'string') return name;
  if (schema.type === 'array')
    return Array.from({ length: schema.prefixItems?.length ?? schema.minItems ?? 0 }, (_, at) =>
      leastValue((schema.prefixItems?.[at] as Schema | undefined) ?? itemSchema(schema), name),
    );
  if (schema.type !== 'object') return Math.max(schema.minimum ?? 0, schema.exclusiveMinimum === undefined ? 0 : 1);
  const required = propertiesOf(schema).filter(([key]) => schema.required?.includes(key));
  return Object.fromEntries(required.map(([key, part]) => [key, leastValue(part, name)]));
}
