import { LimitError } from '../../../base/job';

/** The results of `count` steps, or of those that ended before the job was stopped. Throws where none did. */
export function untilStopped<Result>(count: number, step: (index: number) => Result): Result[] {
  const results: Result[] = [];
  try {
    while (results.length < count) results.push(step(results.length));
  } catch (error) {
    if (!(error instanceof LimitError && error.limit === 'stopped' && results.length > 0)) throw error;
  }
  return results;
}
