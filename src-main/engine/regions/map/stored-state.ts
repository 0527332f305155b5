/**
 * Stores the state of a map's simulation in a saved run. The state mirrors the simulation's own arrays, so only a
 * program with the same layout can use it. Any other one rebuilds the state from the run's inputs.
 */

import { strFromU8, strToU8 } from 'fflate';
import { z } from 'zod';
import { MAX_PACKED_BYTES, pack, packedSchema, unpack } from '../../base/packing';
import { Refusal } from '../../base/refusal';

/**
 * Raise this when a value in the state of any kind of map changes its meaning or an array its size. A field that is
 * added, removed or renamed is noticed without that.
 */
export const STATE_LAYOUT = 1;

const COLUMNS = { Float64Array, Float32Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Uint8Array };
const COLUMN_TYPES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
/** The bytes hold the length of a JSON text in so many bytes, then that text, and then the typed arrays. */
const HEAD_BYTES = 4;

/** What stands in the JSON for a value that JSON cannot hold, or that is kept elsewhere. */
type StandIn =
  | { $: 'number'; text: string }
  | { $: 'list'; index: number }
  | { $: keyof typeof COLUMNS; start: number; end: number };

/** Nothing but the number is known of another layout. */
export const storedStateSchema = z.looseObject({ layout: z.int() });

export type StoredState = z.infer<typeof storedStateSchema>;

/** Takes plain objects, arrays, typed arrays and primitives other than `null`. A state that is too large gives nothing. */
export function storedState(state: object): StoredState | undefined {
  const writer = new StateWriter();
  const tree = writer.write(state);
  const text = strToU8(`{"lists":[${[...writer.lists.keys()]}],"tree":${JSON.stringify(tree)}}`);
  const base = HEAD_BYTES + text.length;
  if (base + writer.columnBytes > MAX_PACKED_BYTES) return undefined;
  const bytes = new Uint8Array(base + writer.columnBytes);
  new DataView(bytes.buffer).setUint32(0, text.length);
  bytes.set(text, HEAD_BYTES);
  for (const { start, column } of writer.columns) bytes.set(column, base + start);
  return { layout: STATE_LAYOUT, ...pack(bytes) };
}

/** Gives the stored state if it has the layout of `example`, and throws a `Refusal` if it is damaged. */
export function stateFrom<State extends object>(stored: StoredState, example: State): State | undefined {
  if (stored.layout !== STATE_LAYOUT) return undefined;
  const packed = packedSchema.safeParse(stored).data;
  if (!packed) throw new Refusal('this run is damaged: the state of its map is not whole');
  const bytes = unpack(packed);
  const base = HEAD_BYTES + new DataView(bytes.buffer).getUint32(0);
  const { lists, tree } = JSON.parse(strFromU8(bytes.subarray(HEAD_BYTES, base))) as { lists: unknown[]; tree: object };
  const read = (value: unknown): unknown => {
    if (value === null || typeof value !== 'object') return value ?? undefined;
    if (Array.isArray(value)) return value.map(read);
    if (!('$' in value)) return mapValues(value, read);
    const standIn = value as StandIn;
    if (standIn.$ === 'number') return Number(standIn.text);
    if (standIn.$ === 'list') return lists[standIn.index];
    return new COLUMNS[standIn.$](bytes.slice(base + standIn.start, base + standIn.end).buffer);
  };
  const state = read(tree);
  return hasLayoutOf(state, example) ? (state as State) : undefined;
}

class StateWriter {
  /** The index of each distinct list of numbers, by its JSON. Many bodies share one route or one list of companions. */
  readonly lists = new Map<string, number>();
  readonly columns: { start: number; column: Uint8Array }[] = [];
  columnBytes = 0;
  private readonly written = new Map<object, unknown>();

  readonly write = (value: unknown): unknown => {
    if (typeof value === 'number' && !fitsJson(value))
      return { $: 'number', text: Object.is(value, -0) ? '-0' : String(value) } satisfies StandIn;
    if (typeof value !== 'object' || value === null) return value ?? null;
    if (Array.isArray(value)) return value.length === 0 ? value : this.writeList(value);
    if (ArrayBuffer.isView(value)) return this.writeColumn(value);
    if (Object.getPrototypeOf(value) !== Object.prototype) throw new Error(`a state holds a ${value.constructor.name}`);
    return mapValues(value, this.write);
  };

  private writeList(list: unknown[]): unknown {
    if (this.written.has(list)) return this.written.get(list);
    if (!list.every(fitsJson)) return Array.from(list, this.write);
    const text = JSON.stringify(list);
    const standIn: StandIn = { $: 'list', index: this.lists.get(text) ?? this.lists.size };
    this.lists.set(text, standIn.index);
    this.written.set(list, standIn);
    return standIn;
  }

  private writeColumn(column: ArrayBufferView): StandIn {
    const type = COLUMN_TYPES.find((name) => column instanceof COLUMNS[name]);
    if (!type) throw new Error(`a state holds a ${column.constructor.name}`);
    const start = this.columnBytes;
    this.columns.push({ start, column: new Uint8Array(column.buffer, column.byteOffset, column.byteLength) });
    this.columnBytes += column.byteLength;
    return { $: type, start, end: this.columnBytes };
  }
}

function fitsJson(value: unknown): boolean {
  return Number.isFinite(value) && !Object.is(value, -0);
}

function mapValues(object: object, change: (value: unknown) => unknown): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

/** Compares fields and types, wherever the example has a value. */
function hasLayoutOf(value: unknown, example: unknown): boolean {
  if (value === undefined || example === undefined) return true;
  if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(example)) return false;
  if (Object.getPrototypeOf(example) !== Object.prototype) return true;
  const [fields, wanted] = [value, example] as Record<string, unknown>[];
  const keys = Object.keys(wanted);
  return (
    Object.keys(fields).length === keys.length &&
    keys.every((key) => key in fields && hasLayoutOf(fields[key], wanted[key]))
  );
}
