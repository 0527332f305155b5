import { IntegerHeap } from '../base/heap';
import type { Region } from '../regions/region';

/**
 * Finds the regions that run next, without looking at those whose steps lie further ahead. Each region is queued at a
 * time before which it will not run. That is the end of its step under way, unless it was put off.
 */
export class StepSchedule {
  private readonly indexes: Map<Region, number>;
  private readonly heap = new IntegerHeap();
  /** The time at which each region is queued, or NaN. An entry of the heap with any other time is out of date. */
  private readonly times: Float64Array;
  private readonly touched: Set<Region>;
  private readonly putOff = new Set<Region>();

  constructor(private readonly regions: readonly Region[]) {
    this.indexes = new Map(regions.map((region, index) => [region, index]));
    this.times = new Float64Array(regions.length).fill(Number.NaN);
    this.touched = new Set(regions);
  }

  /** Call this whenever a region may run earlier than before, as after a change of its level. */
  touch(region: Region): void {
    this.touched.add(region);
  }

  /**
   * Takes out the regions that run first, in their order, unless that is after `to`. `endOf` tells up to when a region
   * would run, which is not before the end of its step.
   */
  takeNext(to: number, endOf: (region: Region) => number): { end: number; due: Region[] } | undefined {
    const { heap, times, regions, touched } = this;
    for (const region of touched) this.queue(region, region.stepEnd);
    if (touched.size > 0) touched.clear();
    const due: number[] = [];
    let end = to;
    while (heap.size > 0 && heap.leastKey <= end) {
      const index = heap.pop();
      if (times[index] !== heap.key) continue;
      times[index] = Number.NaN;
      const region = regions[index];
      const own = endOf(region);
      if (own === heap.key) {
        end = own;
        due.push(index);
        touched.add(region);
      } else {
        this.putOff.add(region);
        if (own <= to) this.queue(region, own);
      }
    }
    if (due.length === 0) return undefined;
    return { end, due: due.sort((first, second) => first - second).map((index) => regions[index]) };
  }

  /** Call this before asking with another `to`, since that may let the regions that were put off run. */
  reopen(): void {
    for (const region of this.putOff) this.touch(region);
    if (this.putOff.size > 0) this.putOff.clear();
  }

  private queue(region: Region, time: number): void {
    const index = this.indexes.get(region) ?? -1;
    if (this.times[index] === time) return;
    this.times[index] = time;
    this.heap.push(time, index);
  }
}
