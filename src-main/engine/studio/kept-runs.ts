/** The stored form of the runs that a designer directed, which the app keeps while their project is closed. */
import { z } from 'zod';

const KEPT_RUNS_FORMAT = 1;

const headSchema = z.object({ kind: z.literal('kept runs'), format: z.number() });

const keptRunsSchema = z.object({
  /** Each `run` is the text of a saved run. It has a format of its own, and is not read until its branch is shown. */
  branches: z.array(z.object({ name: z.string(), run: z.string(), isShown: z.boolean() })),
  /** The site that the panels showed. */
  chosen: z.string().optional(),
  watches: z.array(z.string()),
});

export type KeptRuns = z.infer<typeof keptRunsSchema>;

export function keptRunsText(runs: KeptRuns): string {
  return JSON.stringify({ format: KEPT_RUNS_FORMAT, kind: 'kept runs', ...runs });
}

/** Gives the runs that a text holds, or the reason why it cannot be read. */
export function readKeptRuns(text: string): KeptRuns | 'damaged' | 'newer' {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return 'damaged';
  }
  const head = headSchema.safeParse(value).data;
  if (!head) return 'damaged';
  return head.format > KEPT_RUNS_FORMAT ? 'newer' : (keptRunsSchema.safeParse(value).data ?? 'damaged');
}
