import type { Order } from '../regions/map/views';
import { isSameObserver, type Observer } from '../regions/observer';

/** Anything but the passing of time that changes a run. A `region` goes by its index among the world's regions. */
export type Input =
  | { kind: 'observe'; observer: Observer }
  /** A temporary pin is not part of a saved run. Without a level the region follows the observer again. */
  | { kind: 'pin'; region: number; level?: number; isTemporary?: boolean }
  | { kind: 'setImportance'; region: number; importance: number }
  | { kind: 'setBudget'; budget?: number }
  /** From now on exactly these regions take a step only when it is accepted. */
  | { kind: 'hold'; regions: number[] }
  | { kind: 'accept'; region: number }
  | { kind: 'send'; traveller: string; region: number }
  /** Asking is an input, since the answer may need alibis, which then bind the run. */
  | { kind: 'askBelongings'; traveller: string }
  /** These two are about a map within a planning world, which goes by its name. */
  | { kind: 'order'; map?: string; order: Order }
  | { kind: 'follow'; map?: string; body: number }
  /** One of the region's own `commands`. */
  | { kind: 'command'; region: number; name: string; args: unknown };

export interface LoggedInput {
  /** The world time at which it was given. */
  time: number;
  input: Input;
  /** What came of it, where that is a sentence. */
  outcome?: string;
}

/**
 * The inputs of a run, oldest first. With the project and the seed they are all that the run depends on, so a world
 * that is given a log plays it again as its clock moves. A new input replaces those that still lie ahead.
 */
export class InputLog {
  private all: LoggedInput[];
  private applied = 0;
  private furthest: number;
  private size = 0;
  /** The latest entry with an observer that was added here, and that no copy of this log has. */
  private lastObserved: { entry: LoggedInput; observer: Observer } | undefined;

  constructor(
    /** Beyond so many entries and readings the older half is dropped. */
    private readonly limit: number,
    { entries = [], end = 0 }: { entries?: readonly LoggedInput[]; end?: number } = {},
  ) {
    this.all = [...entries];
    this.furthest = end;
  }

  /** Those that have been applied, and then those that lie ahead. */
  get entries(): readonly LoggedInput[] {
    return this.all;
  }

  /** The latest world time that the run has reached with these inputs. */
  get end(): number {
    return this.furthest;
  }

  /** The first entry that has not been applied. */
  get next(): LoggedInput | undefined {
    return this.all.at(this.applied);
  }

  /** Notes that `next` has been applied. */
  passNext(outcome: string | undefined): void {
    this.all[this.applied] = { ...this.all[this.applied], outcome };
    this.applied++;
    this.lastObserved = undefined;
  }

  /** Notes that all entries up to a time have been applied. */
  passUntil(time: number): void {
    while (this.next && this.next.time <= time) this.applied++;
  }

  reach(time: number): void {
    this.furthest = Math.max(this.furthest, time);
  }

  /**
   * Adds an input that has just been applied. An observer who has not moved needs no entry. Nor does one who was
   * logged at or after `unheededSince` and has moved again, since nothing has run under it.
   */
  add(entry: LoggedInput, unheededSince = Number.POSITIVE_INFINITY): void {
    const { all, lastObserved } = this;
    const { input, time } = entry;
    all.length = this.applied;
    this.furthest = time;
    if (input.kind === 'observe') {
      if (lastObserved && isSameObserver(lastObserved.observer, input.observer)) return;
      if (lastObserved && lastObserved.entry === all.at(-1) && lastObserved.entry.time >= unheededSince) all.pop();
      this.lastObserved = { entry, observer: input.observer };
    }
    this.size += sizeOf(entry);
    if (this.size > this.limit) {
      all.splice(0, Math.ceil(all.length / 2));
      this.size = all.reduce((sum, each) => sum + sizeOf(each), sizeOf(entry));
    }
    this.applied = all.push(entry);
  }

  /** A copy that stands where this log does. It has the entries of `longer`, which must begin as this one's do. */
  fork(longer: InputLog = this): InputLog {
    const copy = new InputLog(this.limit, longer);
    copy.applied = this.applied;
    this.lastObserved = undefined;
    return copy;
  }
}

/** So many names of a focus take about the memory of one reading. */
const NAMES_PER_READING = 8;

/** An observer counts once more for each of its readings. */
function sizeOf({ input }: LoggedInput): number {
  const readings = input.kind === 'observe' && typeof input.observer === 'object' ? input.observer.readings : undefined;
  return readings?.reduce((sum, { focus = [] }) => sum + 1 + focus.length / NAMES_PER_READING, 1) ?? 1;
}
