import type { z } from 'zod';
import * as analysis from './analysis';
import * as editing from './editing';
import * as profiling from './profiling';
import * as spatial from './spatial';

const SCHEMAS = new Map<string, z.ZodType>(
  Object.entries({ ...analysis, ...editing, ...profiling, ...spatial }).flatMap(([area, methods]) =>
    Object.entries<z.ZodType>(methods).map(([method, schema]) => [`${area}.${method}`, schema]),
  ),
);

/** Throws unless a worker has that method, and takes those arguments. */
export function checkWorkerCall(channel: string, args: unknown): void {
  // The table of calls checks its own arguments. It comes with the whole engine, which this thread must not load.
  if (channel.startsWith('world.')) return;
  const schema = SCHEMAS.get(channel);
  if (!schema) throw new Error(`there is no such method as "${channel}"`);
  schema.parse(args);
}
