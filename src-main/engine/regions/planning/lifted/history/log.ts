import { firstPast } from '../../../../base/binary-search';
import type { FormerEffect } from '../../formats/simulator';
import type { OutsideChange } from '../../site/views';
import { eachStep, type Trip } from '../agents/trip';
import type { MachineState } from '../machine/machine';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { doubled } from '../state/writes';

/** A segment is closed once it has `SEGMENT_BYTES`, and is `CHECKPOINT_SHARE` times as large as its checkpoint. */
const [SEGMENT_BYTES, CHECKPOINT_SHARE] = [2 ** 17, 8];
/** The number of acts between two marks. The marks let a turn be found among records of different lengths. */
const ACTS_PER_MARK = 64;
/** Estimated sizes in bytes, including the JavaScript engine's overhead. */
const [TRIP_BYTES, WANDERED_STEP_BYTES, CHANGE_BYTES] = [200, 24, 80];

const NOTHING_HIDDEN: readonly number[] = [];

export interface LoggedAct {
  turn: number;
  schema: LiftedSchema;
  /** The agent, and the objects of all parameters. */
  self: number;
  objects: readonly number[];
  isTold: boolean;
}

/** A rule or an outside change before a turn. Fades are not logged, since they follow from the rest. */
export interface LoggedChange {
  turn: number;
  change: OutsideChange;
  /** The rule's index in the project. */
  rule?: number;
  /** The state from which the run continued after it was opened on an edited project. Such a change is not shown. */
  state?: MachineState;
}

/**
 * A part of the log: the state just after the acts of turn `from - 1`, and all that happened until the next segment.
 */
export interface Segment {
  from: number;
  checkpoint: MachineState;
  /** The trips that were under way at the checkpoint. The checkpoint does not include their steps. */
  travelling: Trip[];
  /** The trips of earlier segments that may have steps in this one. */
  continued: Trip[];
  /** Each act is stored as its turn, then twice its schema's index (plus 1 if it was told), then its objects. */
  words: Int32Array;
  length: number;
  /** Positions of acts in `words`. */
  marks: number[];
  acts: number;
  /** The trips, ordered by the turn in which they start. */
  trips: Trip[];
  longestTrip: number;
  changes: LoggedChange[];
  /** The segment's size in bytes, not counting `words`. */
  bytes: number;
}

export function checkpointBytes({ tables, expiries }: MachineState): number {
  return tables.reduce(
    (sum, { cells, values }) => sum + 200 + cells.byteLength + (values?.byteLength ?? 0),
    8 * expiries.length,
  );
}

/** Records what happened in a run, with a few bytes for each action and an occasional checkpoint of the state. */
export class Log {
  segments: Segment[] = [];
  /** What actions did before the project was edited, in the order of the edits. */
  formerEffects: readonly FormerEffect[] = [];
  private current!: Segment;
  private fullAt = 0;

  constructor(
    private readonly model: LiftedModel,
    readonly mostBytes: number,
  ) {}

  get isSegmentFull(): boolean {
    return 4 * this.current.length + this.current.bytes >= this.fullAt;
  }

  get bytes(): number {
    return this.segments.reduce((sum, { words, bytes }) => sum + words.byteLength + bytes, 0);
  }

  beginSegment(from: number, checkpoint: MachineState, travelling: Trip[], continued = travelling): void {
    if (this.current) this.current.words = this.current.words.slice(0, this.current.length);
    const bytes = checkpointBytes(checkpoint);
    const words = new Int32Array(1024);
    this.adopt([
      ...this.segments,
      {
        from,
        checkpoint,
        travelling,
        continued,
        words,
        length: 0,
        marks: [],
        acts: 0,
        trips: [],
        longestTrip: 0,
        changes: [],
        bytes,
      },
    ]);
  }

  /** Continues with these segments. The last one must not be shared with another log. */
  adopt(segments: Segment[]): void {
    this.segments = segments;
    this.current = segments[segments.length - 1];
    const own = checkpointBytes(this.current.checkpoint);
    this.fullAt = own + Math.max(own, Math.min(this.mostBytes / 8, Math.max(SEGMENT_BYTES, CHECKPOINT_SHARE * own)));
  }

  addAct(turn: number, schema: LiftedSchema, self: number, objects: readonly number[], isTold: boolean): void {
    const segment = this.current;
    const count = schema.parameters.length;
    let at = segment.length;
    while (at + 2 + count > segment.words.length) segment.words = doubled(segment.words);
    if (segment.acts++ % ACTS_PER_MARK === 0) segment.marks.push(at);
    const { words } = segment;
    words[at++] = turn;
    words[at++] = 2 * schema.index + (isTold ? 1 : 0);
    for (let index = 0; index < count; index++) words[at++] = index === schema.actorAt ? self : objects[index];
    segment.length = at;
  }

  addTrip(trip: Trip): void {
    const segment = this.current;
    segment.trips.push(trip);
    segment.longestTrip = Math.max(segment.longestTrip, trip.end - trip.start);
    segment.bytes += TRIP_BYTES + (trip.turns ? WANDERED_STEP_BYTES * trip.count : 0);
  }

  /** What a trip hid is needed after its end only if a checkpoint was taken while it was under way. */
  endTrip(trip: Trip): void {
    if (trip.start >= this.current.from) trip.hidden = NOTHING_HIDDEN;
  }

  addChange(logged: LoggedChange): void {
    this.current.changes.push(logged);
    this.current.bytes += CHANGE_BYTES + (logged.rule === undefined ? 2 * (logged.change.effect?.length ?? 0) : 0);
  }

  /**
   * Copies the segments for a fork that starts before `turn`, after `changes` of the changes logged there. `trips` maps
   * each trip that may still be cut short to the fork's own copy.
   */
  copyUntil(turn: number, changes: number, trips: ReadonlyMap<Trip, Trip>): Segment[] {
    const own = (list: Trip[]): Trip[] => list.map((trip) => trips.get(trip) ?? trip);
    const segments = this.segments.slice(0, this.segmentAt(turn) + 1).map((segment) => {
      const isTouched =
        [...trips.keys()].some(({ start }) => start >= segment.from) ||
        segment.continued.some((trip) => trips.has(trip));
      return isTouched
        ? {
            ...segment,
            travelling: own(segment.travelling),
            continued: own(segment.continued),
            trips: own(segment.trips),
          }
        : { ...segment };
    });
    const last = segments[segments.length - 1];
    let [length, acts] = [0, 0];
    for (; length < last.length && last.words[length] < turn; acts++)
      length += 2 + this.model.schemas[last.words[length + 1] >> 1].parameters.length;
    const words = new Int32Array(length + 1024);
    words.set(last.words.subarray(0, length));
    segments[segments.length - 1] = {
      ...last,
      words,
      length,
      acts,
      marks: last.marks.filter((mark) => mark < length),
      trips: last.trips.filter(({ start }) => start <= turn),
      changes: last.changes.slice(0, firstPast(last.changes, (each) => each.turn >= turn) + changes),
    };
    return segments;
  }

  /**
   * Returns a log for reading only, which neither grows nor forgets with this one. It shares the trips under way, which
   * may yet lose steps that lie ahead.
   */
  soFar(): Log {
    const { current } = this;
    const log = new Log(this.model, this.mostBytes);
    const last = { ...current, marks: [...current.marks], trips: [...current.trips], changes: [...current.changes] };
    log.adopt(this.segments.with(-1, last));
    log.formerEffects = this.formerEffects;
    return log;
  }

  /** Returns the index of the segment that holds a turn's acts and the changes before it. */
  segmentAt(turn: number): number {
    return Math.max(0, firstPast(this.segments, ({ from }) => from > turn) - 1);
  }

  /**
   * Lists the acts of some turns that were not part of a trip, in order. With `object`, lists only those that name it.
   */
  openActs(
    from: number,
    to: number,
    object?: number,
    matches?: (schema: LiftedSchema, isTold: boolean) => boolean,
  ): LoggedAct[] {
    const { schemas, universe } = this.model;
    const acts: LoggedAct[] = [];
    for (const { words, length, marks } of this.segmentsOf(from, to - 1)) {
      let at = marks[Math.max(0, firstPast(marks, (mark) => words[mark] >= from) - 1)] ?? 0;
      while (at < length && words[at] < to) {
        const schema = schemas[words[at + 1] >> 1];
        const end = at + 2 + schema.parameters.length;
        let isWanted = object === undefined;
        for (let each = at + 2; !isWanted && each < end; each++) isWanted = words[each] === object;
        const isTold = (words[at + 1] & 1) === 1;
        if (isWanted && words[at] >= from && matches?.(schema, isTold) !== false) {
          const objects: number[] = [];
          for (let each = at + 2; each < end; each++) objects.push(words[each]);
          const self = schema.actorAt < 0 ? universe.world : objects[schema.actorAt];
          acts.push({ turn: words[at], schema, self, objects, isTold });
        }
        at = end;
      }
    }
    return acts;
  }

  /** Lists the trips that start before `to` and may have a step in `from` or later. */
  trips(from: number, to: number): Trip[] {
    const segments = this.segmentsOf(from, to - 1);
    const found = (segments[0]?.continued ?? []).filter(({ end }) => end > from);
    for (const { trips, longestTrip } of segments) {
      const first = firstPast(trips, ({ start }) => start + longestTrip > from);
      for (let at = first; at < trips.length && trips[at].start < to; at++)
        if (trips[at].end > from) found.push(trips[at]);
    }
    return found;
  }

  /** Works like `openActs`, but includes the steps of trips. */
  acts(from: number, to: number, object?: number): LoggedAct[] {
    const acts = this.openActs(from, to, object);
    const { length } = acts;
    for (const trip of this.trips(from, to)) {
      const self = trip.agent;
      const mayName = trip.steps[trip.first]?.objects.length > 3;
      if (object !== undefined && object !== self && !mayName) continue;
      eachStep(trip, to, ({ schema, objects: shared }, turn) => {
        const objects = shared.with(schema.actorAt, self);
        if (turn >= from && (object === undefined || objects.includes(object)))
          acts.push({ turn, schema, self, objects, isTold: false });
      });
    }
    return acts.length === length ? acts : acts.sort((first, second) => first.turn - second.turn);
  }

  /** Lists the changes before each of the turns from `first` to `last`, in order. */
  changes(first: number, last: number): LoggedChange[] {
    return this.segmentsOf(first, last).flatMap(({ changes }) =>
      changes.slice(
        firstPast(changes, ({ turn }) => turn >= first),
        firstPast(changes, ({ turn }) => turn > last),
      ),
    );
  }

  private segmentsOf(first: number, last: number): Segment[] {
    return last < first ? [] : this.segments.slice(this.segmentAt(first), this.segmentAt(last) + 1);
  }
}
