import type { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import type { CrowdGroup, CrowdModel, Station } from '../model/model';
import { endsOf, type Range } from '../model/schema';
import { NOBODY } from '../motion/bodies';

/** The person has not entered yet, or has left. */
export const ABSENT = 0;
export const WALKING = 1;
export const QUEUING = 2;
export const SERVED = 3;
/** Its service time is over, but its body has not been at the station yet. */
export const STEPPING_UP = 4;
/** A guest who stays at its target. It keeps its body until its host removes it. */
export const STANDING = 5;

/** A need presses from this level on. It is 1, less a margin for rounding. */
const PRESSING = 1 - 1e-6;

/**
 * The minds of a run, as arrays indexed by person. In a group that repeats, a newcomer takes over the index of one who
 * left.
 */
export class People {
  /**
   * An id is never used twice in a run. The nth member of a group to enter has the same id and traits in every run of a
   * seed.
   */
  readonly id: Uint32Array;
  readonly group: Uint8Array;
  readonly activity: Uint8Array;
  /** An index into the bodies, or NOBODY. */
  readonly body: Int32Array;
  readonly speed: Float32Array;
  /** Indices into the model's targets: where it is going now, and where in the end. */
  readonly target: Int32Array;
  readonly destination: Int32Array;
  /** The cell from which it plans: the middle of its origin, or its last station. */
  readonly base: Int32Array;
  /** The set is given as bits. */
  readonly facts: Int32Array;
  /** The needs that pressed when it last planned, as bits. */
  readonly considered: Uint8Array;
  /** The stations of its plan, and how many of them it has visited. */
  plans: (readonly Station[] | undefined)[];
  readonly visited: Uint16Array;
  /** Its number in a queue. */
  readonly ticket: Int32Array;
  readonly enteredAt: Float64Array;
  /** When it joined its queue. */
  readonly queuedAt: Float64Array;
  /** The amounts, indexed by person and then by resource. */
  readonly resources: Float64Array;
  /**
   * Indexed by person and then by need: how much the need rises in a second, and the level that it would have had at
   * time 0.
   */
  private readonly needRates: Float64Array;
  private readonly needBases: Float64Array;
  private readonly needCount: number;
  private readonly resourceCount: number;

  constructor(private readonly model: CrowdModel) {
    const { population, settings, groups } = model;
    this.needCount = settings.needs.length;
    this.resourceCount = settings.resources.length;
    this.id = new Uint32Array(population);
    this.group = new Uint8Array(population);
    this.activity = new Uint8Array(population);
    this.body = new Int32Array(population).fill(NOBODY);
    this.speed = new Float32Array(population);
    this.target = new Int32Array(population);
    this.destination = new Int32Array(population);
    this.base = new Int32Array(population);
    this.facts = new Int32Array(population);
    this.considered = new Uint8Array(population);
    this.plans = new Array(population).fill(undefined);
    this.visited = new Uint16Array(population);
    this.ticket = new Int32Array(population);
    this.enteredAt = new Float64Array(population).fill(Infinity);
    this.queuedAt = new Float64Array(population);
    this.resources = new Float64Array(population * this.resourceCount);
    this.needRates = new Float64Array(population * this.needCount);
    this.needBases = new Float64Array(population * this.needCount);
    for (const { index, firstPerson, settings } of groups)
      this.group.fill(index, firstPerson, firstPerson + settings.agents);
  }

  /** Draws the traits in which a newcomer differs from the rest of its group. */
  drawTraits(person: number, group: CrowdGroup, random: Random, time: number): void {
    const draw = (range: Range): number => {
      const [low, high] = endsOf(range);
      return low + (high - low) * random.next();
    };
    this.speed[person] = draw(group.settings.speed);
    this.facts[person] = group.chances.reduce(
      (facts, [bit, share]) => (random.next() < share ? facts | bit : facts),
      group.start,
    );
    for (const [resource, [low, high]] of group.has.entries()) {
      this.setResource(person, resource, low + random.below(high - low + 1));
    }
    for (const [need, { start, seconds }] of this.model.settings.needs.entries()) {
      const isFelt = (group.needs & (1 << need)) !== 0;
      this.needRates[person * this.needCount + need] = isFelt ? 1 / draw(seconds) : 0;
      this.setNeed(person, need, isFelt ? draw(start) : 0, time);
    }
  }

  resourceOf(person: number, resource: number): number {
    return this.resources[person * this.resourceCount + resource];
  }

  setResource(person: number, resource: number, amount: number): void {
    this.resources[person * this.resourceCount + resource] = amount;
  }

  /** Returns the level of a need. It starts at 0 and keeps rising past 1. */
  needOf(person: number, need: number, time: number): number {
    const at = person * this.needCount + need;
    return this.needBases[at] + this.needRates[at] * time;
  }

  /** Sets the level of a need. A caller outside the crowd must then call `Crowd.watchNeeds`. */
  setNeed(person: number, need: number, level: number, time: number): void {
    const at = person * this.needCount + need;
    this.needBases[at] = level - this.needRates[at] * time;
  }

  /** The set is given as bits. */
  pressingNeeds(person: number, time: number): number {
    let bits = 0;
    for (let need = 0; need < this.needCount; need++) {
      if (this.needRates[person * this.needCount + need] > 0 && this.needOf(person, need, time) >= PRESSING)
        bits |= 1 << need;
    }
    return bits;
  }

  /**
   * Returns when a need that the person has not yet considered starts to press. This may be in the past, or Infinity.
   */
  nextNeedTime(person: number): number {
    let earliest = Infinity;
    for (let need = 0, at = person * this.needCount; need < this.needCount; need++, at++) {
      if (this.needRates[at] === 0 || this.considered[person] & (1 << need)) continue;
      earliest = Math.min(earliest, (1 - this.needBases[at]) / this.needRates[at]);
    }
    return earliest;
  }

  snapshot() {
    return { columns: columnsOf(this), plans: this.plans.map((plan) => plan?.map(({ index }) => index)) };
  }

  restore({ columns, plans }: SnapshotOf<People>, stations: readonly Station[]): void {
    setColumns(this, columns);
    this.plans = plans.map((plan) => plan?.map((index) => stations[index]));
  }
}
