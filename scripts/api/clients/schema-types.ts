/** Reads the shapes of parameters from their schemas. */

import { z } from 'zod';
import { type Field, nullable, pascalCase, type Shape, singular, type TypeNames, tupleOf } from './model';

type Schema = z.core.JSONSchema.JSONSchema;

/** The shape of what a schema takes. `hint` names its records and enums. */
export function shapeOfSchema(schema: z.core.$ZodType, names: TypeNames, hint: string): Shape {
  return shapeOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), hint);

  function shapeOf(given: Schema['items'], name: string): Shape {
    if (typeof given !== 'object' || Array.isArray(given)) return { kind: 'any' };
    const { type, properties } = given;
    const alternatives =
      given.anyOf ?? given.oneOf ?? (Array.isArray(type) ? type.map((each) => ({ ...given, type: each })) : undefined);
    if (alternatives) return eitherOf(alternatives, name);
    if (type === 'string' && given.enum) return names.addEnum(name, given.enum.map(String));
    if (type === 'string' || type === 'number' || type === 'integer' || type === 'boolean') return { kind: type };
    if (given.prefixItems) return tupleOf(given.prefixItems.map((item) => shapeOf(item, name)));
    if (type === 'array') return { kind: 'list', of: shapeOf(given.items, singular(name)) };
    if (properties) return recordOf(given, name);
    if (type === 'object') return { kind: 'dictionary', of: shapeOf(given.additionalProperties, singular(name)) };
    return { kind: 'any' };
  }

  function eitherOf(alternatives: Schema[], name: string): Shape {
    const present = alternatives.filter(({ type }) => type !== 'null');
    if (present.length < alternatives.length) return nullable(eitherOf(present, name));
    if (present.length === 1 || present.every(({ type }) => type === 'number')) return shapeOf(present[0], name);
    const [record, ...others] = present.filter(({ type }) => type !== 'string');
    if (!record) return { kind: 'string' };
    return record.properties && others.length === 0 ? recordOf(record, name, 'any') : { kind: 'any' };
  }

  /** A record that the library declares with the same fields is used as it is. */
  function recordOf({ properties = {}, required = [] }: Schema, name: string, texts?: 'any'): Shape {
    const keys = Object.keys(properties).sort().join();
    const alike = names.records.find(
      (each) =>
        each.name.includes(name) &&
        each.texts === texts &&
        each.fields
          .map((field) => field.name)
          .sort()
          .join() === keys,
    );
    if (alike) return { kind: 'record', record: alike };
    const record = names.addRecord(`${name}Argument`, '');
    record.texts = texts;
    record.fields = Object.entries(properties).map(([field, each]): Field => {
      const shape = shapeOf(each, `${name}${pascalCase(field)}`);
      const optional = !required.includes(field);
      const description = (typeof each === 'object' && each.description) || '';
      return { name: field, shape: optional ? nullable(shape) : shape, optional, description };
    });
    return { kind: 'record', record };
  }
}
