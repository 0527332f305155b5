import { z } from 'zod';
import { projectSchema } from '../../../project/settings/schema';
import type { PddlMeta } from '../../../project/settings/schema-parts';
import type { SettingPath } from '../../../project/settings/settings-file';
import { SPATIAL_KINDS } from '../../../regions/map-kinds/load';

export type SettingSchema = z.core.JSONSchema.JSONSchema;

let roots: SettingSchema[] | undefined;

function isSchema(candidate: unknown): candidate is SettingSchema {
  return typeof candidate === 'object' && candidate !== null && !Array.isArray(candidate);
}

function withAlternatives(candidates: unknown[]): SettingSchema[] {
  return candidates
    .filter(isSchema)
    .flatMap((schema) => [schema, ...withAlternatives([...(schema.anyOf ?? []), ...(schema.oneOf ?? [])])]);
}

export function childSchemas(schemas: SettingSchema[], part: string | number): SettingSchema[] {
  return withAlternatives(
    schemas.map(({ properties = {}, prefixItems, items, additionalProperties }) => {
      if (typeof part === 'number') return prefixItems?.[part] ?? items;
      return Object.hasOwn(properties, part) ? properties[part] : additionalProperties;
    }),
  );
}

/** The JSON Schemas that the value at a path of alibi.json may follow, in a world of that kind or else planning. */
export function schemasAt(path: SettingPath, kind?: unknown): SettingSchema[] {
  roots ??= [projectSchema, ...Array.from(SPATIAL_KINDS.values(), ({ schema }) => schema)].map((schema) =>
    z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }),
  );
  const all = withAlternatives(roots);
  const ofKind = all.filter((schema) => choicesOf(childSchemas([schema], 'kind')).includes(kind));
  if (path[0] === 'kind') return path.reduce(childSchemas, all);
  return path.reduce(childSchemas, ofKind.length > 0 ? ofKind : all.slice(0, 1));
}

export function choicesOf(schemas: SettingSchema[]): unknown[] {
  const choices = schemas.flatMap((schema): unknown[] => {
    if (schema.const !== undefined) return [schema.const];
    return schema.enum ?? (schema.type === 'boolean' ? [true, false] : []);
  });
  return [...new Set(choices)];
}

export function valueMeta(schemas: SettingSchema[]): PddlMeta | undefined {
  return schemas.find((schema) => schema.pddl)?.pddl as PddlMeta | undefined;
}

/** What the keys of an object hold, where they are names. */
export function keyMeta(schemas: SettingSchema[]): PddlMeta | undefined {
  return valueMeta(withAlternatives(schemas.map((schema) => schema.propertyNames)));
}

export function descriptionOf(schemas: SettingSchema[]): string | undefined {
  return schemas.find((schema) => schema.description)?.description;
}
