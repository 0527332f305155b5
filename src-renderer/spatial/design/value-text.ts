/** A setting of any shape as one line that is easy to type. */
import { type ParseError, parse } from 'jsonc-parser';
import type { Design } from '../../../src-main/engine/worlds/spatial/design';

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

/** The outermost brackets are left out. */
export function valueText(value: unknown, isOutermost = true): string {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'string' ? wordText(value, isOutermost) : String(value ?? '');
  const parts = Array.isArray(value)
    ? value.map((each) => valueText(each, false))
    : Object.entries(value).map(([key, each]) => `${wordText(key, false)}: ${valueText(each, false)}`);
  const [open, close] = isOutermost ? ['', ''] : Array.isArray(value) ? '[]' : '{}';
  return `${open}${parts.join(', ')}${close}`;
}

function wordText(word: string, isAlone: boolean): string {
  return isAlone || (/^\p{L}([^,:"[\]{}]*[^\s,:"[\]{}])?$/u.test(word) && !/^(true|false|null)$/.test(word))
    ? word
    : JSON.stringify(word);
}

/** Nothing for an empty line. Throws where brackets or quotes do not match. */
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
  const isAlone = Array.isArray(value) && value.length === 1 && schema.type !== 'array' && !Array.isArray(value[0]);
  return isAlone ? value[0] : value;
}

/** The least that the schema asks for. */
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
