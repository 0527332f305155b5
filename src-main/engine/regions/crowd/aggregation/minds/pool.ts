import { log, square } from '../../../../base/maths';
import type { Random } from '../../../../base/random';
import type { OperatorName } from '../../model/aggregation-schema';

/** What an aggregate remembers of its members: each one's own part, only their spread, or nothing. */
export type Recall = 'individuals' | 'spread' | 'nothing';

/** One attribute of an aggregate, as plain data. */
export interface Pool {
  operator: OperatorName;
  value: number;
  /** For each member, its share of a sum, or its difference from any other kind of value. */
  memory: number[] | undefined;
  /** The mean and the standard deviation of the memory, once that is gone. */
  spread: [mean: number, deviation: number] | undefined;
}

function sumOf(values: readonly number[]): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

export function combine(operator: OperatorName, values: readonly number[]): number {
  if (operator === 'sum') return sumOf(values);
  if (operator === 'mean') return sumOf(values) / values.length;
  if (operator !== 'median') return Math[operator](...values);
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
}

/** Applies an operator and its memory function. */
export function poolOf(operator: OperatorName, values: readonly number[]): Pool {
  const value = combine(operator, values);
  const memory = values.map((own) =>
    operator !== 'sum' ? own - value : value === 0 ? 1 / values.length : own / value,
  );
  return { operator, value, memory, spread: undefined };
}

export function forgotten(pool: Pool, recall: Recall): Pool {
  const { memory } = pool;
  if (recall === 'nothing') return { ...pool, memory: undefined, spread: undefined };
  if (recall === 'individuals' || !memory) return pool;
  const mean = combine('mean', memory);
  const squares = memory.map((each) => square(each - mean));
  return { ...pool, memory: undefined, spread: [mean, Math.sqrt(combine('mean', squares))] };
}

/** The memory, or in its place an even draw with the remembered spread. With none, a sum is cut at random. */
function recalled({ operator, memory, spread }: Pool, count: number, random: Random): number[] {
  if (memory) return memory;
  if (!spread) return Array.from({ length: count }, () => (operator === 'sum' ? -log(1 - random.next()) : 0));
  const draws = Array.from({ length: count }, () => Math.sqrt(12) * spread[1] * random.next());
  const shift = spread[0] - combine('mean', draws);
  return draws.map((draw) => draw + shift);
}

/** Reverses `poolOf`: returns a value for each member, based on the pool's present value. */
export function valuesOf(pool: Pool, count: number, random: Random): number[] {
  const memory = recalled(pool, count, random);
  if (pool.operator !== 'sum') return memory.map((difference) => pool.value + difference);
  const ratios = memory.map((ratio) => Math.max(ratio, 0));
  const whole = sumOf(ratios);
  return ratios.map((ratio) => pool.value * (whole > 0 ? ratio / whole : 1 / count));
}

/**
 * Works like `valuesOf` for whole amounts. The parts of a sum add up exactly, as what rounding leaves goes to random
 * members.
 */
export function amountsOf(pool: Pool, count: number, random: Random): number[] {
  const values = valuesOf(pool, count, random);
  if (pool.operator !== 'sum') return values.map((value) => Math.max(Math.round(value), 0));
  const amounts = values.map((value) => Math.floor(value + 1e-4));
  let surplus = pool.value - sumOf(amounts);
  for (let member = surplus > 0 ? random.below(count) : 0; surplus > 0; surplus--) amounts[member++ % count]++;
  return amounts;
}
