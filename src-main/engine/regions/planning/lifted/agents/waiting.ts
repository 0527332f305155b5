import type { Machine } from '../machine/machine';
import { crosses, thresholdsOf } from '../model/thresholds';
import { Calendar } from '../state/calendar';
import { doubled } from '../state/writes';
import { type Agent, ALL_NEWS, CONCERNS, FAILURES, PLAN, STEPS } from './agent';

const NONE = -1;
/**
 * The concerns that a number's change affects even if it crosses no threshold, since a plan may spend it step by step.
 */
const PLANNING = (1 << PLAN) | (1 << FAILURES);
/** An entry of a channel's list: the next entry, the waiter, and the waiter's epoch when it began to wait. */
const [NEXT, WAITER, EPOCH, ENTRY] = [0, 1, 2, 3];

/**
 * Keeps track of which agents sleep until when, and of which changes wake them. A *waiter* is one concern of one agent.
 * Waking it advances its epoch, which invalidates its entries in all other lists without searching for them.
 */
export class Waiting {
  /** The first turn in which an agent that is woken can make a decision. */
  now = 0;
  readonly calendar = new Calendar();
  /** Holds 1 for each table that the steps of trips depend on. */
  private readonly bindsSteps: Uint8Array;
  private readonly thresholds: (Float64Array | undefined)[];
  /** The travellers whose steps may have become invalid, and whose trips have yet to be ended. */
  readonly disturbed: Agent[] = [];
  /** The agent of each object that is one. */
  readonly agentOf: (Agent | undefined)[];
  private readonly heads: Int32Array;
  /** Has a bit for each channel, which is clear if nobody waits on it. In a large world it is far cheaper to read than `heads`. */
  private readonly mayBeAwaited: Int32Array;
  private readonly epochs: Int32Array;
  private entries: Int32Array;
  /** For each channel, the last batch of writes that changed its number without crossing a threshold. */
  private readonly batches: Int32Array;
  private batch = 0;
  private free = NONE;
  private used = 0;
  /** For each table, the columns that can hold an agent. */
  private readonly agentColumns: number[][];

  constructor(
    private readonly machine: Machine,
    private readonly agents: readonly Agent[],
  ) {
    const { universe, vocabulary } = machine.model;
    this.heads = new Int32Array(machine.channels.mask + 1).fill(NONE);
    this.mayBeAwaited = new Int32Array(this.heads.length / 32);
    this.thresholds = thresholdsOf(machine.model);
    this.batches = new Int32Array(this.heads.length);
    this.bindsSteps = new Uint8Array(machine.tables.length);
    this.epochs = new Int32Array(agents.length * CONCERNS);
    this.entries = new Int32Array(ENTRY * Math.max(4096, this.heads.length / 4));
    this.agentOf = Array.from({ length: universe.world + 1 }, () => undefined);
    for (const agent of agents) this.agentOf[agent.id] = agent;
    this.agentColumns = vocabulary.layouts.map(({ columns }) =>
      [...columns.keys()].filter((column) => columns[column].overlaps(universe.agents)),
    );
  }

  /** Schedules an agent to be examined in a turn, unless it is already scheduled for an earlier one. */
  schedule(agent: Agent, turn: number): void {
    if (turn >= agent.wakeAt) return;
    agent.wakeAt = turn;
    this.calendar.add(turn, agent.lane);
  }

  wake(agent: Agent, news: number): void {
    if (agent.trip !== undefined && (news & ~agent.news & (1 << STEPS)) !== 0) this.disturbed.push(agent);
    agent.news |= news;
    if (!agent.isControlled) this.schedule(agent, Math.max(agent.freeAt, this.now));
  }

  /** Cancels everything that one concern of an agent waits on. */
  cancel(agent: Agent, concern: number): void {
    this.epochs[agent.lane * CONCERNS + concern]++;
  }

  /**
   * Makes a concern wait on everything that was read from position `start` on, and closes that part of the read log.
   */
  waitOnReads(agent: Agent, concern: number, start: number): void {
    const { reads } = this.machine;
    const waiter = agent.lane * CONCERNS + concern;
    for (let at = start; at < reads.count; at++) this.add(reads.channels[at], waiter);
    reads.close(start);
  }

  /** Wakes everybody who is affected by the buffered writes from `from` on. Call it before the writes are applied. */
  announceWrites(from: number): void {
    const { writes, tables } = this.machine;
    this.batch = (this.batch % 2 ** 29) + 1;
    for (let at = from; at < writes.count; at++) {
      const index = writes.tables[at];
      const old = tables[index].get(writes.cells[at]);
      const value = writes.result(at, old);
      if (value === old || Number.isNaN(value)) continue;
      const thresholds = this.thresholds[index];
      const isSlight =
        thresholds !== undefined && !crosses(thresholds, old, value) && this.isSoleWrite(index, writes.cells[at]);
      this.announce(index, writes.cells[at], writes.writers[at], isSlight ? PLANNING : ALL_NEWS);
    }
  }

  /**
   * Wakes the given concerns of those who wait on a cell and of the agents that the cell is about, except its `writer`.
   */
  announce(index: number, cell: number, writer: number, concerns = ALL_NEWS): void {
    const { channels, tables } = this.machine;
    const table = tables[index];
    const { layout, indexes } = table;
    this.fire(channels.ofTable(layout), writer, concerns);
    this.fire(channels.ofCells(layout) + cell, writer, concerns);
    // A restored run may have waits on a list whose index it has not made yet.
    for (let column = layout.isNumber ? indexes.length : 0; column < indexes.length; column++)
      this.fire(channels.ofLists(layout, column) + table.keyOf(cell, column), writer, concerns);
    for (const column of this.agentColumns[index]) {
      const agent = this.agentOf[layout.objectAt(cell, column)];
      if (agent === undefined || agent.id === writer) continue;
      if (
        concerns === PLANNING &&
        agent.plan === undefined &&
        agent.setbacks.length === 0 &&
        agent.firstGoal === undefined
      )
        continue;
      this.wake(agent, agent.trip === undefined || this.bindsSteps[index] === 1 ? concerns : concerns & ~(1 << STEPS));
    }
  }

  /** Wakes those who wait on who is present. */
  announcePresence(): void {
    this.fire(this.machine.channels.ofPresence, -1, ALL_NEWS);
  }

  /** Makes every change to a table wake the travellers. */
  bindSteps(table: number): void {
    this.bindsSteps[table] = 1;
    this.thresholds[table] = undefined;
  }

  /** Returns all waits as a flat list of channel and waiter, in an order that `load` restores. */
  waits(): number[] {
    const { heads, entries, epochs } = this;
    const waits: number[] = [];
    for (let channel = 0; channel < heads.length; channel++)
      for (let entry = heads[channel]; entry !== NONE; entry = entries[entry + NEXT])
        if (entries[entry + EPOCH] === epochs[entries[entry + WAITER]]) waits.push(channel, entries[entry + WAITER]);
    return waits;
  }

  load(waits: readonly number[]): void {
    this.heads.fill(NONE);
    this.free = NONE;
    this.used = 0;
    for (let at = waits.length - 2; at >= 0; at -= 2) this.add(waits[at], waits[at + 1]);
  }

  /**
   * Two small changes to a number may together cross a threshold, so the second one in a batch counts as a crossing.
   */
  private isSoleWrite(table: number, cell: number): boolean {
    const { channels, tables } = this.machine;
    const channel = (channels.ofCells(tables[table].layout) + cell) & channels.mask;
    const isFirst = this.batches[channel] !== this.batch;
    this.batches[channel] = this.batch;
    return isFirst;
  }

  /** Wakes the waiters of a channel. The writer goes on waiting, since it knows what it did. */
  private fire(unmasked: number, writer: number, concerns: number): void {
    const { heads, entries, epochs } = this;
    const channel = unmasked & this.machine.channels.mask;
    if ((this.mayBeAwaited[channel >> 5] & (1 << channel)) === 0) return;
    let entry = heads[channel];
    heads[channel] = NONE;
    while (entry !== NONE) {
      const next = entries[entry + NEXT];
      const waiter = entries[entry + WAITER];
      const agent = entries[entry + EPOCH] === epochs[waiter] ? this.agents[(waiter / CONCERNS) | 0] : undefined;
      if (agent !== undefined && (agent.id === writer || (concerns & (1 << (waiter % CONCERNS))) === 0)) {
        entries[entry + NEXT] = heads[channel];
        heads[channel] = entry;
      } else {
        if (agent !== undefined) {
          epochs[waiter]++;
          this.wake(agent, 1 << (waiter % CONCERNS));
        }
        entries[entry + NEXT] = this.free;
        this.free = entry;
      }
      entry = next;
    }
    if (heads[channel] === NONE) this.mayBeAwaited[channel >> 5] &= ~(1 << channel);
  }

  private add(channel: number, waiter: number): void {
    if (this.free === NONE && this.used === this.entries.length) this.sweep();
    const { entries, heads } = this;
    let entry = this.free;
    if (entry === NONE) {
      entry = this.used;
      this.used += ENTRY;
    } else this.free = entries[entry + NEXT];
    entries[entry + NEXT] = heads[channel];
    entries[entry + WAITER] = waiter;
    entries[entry + EPOCH] = this.epochs[waiter];
    this.mayBeAwaited[channel >> 5] |= 1 << channel;
    heads[channel] = entry;
  }

  /** Removes invalid entries, which would otherwise pile up in channels that never fire. */
  private sweep(): void {
    const waits = this.waits();
    if (4 * (waits.length / 2) * ENTRY > this.entries.length) this.entries = doubled(this.entries);
    this.load(waits);
  }
}
