const MEGABYTE = 2 ** 20;
/** Electron's threads share a heap of 4 GB, and one that fills it ends the whole app. */
const DEFAULT_WORKER_MEGABYTES = 2560;
/** V8 counts its young objects in the limit, but fails when the old ones alone reach the rest. */
const YOUNG_BYTES = 48 * MEGABYTE;
/** Work that has filled more than this leaves too little for what follows it. */
export const SHORT_SHARE = 0.6;

/** The JavaScript heap that one worker may use. Bulk data lies outside it, under the engine's own budgets. */
export const WORKER_HEAP_BYTES =
  (Number(process.env.ALIBI_WORKER_MEMORY_MB) > 0
    ? Number(process.env.ALIBI_WORKER_MEMORY_MB)
    : DEFAULT_WORKER_MEGABYTES) * MEGABYTE;

/** The share of this thread's heap, or of a lower budget, that is in use. */
export function heapShare(budget = Number.POSITIVE_INFINITY): number {
  const { used, limit } = heap();
  return used / Math.min(limit, budget);
}

export function freeHeapBytes(): number {
  const { used, limit } = heap();
  return Math.max(0, limit - used);
}

function heap(): { used: number; limit: number } {
  // Loaded late, since that takes as long as planning a small task.
  const { used_heap_size, heap_size_limit } = process.getBuiltinModule('node:v8').getHeapStatistics();
  return { used: used_heap_size, limit: heap_size_limit - YOUNG_BYTES };
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE).toLocaleString('en-US')} MB`;
}
