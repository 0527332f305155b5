import { Calendar } from '../state/calendar';
import type { Machine } from '../state/machine';
import { doubled } from '../state/writes';
import { type Agent, ALL_NEWS, CONCERNS, STEPS } from './agent';

const NONE = -1;
/** An entry of a channel's list: the next entry, the waiter, and the waiter's epoch when it began to wait. */
const [NEXT, WAITER, EPOCH, ENTRY] = [0, 1, 2, 3];

/**
 * Who sleeps until when, and on what. A waiter is one concern of one agent. When it is woken its epoch moves on, which
 * voids its entries in all other lists without a search for them.
 */
export class Waiting {
  /** The first turn in which somebody who is woken can think. */
  now = 0;
  readonly calendar = new Calendar();
  /** By table, 1 where the steps of trips depend on it. */
  readonly bindsSteps: Uint8Array;
  /** Travellers whose steps are in doubt, and whose trips are still to be ended. */
  readonly disturbed: Agent[] = [];
  /** By object. */
  readonly agentOf: (Agent | undefined)[];
  private readonly heads: Int32Array;
  private readonly epochs: Int32Array;
  private entries: Int32Array;
  private free = NONE;
  private used = 0;
  /** By table, the columns in which an agent can stand. */
  private readonly agentColumns: number[][];

  constructor(
    private readonly machine: Machine,
    private readonly agents: readonly Agent[],
  ) {
    const { universe, vocabulary } = machine.model;
    this.heads = new Int32Array(machine.channels.mask + 1).fill(NONE);
    this.bindsSteps = new Uint8Array(machine.tables.length);
    this.epochs = new Int32Array(agents.length * CONCERNS);
    this.entries = new Int32Array(ENTRY * Math.max(4096, this.heads.length / 4));
    this.agentOf = Array.from({ length: universe.world + 1 }, () => undefined);
    for (const agent of agents) this.agentOf[agent.id] = agent;
    this.agentColumns = vocabulary.layouts.map(({ columns }) =>
      [...columns.keys()].filter((column) => columns[column].overlaps(universe.agents)),
    );
  }

  /** Has an agent looked at in a turn, unless it is to be looked at sooner. */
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

  /** Ends all the waiting of one concern. */
  cancel(agent: Agent, concern: number): void {
    this.epochs[agent.lane * CONCERNS + concern]++;
  }

  /** Adds what was read from `start` on to what a concern waits on, and closes that stretch of the reads. */
  waitOnReads(agent: Agent, concern: number, start: number): void {
    const { reads } = this.machine;
    const waiter = agent.lane * CONCERNS + concern;
    for (let at = start; at < reads.count; at++) this.add(reads.channels[at], waiter);
    reads.close(start);
  }

  /** Wakes whoever the listed writes from `from` on would concern. They are yet to be made. */
  announceWrites(from: number): void {
    const { machine } = this;
    const { writes } = machine;
    for (let at = from; at < writes.count; at++)
      if (machine.changes(at)) this.announce(writes.tables[at], writes.cells[at], writes.writers[at]);
  }

  /** Wakes those who wait on a cell and the agents that it is about, but not its `writer`. */
  announce(index: number, cell: number, writer: number): void {
    const { channels, tables } = this.machine;
    const table = tables[index];
    const { layout, indexes } = table;
    this.fire(channels.ofTable(layout), writer);
    this.fire(channels.ofCells(layout) + cell, writer);
    for (let column = 0; column < indexes.length; column++)
      if (indexes[column] !== undefined)
        this.fire(channels.ofLists(layout, column) + table.keyOf(cell, column), writer);
    for (const column of this.agentColumns[index]) {
      const agent = this.agentOf[layout.objectAt(cell, column)];
      if (agent === undefined || agent.id === writer) continue;
      this.wake(agent, agent.trip === undefined || this.bindsSteps[index] === 1 ? ALL_NEWS : ALL_NEWS & ~(1 << STEPS));
    }
  }

  /** Channel and waiter in a row, in an order that `load` restores. */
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

  /** The writer goes on waiting, since it knows what it does. */
  private fire(unmasked: number, writer: number): void {
    const { heads, entries, epochs } = this;
    const channel = unmasked & this.machine.channels.mask;
    let entry = heads[channel];
    heads[channel] = NONE;
    while (entry !== NONE) {
      const next = entries[entry + NEXT];
      const waiter = entries[entry + WAITER];
      const agent = entries[entry + EPOCH] === epochs[waiter] ? this.agents[(waiter / CONCERNS) | 0] : undefined;
      if (agent !== undefined && agent.id === writer) {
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
    heads[channel] = entry;
  }

  /** Drops the void entries of channels that never fire. */
  private sweep(): void {
    const waits = this.waits();
    if (4 * (waits.length / 2) * ENTRY > this.entries.length) this.entries = doubled(this.entries);
    this.load(waits);
  }
}
