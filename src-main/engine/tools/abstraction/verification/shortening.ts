import { LimitError } from '../../../base/job';

const MAX_TRIES = 120;

/** A refutation stands even where there is no time left to polish it. */
export function unlessStopped<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LimitError) return fallback;
    throw error;
  }
}

/**
 * Shortens a list by leaving out parts, long ones first. `attempt` returns what is left of a shorter list, if that
 * still works.
 */
export function shortened<T>(given: T[], attempt: (shorter: T[]) => T[] | undefined): T[] {
  let items = given;
  let tries = 0;
  for (let size = items.length; size > 0; size = size > 2 ? size >> 1 : size - 1) {
    for (let from = 0; from < items.length && tries++ < MAX_TRIES; ) {
      const shorter = unlessStopped(() => attempt(items.toSpliced(from, size)), undefined);
      if (shorter) items = shorter;
      else from += size;
    }
  }
  return items;
}
