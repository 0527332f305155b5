import type { SnapshotOf } from '../../../base/snapshot-of';
import { moment } from '../settings/mixture';
import { UnitGrid } from '../terrain/grid';
import { ROUGH_CALIBRATION, TICK_SECONDS, type UnitsSetup } from './setup';

/** The side of the patches in which meetings are counted, in radii. */
const PATCH = 12;
/** Meetings are counted over the time in which the fastest unit walks so many radii. */
const SPAN = 12;
/** So many meetings in one patch and span make a jam: in a narrow place, and in the open. */
const NARROW_MEETINGS = 3;
const OPEN_MEETINGS = 12;
/** A place is narrow if the terrain ends within so many radii on two opposite sides, or so many units stand there. */
const NARROW = 8;
const NARROWING_UNITS = 4;
const AXES = [
  [1, 0],
  [Math.SQRT1_2, Math.SQRT1_2],
  [0, 1],
  [-Math.SQRT1_2, Math.SQRT1_2],
];
/** The accurate model takes over so many spans before the meeting that makes a jam. */
const LEAD = 1.5;
/** The share of its walking time that a unit may lose on average, for that loss to count as small. */
const SMALL_LOSS = 0.1;
/** The count of a patch and span whose jam has been announced. */
const REPORTED = 255;

/** A place that the accurate model is to run from one tick until another. */
export interface Jam {
  x: number;
  y: number;
  from: number;
  until: number;
}

/** Counts the meetings that the proxy foresees, by place and time, and tells where they will be too many for it. */
export class JamForecast {
  /** The jams that have not begun yet. */
  coming: Jam[] = [];
  readonly patches: UnitGrid;
  readonly spanSeconds: number;
  /** Where calibration has shown that units lose little time, its delays stand for the jams on open ground too. */
  readonly runsOpenJams: boolean;
  /** A hash table in which a new key drives out an old one. An entry has 24 bits of its key, and 8 of its count. */
  private readonly counts: Int32Array;

  constructor(
    private readonly setup: UnitsSetup,
    units: number,
    topSpeed: number,
    private readonly parkedNear: (x: number, y: number, reach: number) => number,
  ) {
    const { size, radius } = setup.settings;
    this.patches = new UnitGrid(size, PATCH * radius);
    this.spanSeconds = (SPAN * radius) / (topSpeed || 1);
    const { calibration } = setup;
    const lostShare = (calibration.delaysPerKilometre * moment(calibration.mixture, 1) * topSpeed) / 1000;
    this.runsOpenJams = calibration === ROUGH_CALIBRATION || lostShare > SMALL_LOSS;
    this.counts = new Int32Array(1 << (32 - Math.clz32(2 * units + 1024)));
  }

  addMeeting(x: number, y: number, time: number): void {
    const { counts, spanSeconds } = this;
    const key = Math.imul(this.patches.cellAt(x, y) + Math.imul((time / spanSeconds) | 0, 0x40001), 0x9e3779b1);
    const at = key >>> (Math.clz32(counts.length) + 1);
    const count = (counts[at] ^ (key << 8)) >>> 8 === 0 ? (counts[at] & 255) + 1 : 1;
    if (count > REPORTED) return;
    const isJam =
      (count >= OPEN_MEETINGS && this.runsOpenJams) || (count % NARROW_MEETINGS === 0 && this.isNarrow(x, y));
    counts[at] = (key << 8) | (isJam ? REPORTED : count);
    if (!isJam) return;
    const from = Math.floor((time - LEAD * spanSeconds) / TICK_SECONDS);
    this.coming.push({ x, y, from, until: Math.ceil((time + spanSeconds) / TICK_SECONDS) });
  }

  isNarrow(x: number, y: number): boolean {
    const { terrain } = this.setup;
    const reach = NARROW * terrain.radius;
    if (this.parkedNear(x, y, reach) >= NARROWING_UNITS) return true;
    return AXES.some(
      ([dx, dy]) =>
        !terrain.isClear(x, y, x + reach * dx, y + reach * dy) &&
        !terrain.isClear(x, y, x - reach * dx, y - reach * dy),
    );
  }

  snapshot() {
    const { coming, counts } = this;
    return { coming, counts };
  }

  restore({ coming, counts }: SnapshotOf<JamForecast>): void {
    this.coming = [...coming];
    this.counts.set(counts);
  }
}
