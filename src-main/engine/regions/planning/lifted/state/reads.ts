import type { TableLayout } from '../model/layout';
import { doubled } from './writes';

const [FEWEST_CHANNELS, MOST_CHANNELS] = [2 ** 8, 2 ** 20];

/**
 * Numbers what can be waited on: each cell, each list of an index, and each table as a whole. In a large world several
 * share a channel, which only wakes somebody needlessly.
 */
export class Channels {
  readonly mask: number;
  /** By table, the channel of the whole. Those of its lists follow, column by column, and then those of its cells. */
  private readonly starts: number[] = [];

  constructor(
    layouts: readonly TableLayout[],
    private readonly objectCount: number,
  ) {
    let total = 0;
    for (const { isFluent, columns, cells } of layouts) {
      this.starts.push(total % MOST_CHANNELS);
      if (isFluent) total += 1 + columns.length * objectCount + Math.min(cells, MOST_CHANNELS / 3);
      total = Math.floor(total);
    }
    let size = FEWEST_CHANNELS;
    while (size < total && size < MOST_CHANNELS) size *= 2;
    this.mask = size - 1;
  }

  /** Like the other two, this is still to be cut down by `mask`. */
  ofTable({ index }: TableLayout): number {
    return this.starts[index];
  }

  /** Add the list's key. */
  ofLists({ index }: TableLayout, column: number): number {
    return this.starts[index] + 1 + column * this.objectCount;
  }

  /** Add the cell. */
  ofCells(layout: TableLayout): number {
    return this.ofLists(layout, layout.columns.length);
  }
}

/** The channels that compiled code has read. Whoever wants to know opens a stretch of the list, and closes it again. */
export class ReadLog {
  count = 0;
  /** How many objects the loops of a search have gone through. */
  visits = 0;
  channels = new Int32Array(256);
  private readonly marks: Int32Array;
  private stamp = 1;

  constructor(private readonly mask: number) {
    this.marks = new Int32Array(mask + 1);
  }

  note(unmasked: number): void {
    const channel = unmasked & this.mask;
    if (this.marks[channel] === this.stamp) return;
    this.marks[channel] = this.stamp;
    if (this.count === this.channels.length) this.channels = doubled(this.channels);
    this.channels[this.count++] = channel;
  }

  /** Gives the position at which the new stretch begins. Stretches nest. */
  open(): number {
    if (++this.stamp === 2 ** 30) {
      this.marks.fill(0);
      this.stamp = 1;
    }
    return this.count;
  }

  /** Drops a stretch. */
  close(start: number): void {
    this.count = start;
    this.open();
  }
}
