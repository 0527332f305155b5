import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EventLog } from '../../../../src-main/engine/base/events/event-log';
import { EventQueue, NONE } from '../../../../src-main/engine/base/events/event-queue';
import { HORIZON, StepQueue } from '../../../../src-main/engine/base/events/step-queue';
import { Random } from '../../../../src-main/engine/base/random';

const step = fc.record({
  does: fc.constantFrom('schedule', 'schedule', 'schedule', 'cancel', 'take', 'take', 'wait', 'copy'),
  id: fc.nat(7),
  ahead: fc.integer({ min: -8, max: 40 }).map((quarters) => quarters / 4),
});

test('the queue agrees with a sorted list, through ties, past times, laps of the ring and copies', () => {
  const property = fc.property(fc.array(step, { minLength: 60 }), fc.constantFrom(0.1, 1), (steps, width) => {
    let queue = new EventQueue(8, width, 4);
    let list: { id: number; time: number }[] = [];
    let now = 0;
    for (const { does, id, ahead } of steps) {
      if (does === 'wait') now += Math.abs(ahead) / 3;
      else if (does === 'copy') {
        const original = queue;
        queue = new EventQueue(8, width, 4);
        queue.restore(original.snapshot());
        original.schedule(id, 0);
      } else if (does === 'take') {
        const first = list[0]?.time <= now ? list.shift() : undefined;
        expect(queue.takeDue(now)).toBe(first?.id ?? NONE);
        if (first) expect(queue.time).toBe(first.time);
      } else {
        list = list.filter((event) => event.id !== id);
        if (does === 'cancel') queue.cancel(id);
        else {
          queue.schedule(id, now + ahead);
          list = [...list, { id, time: now + ahead }].sort((a, b) => a.time - b.time);
        }
      }
      expect(queue.size).toBe(list.length);
      expect(queue.timeOf(id)).toBe(list.find((event) => event.id === id)?.time ?? Infinity);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the log keeps the latest events, and a copy goes its own way', () => {
  const log = new EventLog(4);
  for (let time = 0; time < 6; time++) log.record(time, time % 2, 10 + time, -time - 1);
  const copy = new EventLog(4);
  copy.restore(log.snapshot());
  log.record(6, 0, 16);
  expect(copy.since(0).map(({ place }) => place)).toEqual([12, 13, 14, 15]);
  expect(log.since(5).map(({ place }) => place)).toEqual([15, 16]);
  expect(copy.of(0).map(({ time }) => time)).toEqual([2, 4]);
  expect(copy.of(1, 1)).toEqual([{ time: 5, body: 1, place: 15, detail: -6 }]);
});

test('a step queue hands out each event once at its step, as a table of the earliest steps does', () => {
  const random = new Random(1);
  let queue = new StepQueue(300);
  const dues = new Map<number, number>();
  const ids = new Int32Array(16);
  for (let now = 0; now < 2.5 * HORIZON; now++) {
    for (let left = now % 1000 === 0 ? 400 : 1; left > 0; left--) {
      const [id, step] = [random.below(300), now + random.below([3, 500, HORIZON][random.below(3)])];
      queue.hasten(id, step);
      dues.set(id, Math.min(step, dues.get(id) ?? Infinity));
    }
    if (now === HORIZON) queue = new StepQueue(300, queue.snapshot());
    for (let count = queue.take(now, ids); count > 0; count = queue.take(now, ids)) {
      for (const id of ids.subarray(0, count)) {
        if (dues.get(id) !== now) expect.fail(`${id} came at ${now}`);
        dues.delete(id);
      }
    }
    if (now % 50 === 0) expect(Math.min(...dues.values())).toBeGreaterThan(now);
  }
});
