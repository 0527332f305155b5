import type { z } from 'zod';
import * as analysis from './analysis';
import * as editing from './editing';
import * as spatial from './spatial';
import { world } from './world';

const SCHEMAS = new Map<string, z.ZodType>(
  Object.entries({ ...analysis, ...editing, ...spatial, world }).flatMap(([area, methods]) =>
    Object.entries<z.ZodType>(methods).map(([method, schema]) => [`${area}.${method}`, schema]),
  ),
);

/** Throws unless a worker has that method, and takes those arguments. */
export function checkWorkerCall(channel: string, args: unknown): void {
  const schema = SCHEMAS.get(channel);
  if (!schema) throw new Error(`there is no such method as "${channel}"`);
  schema.parse(args);
}
