/**
 * Packs the acts and trips of a long lifted run, which are most of its size, into about two bytes each. Each becomes a
 * record of three numbers: the turns since the last record, an agent, and a *shape*, which lists all its other numbers.
 * Agents keep to their habits, so the shape is stored as 0 where it followed the agent's previous shape before.
 */

import { z } from 'zod';
import { mapping, type Paced } from '../../../base/paced';
import { packedSchema, packing, unpack } from '../../../base/packing';
import { Refusal } from '../../../base/refusal';
import type { SavedSimulator } from './simulator';

/** A shorter log stays as it is. */
const FEWEST_PACKED_NUMBERS = 2000;
const FIELDS = 3;
/** So many records are made, or so many of their numbers are read, between two chances to pause. */
const [RECORDS_PER_STEP, NUMBERS_PER_STEP] = [512, 2 ** 14];

const count = z.int().min(0);

export const packedLogSchema = z.object({
  shapes: z.array(z.array(count)),
  /** The number of acts in each segment, and then the number of trips. */
  sizes: z.array(count),
  /** The bytes of each of the three numbers. */
  widths: z.array(count.min(1).max(4)).length(FIELDS),
  /** The lowest byte of the first number of all records, then its next byte, and so on. */
  planes: packedSchema,
});

export type PackedLog = z.infer<typeof packedLogSchema>;

/** Guesses the shape of an agent's next record. Packing and unpacking make the same guesses. */
class Habits {
  private readonly agents = new Map<number, { last: number; followers: Map<number, number> }>();

  guess(agent: number): number | undefined {
    const habit = this.agents.get(agent);
    return habit?.followers.get(habit.last);
  }

  note(agent: number, shape: number): void {
    const habit = this.agents.get(agent) ?? { last: -1, followers: new Map<number, number>() };
    habit.followers.set(habit.last, shape);
    habit.last = shape;
    this.agents.set(agent, habit);
  }
}

/** Moves the acts and trips of a saved simulator into a packed log, unless there are few. */
export function* withPackedLog(saved: SavedSimulator): Paced<{ simulator: SavedSimulator; log?: PackedLog }> {
  const { segments, trips, actions } = saved;
  if (segments.reduce((sum, { acts }) => sum + acts.length, trips.length) < FEWEST_PACKED_NUMBERS)
    return { simulator: saved };
  const most = segments.reduce((sum, { acts }) => sum + Math.floor(acts.length / 2), trips.length);
  const columns = Array.from({ length: FIELDS }, () => new Uint32Array(most));
  let length = 0;
  const shapes = new Map<string, number>();
  const habits = new Habits();
  const add = (turns: number, agent: number, numbers: number[]): void => {
    const text = numbers.join();
    const shape = shapes.get(text) ?? shapes.set(text, shapes.size).size - 1;
    columns[0][length] = turns;
    columns[1][length] = agent;
    columns[2][length++] = habits.guess(agent) === shape ? 0 : shape + 1;
    habits.note(agent, shape);
  };
  const sizes: number[] = [];
  for (const { acts } of segments) {
    let size = 0;
    for (let at = 0; at < acts.length; size++) {
      const end = at + 2 + actions[acts[at + 1] >> 1][1];
      // An action's first object is mostly its agent.
      add(acts[at], end > at + 2 ? acts[at + 2] : 0, [acts[at + 1], ...acts.slice(at + 3, end)]);
      at = end;
      if (length % RECORDS_PER_STEP === 0) yield;
    }
    sizes.push(size);
  }
  let previous = 0;
  for (const [agent, place, start, end, ...rest] of trips) {
    add(unsigned(start - previous), agent, [place, unsigned(end - start), ...rest]);
    previous = start;
    if (length % RECORDS_PER_STEP === 0) yield;
  }
  return {
    simulator: { ...saved, segments: segments.map((segment) => ({ ...segment, acts: [] })), trips: [] },
    log: {
      shapes: yield* mapping(shapes.keys(), (text) => text.split(',').map(Number)),
      sizes: [...sizes, trips.length],
      ...(yield* planesOf(columns.map((column) => column.subarray(0, length)))),
    },
  };
}

/** Reverses `withPackedLog`. */
export function withUnpackedLog(saved: SavedSimulator, log: PackedLog): SavedSimulator {
  const { shapes, sizes } = log;
  const [turns, agents, codes] = columnsOf(log);
  if (sizes.length !== saved.segments.length + 1) throw damaged();
  const habits = new Habits();
  const shapeAt = (at: number): number[] => {
    const shape = codes[at] === 0 ? habits.guess(agents[at]) : codes[at] - 1;
    if (shape === undefined || !shapes[shape]?.length) throw damaged();
    habits.note(agents[at], shape);
    return shapes[shape];
  };
  let at = 0;
  const segments = saved.segments.map((segment, index) => {
    const acts: number[] = [];
    for (const end = at + sizes[index]; at < end; at++) {
      const shape = shapeAt(at);
      acts.push(turns[at], shape[0]);
      if (saved.actions[shape[0] >> 1]?.[1]) acts.push(agents[at]);
      for (let object = 1; object < shape.length; object++) acts.push(shape[object]);
    }
    return { ...segment, acts };
  });
  const trips: number[][] = [];
  for (let start = 0; at < codes.length; at++) {
    const [place, length = 0, ...rest] = shapeAt(at);
    start += signed(turns[at]);
    trips.push([agents[at], place, start, start + signed(length), ...rest]);
  }
  return { ...saved, segments, trips };
}

function* planesOf(columns: readonly Uint32Array[]): Paced<Pick<PackedLog, 'widths' | 'planes'>> {
  const batches: Uint32Array[][] = columns.map(() => []);
  for (const [field, column] of columns.entries())
    for (let at = 0; at < column.length; at += NUMBERS_PER_STEP)
      batches[field].push(column.subarray(at, at + NUMBERS_PER_STEP));
  const widths: number[] = [];
  for (const column of batches) {
    const bits = yield* mapping(column, (batch) => batch.reduce(union, 1), 1);
    widths.push(4 - (Math.clz32(bits.reduce(union, 1)) >> 3));
  }
  function* bytes(): Generator<Uint8Array> {
    for (const [field, column] of batches.entries())
      for (let plane = 0; plane < widths[field]; plane++)
        for (const batch of column) yield new Uint8Array(batch.map((value) => value >>> (8 * plane)));
  }
  return { widths, planes: yield* packing(bytes()) };
}

function union(bits: number, more: number): number {
  return bits | more;
}

function columnsOf({ sizes, widths, planes }: PackedLog): Uint32Array[] {
  const [bytes, length] = [unpack(planes), sumOf(sizes)];
  if (bytes.length !== length * sumOf(widths)) throw damaged();
  let at = 0;
  return widths.map((width) => {
    const column = new Uint32Array(length);
    for (let plane = 0; plane < width; plane++)
      for (let row = 0; row < length; row++) column[row] |= bytes[at++] << (8 * plane);
    return column;
  });
}

/** Counts 0, -1, 1, -2 and so on as 0, 1, 2, 3. */
function unsigned(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

function signed(value: number): number {
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

function damaged(): Refusal {
  return new Refusal('this run is damaged: its packed log does not fit its segments');
}
