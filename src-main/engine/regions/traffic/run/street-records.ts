import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Town } from '../town/town';

/** A step later than any other. */
export const NEVER_STEP = 2 ** 30 - 1;

/**
 * A car is 8 whole numbers: the car behind it; when it would reach the line with nobody ahead, and the soonest that it
 * can from where it was last seen; when it took its last turn, how many it has taken, that turn, and its lane.
 */
export const CAR = { BEHIND: 0, READY: 1, SOONEST: 2, ENTERED: 3, HOPS: 4, TURN: 5, ON_LANE: 6 } as const;
/**
 * A lane is 8 integers: its first and last car; how many more it takes; when its first car stands at the line, and when
 * the one before left; the junction at its end; its first turn; and twice the number of its turns that do not lead
 * back, plus 1 while the accurate model runs it.
 */
export const LANE = { HEAD: 0, TAIL: 1, SPACE: 2, ARRIVAL: 3, LEFT: 4, END: 5, FIRST_TURN: 6, FLAGS: 7 } as const;
/**
 * A junction is 4 integers: when the last car to enter is clear of it, that car, its first lane, and 1 while it is
 * accurate.
 */
export const JUNCTION = { FREE: 0, CROSSER: 1, FIRST_LANE: 2, ACCURATE: 3 } as const;
/** A turn is 3 integers: its lane, the steps to cross the junction, and the steps to the next line. */
export const TURNING = { TARGET: 0, CROSSING: 1, JOURNEY: 2 } as const;

// The compiler folds a module's own constants into its loops, but not imported ones.
const { BEHIND } = CAR;
const { HEAD, TAIL, SPACE, ARRIVAL, LEFT, END, FIRST_TURN, FLAGS } = LANE;
const { FIRST_LANE } = JUNCTION;
const { TARGET, CROSSING, JOURNEY } = TURNING;
const NEVER = NEVER_STEP;

/** The records of turns never change, so the runs of a town share them. */
const sharedTurns = new WeakMap<Town, Int32Array>();

/** The state of the streets, packed so that an event touches few lines of the processor's cache. */
export class StreetRecords {
  protected readonly cars: Int32Array;
  protected readonly lanes: Int32Array;
  protected readonly junctions: Int32Array;
  protected readonly turns: Int32Array;
  /** After `findFirst`, the arrival that comes next. */
  protected secondArrival = 0;
  /** Takes what `fetch` reads, or the compiler would drop the reading. */
  protected fetched = 0;

  /** Makes empty streets, or a copy of a `saved` state. */
  constructor(town: Town, saved?: SnapshotOf<StreetRecords>) {
    this.cars = saved?.cars.slice() ?? new Int32Array(8 * town.settings.cars);
    this.lanes = saved?.lanes.slice() ?? emptyLanes(town);
    this.junctions = saved?.junctions.slice() ?? emptyJunctions(town);
    this.turns = sharedTurns.get(town) ?? turnsOf(town);
    sharedTurns.set(town, this.turns);
  }

  snapshot() {
    const { cars, lanes, junctions } = this;
    return { cars, lanes, junctions };
  }

  /** The lane whose car is first in a junction's queue. It uses masks, as branches would mostly be mispredicted. */
  protected findFirst(junction: number): number {
    const { lanes, junctions } = this;
    let chosen = junctions[4 * junction + FIRST_LANE];
    let first = NEVER;
    let second = NEVER;
    for (let lane = chosen, end = junctions[4 * junction + 4 + FIRST_LANE]; lane < end; lane++) {
      const lead = (lanes[8 * lane + ARRIVAL] - first) | 0;
      const isEarlier = lead >> 31;
      const lag = (first + (lead & ~isEarlier) - second) | 0;
      second = (second + (lag & (lag >> 31))) | 0;
      first = (first + (lead & isEarlier)) | 0;
      chosen ^= (chosen ^ lane) & isEarlier;
    }
    this.secondArrival = second;
    return chosen;
  }

  /**
   * Reads what the events of some junctions will need. In a large city an event mostly waits for memory, one record
   * after another; in these short loops the processor fetches the records of many events at once.
   */
  protected fetch(due: Int32Array, count: number, scratch: Int32Array): void {
    const { cars, lanes, junctions, turns } = this;
    let sum = 0;
    for (let at = 0; at < count; at++) scratch[at] = junctions[4 * due[at] + FIRST_LANE];
    for (let at = 0; at < count; at++) {
      const last = junctions[4 * due[at] + 4 + FIRST_LANE] - 1;
      sum ^= lanes[8 * scratch[at]] ^ lanes[4 * (scratch[at] + last) + 4] ^ lanes[8 * last + FLAGS];
    }
    for (let at = 0; at < count; at++) scratch[at] = this.findFirst(due[at]);
    for (let at = 0; at < count; at++) {
      const lane = 8 * scratch[at];
      sum ^= cars[8 * Math.max(lanes[lane + HEAD], 0) + BEHIND] ^ turns[3 * lanes[lane + FIRST_TURN] + TARGET];
    }
    for (let at = 0; at < count; at++) {
      const lane = 8 * scratch[at];
      const turn = 3 * lanes[lane + FIRST_TURN];
      sum ^= cars[8 * Math.max(cars[8 * Math.max(lanes[lane + HEAD], 0) + BEHIND], 0)];
      sum ^= lanes[8 * turns[turn] + SPACE] ^ lanes[8 * turns[turn + 3] + SPACE] ^ lanes[8 * turns[turn + 6] + SPACE];
    }
    this.fetched = sum & 1;
  }
}

function emptyLanes({ lanes, room }: Town): Int32Array {
  const records = new Int32Array(8 * lanes.count + 8);
  for (let lane = 0; lane < lanes.count; lane++) {
    records[8 * lane + HEAD] = records[8 * lane + TAIL] = -1;
    records[8 * lane + SPACE] = room[lane];
    records[8 * lane + ARRIVAL] = NEVER;
    records[8 * lane + LEFT] = -(2 ** 20);
    records[8 * lane + END] = lanes.endOf(lane);
    records[8 * lane + 8 + FIRST_TURN] = lanes.turns.starts[lane + 1];
  }
  records[8 * lanes.count + ARRIVAL] = NEVER;
  for (const [turn, lane] of lanes.sources.entries()) if (!lanes.turnsBack(turn)) records[8 * lane + FLAGS] += 2;
  return records;
}

function emptyJunctions({ lanes }: Town): Int32Array {
  return new Int32Array(4 * lanes.firstAt.length).map((_, at) => (at % 4 === FIRST_LANE ? lanes.firstAt[at >> 2] : 0));
}

/** Packs the turns, with spare records at the end that `fetch` may read. */
function turnsOf({ lanes, travelTimes }: Town): Int32Array {
  const records = new Int32Array(3 * (lanes.sources.length + 3));
  for (const [turn, lane] of lanes.turns.items.entries()) {
    records[3 * turn + TARGET] = lane;
    records[3 * turn + CROSSING] = travelTimes.crossings[turn];
    records[3 * turn + JOURNEY] = travelTimes.crossings[turn] + travelTimes.drives[lane];
  }
  return records;
}
