import { join } from 'node:path';
import type { Bench } from './bench';
import type { SizedResult, SizedTask } from './kingdom/sized-run';
import { bundled, measured } from './worlds/measured';

const COUNTS = [20, 200, 900, 2000];
/** From one count to the next, a cost may grow this much faster than the count. */
const SLACK = 1.25;

const WORLDS: Record<string, (count: number) => SizedTask> = {
  'lifted, the kingdom': (traders) => ({ world: { towns: 50, traders }, warmUp: 3600, timed: 3 * 3600 }),
  'grounded, the valley': (pedlars) => ({ world: { pedlars, trade: false }, warmUp: 300, timed: 900 }),
  'grounded, the valley where travellers trade with each other': (pedlars) => ({
    world: { pedlars, trade: true },
    warmUp: 300,
    timed: 900,
  }),
};

export async function run(bench: Bench): Promise<void> {
  const script = await bundled(join(import.meta.dirname, 'kingdom/sized-run.ts'));
  for (const [name, taskOf] of Object.entries(WORLDS)) {
    let fewer: { count: number; result: SizedResult } | undefined;
    for (const count of COUNTS) {
      const result = measured<SizedResult>(script, taskOf(count));
      const { refusal, held, opening, running, journeys } = result;
      if (refusal) {
        bench.figure(`${name}: the most travellers that ran`, fewer?.count ?? 0, { atLeast: COUNTS.at(-1) });
        bench.note(refusal);
        break;
      }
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
