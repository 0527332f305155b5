import { z } from 'zod';
import { Refusal } from './refusal';

const headSchema = z.object({ kind: z.literal('run'), format: z.number(), world: z.string().default('planning') });

/** Reads a saved run of one kind of world, or throws a `Refusal` that says what the text is instead. */
export function readRunFile<Saved>(text: string, world: string, format: number, schema: z.ZodType<Saved>): Saved {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`this is not a saved run, or it is cut short: ${error instanceof Error ? error.message : error}`);
  }
  const head = headSchema.safeParse(value).data;
  if (!head) throw new Refusal('this is not a saved run');
  if (head.world !== world) throw new Refusal(`this is a run of a ${head.world} world, not of a ${world} world`);
  if (head.format > format) {
    throw new Refusal(
      `this run has format ${head.format}, and this version of Alibi Studio reads only ${format > 1 ? `formats 1 to ${format}` : 'format 1'}`,
    );
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Refusal(`this run is damaged at ${z.core.toDotPath(path)}: ${message}`);
}
