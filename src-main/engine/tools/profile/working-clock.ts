import type { Clocks } from '../compare/measuring/stopwatch';

/** A gap between two readings that is longer than this may hold time in which the system ran something else. */
const SUSPECT_MILLISECONDS = 0.25;
const TRIAL_READS = 400;

/**
 * Returns a clock that is as cheap to read as `now`, but stands still while the thread is not running. Otherwise a
 * busy machine would add whole milliseconds to whatever microsecond of work it happened to interrupt.
 */
export function workingClock({ now, processorTime }: Clocks): () => number {
  if (!processorTime || !isFine(processorTime)) return now;
  let [latest, checkedAt, processorThen] = [now(), now(), processorTime()];
  let lost = 0;
  return () => {
    const time = now();
    if (time - latest > SUSPECT_MILLISECONDS) {
      const processor = processorTime();
      const missing = time - checkedAt - (processor - processorThen);
      lost += Math.min(Math.max(missing, 0), time - latest);
      [checkedAt, processorThen] = [time, processor];
    }
    latest = time;
    return time - lost;
  };
}

/** Some systems count processor time in ticks of several milliseconds, which say nothing about a single gap. */
function isFine(processorTime: () => number): boolean {
  const readings = new Set<number>();
  for (let read = 0; read < TRIAL_READS; read++) readings.add(processorTime());
  return readings.size > TRIAL_READS / 20;
}
