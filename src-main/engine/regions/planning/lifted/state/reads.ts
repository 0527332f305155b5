import type { TableLayout } from '../model/layout';
import { doubled } from './writes';

const [FEWEST_CHANNELS, MOST_CHANNELS] = [2 ** 8, 2 ** 20];

/**
 * Gives a *channel* number to everything that can be waited on: each cell, each list of an index, and each whole table.
 * In a large world several of them share a channel, which at worst wakes an agent needlessly.
 */
export class Channels {
  readonly mask: number;
  /** The channel that fires when a traveller comes or goes. */
  readonly ofPresence: number;
  /**
   * For each table, the channel of the whole table. The channels of its lists follow, column by column, then those of
   * its cells.
   */
  private readonly starts: number[] = [];

  constructor(
    layouts: readonly TableLayout[],
    private readonly objectCount: number,
  ) {
    let total = 0;
    for (const { isFluent, isDense, columns, cells, mostDenseCells } of layouts) {
      this.starts.push(total % MOST_CHANNELS);
      if (isFluent)
        total += 1 + columns.length * objectCount + Math.min(isDense ? cells : mostDenseCells / 3, MOST_CHANNELS / 3);
      total = Math.floor(total);
    }
    let size = FEWEST_CHANNELS;
    while (size < total && size < MOST_CHANNELS) size *= 2;
    this.mask = size - 1;
    this.ofPresence = total & this.mask;
  }

  /** Returns the channel of a whole table. As with the next two methods, the caller must still apply `mask`. */
  ofTable({ index }: TableLayout): number {
    return this.starts[index];
  }

  /** Returns the first channel of a column's lists. Add a list's key to get its channel. */
  ofLists({ index }: TableLayout, column: number): number {
    return this.starts[index] + 1 + column * this.objectCount;
  }

  /** Returns the first channel of a table's cells. Add a cell to get its channel. */
  ofCells(layout: TableLayout): number {
    return this.ofLists(layout, layout.columns.length);
  }
}

/**
 * Logs the channels that compiled code has read. A caller opens a section of the log, runs the code, and closes it
 * again.
 */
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

  /** Opens a section and returns the position at which it begins. Sections can be nested. */
  open(): number {
    if (++this.stamp === 2 ** 30) {
      this.marks.fill(0);
      this.stamp = 1;
    }
    return this.count;
  }

  /** Discards the section that begins at `start`. */
  close(start: number): void {
    this.count = start;
    this.open();
  }
}
