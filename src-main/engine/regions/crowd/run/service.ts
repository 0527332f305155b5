import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import type { Target } from '../model/model';

/** The queues and the counts of use of a run, by target. A destination is used by leaving through it. */
export class Service {
  /** For each target, the number of people who are on their way there, waiting or being served. */
  readonly bound: Int32Array;
  readonly uses: Float64Array;
  /** The seconds that those who were called had waited, and their number. */
  readonly waited: Float64Array;
  readonly called: Int32Array;
  private readonly busy: Int32Array;
  private readonly sumOfUseTimes: Float64Array;
  private queues: number[][];

  constructor(targets: number) {
    this.bound = new Int32Array(targets);
    this.uses = new Float64Array(targets);
    this.waited = new Float64Array(targets);
    this.called = new Int32Array(targets);
    this.busy = new Int32Array(targets);
    this.sumOfUseTimes = new Float64Array(targets);
    this.queues = Array.from({ length: targets }, () => []);
  }

  /** Returns a target's queue in order of arrival. */
  queueAt(target: number): readonly number[] {
    return this.queues[target];
  }

  /** Adds a person to a queue and returns a ticket. The person's place in the queue is the ticket minus `called`. */
  join(target: number, person: number): number {
    return this.called[target] + this.queues[target].push(person) - 1;
  }

  /** Takes a person out of a queue, and renews the `tickets` of the others. */
  leave(target: number, person: number, tickets: Int32Array): void {
    this.queues[target].splice(this.queues[target].indexOf(person), 1);
    this.renumber(target, tickets);
  }

  /** Moves a person to the head of its queue. */
  putFirst(target: number, person: number, tickets: Int32Array): void {
    this.queues[target] = [person, ...this.queues[target].filter((other) => other !== person)];
    this.renumber(target, tickets);
  }

  /** Takes the first of the queue, where there is room for it. */
  call({ index, station }: Target): number | undefined {
    if (this.queues[index].length === 0 || this.busy[index] >= (station?.settings.capacity ?? 0)) return undefined;
    this.busy[index]++;
    this.called[index]++;
    return this.queues[index].shift();
  }

  vacate(target: number): void {
    this.busy[target]--;
  }

  countUse(target: number, time: number): void {
    this.uses[target]++;
    this.sumOfUseTimes[target] += time;
  }

  /** Returns each target's uses so far, integrated over time. Navarro et al. compare runs by this sum. */
  useSeconds(time: number): Float64Array {
    return this.uses.map((uses, target) => uses * time - this.sumOfUseTimes[target]);
  }

  snapshot() {
    return { columns: columnsOf(this), queues: this.queues };
  }

  restore({ columns, queues }: SnapshotOf<Service>): void {
    setColumns(this, columns);
    this.queues = queues.map((queue) => queue.slice());
  }

  private renumber(target: number, tickets: Int32Array): void {
    for (const [place, person] of this.queues[target].entries()) tickets[person] = this.called[target] + place;
  }
}
