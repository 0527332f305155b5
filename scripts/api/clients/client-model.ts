import { z } from 'zod';
import type { Call, Driver, Method } from '../../../src-main/api/call';
import { WORLD_CALLS } from '../../../src-main/api/world-calls';
import { DeclaredTypes } from './declared-types';
import {
  allFields,
  type ClientCall,
  type ClientModel,
  nonNull,
  nullable,
  pascalCase,
  type RecordType,
  type Shape,
  TypeNames,
} from './model';
import { shapeOfSchema } from './schema-types';

const INTERFACES = { planning: 'World', map: 'SpatialWorld' } as const;

/** What opening and checking a project take and give. Those two are not in the table, as they need no world. */
const HOST_TYPES = ['WorldOptions', 'SpatialOptions', 'Diagnostic'];

/** Describes every public call. It reads the library's generated methods, so those must be up to date. */
export function clientModel(): ClientModel {
  const names = new TypeNames();
  const declared = new DeclaredTypes(names);
  try {
    // Declared types come first, so that they get the plain names and a schema can find them.
    for (const name of [...HOST_TYPES, 'Observer']) declared.exported(name);
    for (const kind of ['planning', 'map'] as const)
      for (const { method } of entriesOf(kind)) declared.resultOf(INTERFACES[kind], method);
    const [planning, map] = (['planning', 'map'] as const).map((kind) =>
      entriesOf(kind).map((entry) => callOf(INTERFACES[kind], entry, declared, names)),
    );
    const events = names.records.find(({ name }) => name === 'WorldEvent');
    if (!events) throw new Error('No call gives a WorldEvent.');
    return { planning, map, events, records: names.records.toSorted((one, other) => (one.name < other.name ? -1 : 1)) };
  } finally {
    declared.close();
  }
}

interface Entry {
  key: string;
  method: string;
  call: Call<Driver, never>;
  declaration: Method;
}

function entriesOf(kind: keyof typeof INTERFACES): Entry[] {
  return Object.entries<Call<Driver, never>>(WORLD_CALLS).flatMap(([key, call]) =>
    call.method && (call.method.only ?? kind) === kind
      ? [{ key, method: call.method.name ?? key, call, declaration: call.method }]
      : [],
  );
}

function callOf(owner: string, entry: Entry, declared: DeclaredTypes, names: TypeNames): ClientCall {
  const { key, method, call, declaration } = entry;
  const params = Object.entries(call.shape).map(([name, schema]) => {
    const optional = z.safeParse(schema, undefined).success;
    const shape = paramShape(name, schema);
    const takesNull = z.safeParse(schema, null).success;
    const description = z.globalRegistry.get(schema)?.description ?? '';
    return { name, shape: optional || takesNull ? nullable(shape) : shape, optional, takesNull, description };
  });
  return {
    key,
    method,
    summary: call.summary,
    isProperty: !declaration.arguments,
    params: params.toSorted((one, other) => Number(one.optional) - Number(other.optional)),
    result: declared.resultOf(owner, method),
  };

  /** The schema decides. The library's declaration fills in what a schema cannot say. */
  function paramShape(name: string, schema: z.core.$ZodType): Shape {
    if (/^Task\b/.test(declaration.arguments?.[name] ?? '')) return { kind: 'task' };
    const shape = shapeOfSchema(schema, names, pascalCase(name));
    const ownTypes = declared.argumentOf(declaration.only === 'map' ? owner : INTERFACES.planning, method, name);
    const innermost = 'of' in shape ? shape.of : shape;
    if (innermost.kind === 'any' && ownTypes.length > 0)
      return declared.eitherOf(
        ownTypes.filter((type) => declared.isList(type) === (shape.kind === 'list')),
        pascalCase(name),
      );
    const wanted = nonNull(shape);
    if (wanted.kind === 'record' && wanted.record.texts === 'any') {
      const results = ownTypes.map((type) => declared.eitherOf([type], pascalCase(name)));
      wanted.record.accepts = names.records.filter(
        (each) =>
          each !== wanted.record && results.some((result) => result.kind === 'record' && includes(each, result.record)),
      );
    }
    return shape;
  }
}

function includes(whole: RecordType, part: RecordType): boolean {
  return allFields(part).every(({ name }) => allFields(whole).some((field) => field.name === name));
}
