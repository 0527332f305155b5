import { join } from 'node:path';
import type { Bench } from './bench';
import type { SizedResult, SizedTask } from './kingdom/sized-run';
import { bundled, measured } from './worlds/measured';

const COUNTS = [20, 200, 900, 2000];
/** From one count to the next, a cost may grow this much faster than the count. */
const SLACK = 1.25;

const WORLDS: { name: string; counts: number[]; taskOf(count: number): SizedTask }[] = [
  {
    name: 'the kingdom',
    counts: COUNTS,
    taskOf: (traders) => ({ world: { towns: 50, traders }, warmUp: 3600, timed: 3 * 3600 }),
  },
  {
    name: 'the valley',
    counts: COUNTS,
    taskOf: (pedlars) => ({ world: { pedlars, trade: false }, warmUp: 300, timed: 900 }),
  },
  {
    // Each pair is a ground action, so the larger counts pass the limit of grounding.
    name: 'the valley where any two can trade',
    counts: COUNTS.slice(0, 2),
    taskOf: (pedlars) => ({ world: { pedlars, trade: true }, warmUp: 300, timed: 900 }),
  },
];

export async function run(bench: Bench): Promise<void> {
  const script = await bundled(join(import.meta.dirname, 'kingdom/sized-run.ts'));
  for (const { name, counts, taskOf } of WORLDS) {
    let fewer: { count: number; result: SizedResult } | undefined;
    for (const count of counts) {
      const result = measured<SizedResult>(script, taskOf(count));
      const { held, opening, running, journeys } = result;
      const seconds = `${opening.toFixed(1)} s to open, ${running.toFixed(2)} s to run`;
      bench.note(`${name}, ${count} travellers: ${held.toFixed(0)} MB, ${seconds}, ${journeys} journeys`);
      if (fewer) {
        const [label, atMost] = [`${name}, ${count} against ${fewer.count}`, (SLACK * count) / fewer.count];
        bench.figure(`${label}: memory`, held / fewer.result.held, { atMost });
        bench.figure(`${label}: time`, running / fewer.result.running, { atMost });
      }
      fewer = { count, result };
    }
  }
}
