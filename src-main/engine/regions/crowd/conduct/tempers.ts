import { hypot } from '../../../base/maths';
import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { columnsOf, setColumns } from '../model/columns';
import { endsOf, type Range } from '../model/schema';
import type { Crowd } from '../run/crowd';
import { ABSENT, QUEUING, WALKING } from '../run/people';

/** Keeps the draws of tempers apart from those of other traits. */
const STREAM = -8;
/** From this level on, a person counts as stressed. */
export const STRESSED = 0.5;
/** At 100% stress, this share of a person's patience is left. */
const FRAYED = 0.5;

/**
 * The stress and patience of each person. Stress comes from being held up, by a queue, a crush or a door. It is told
 * from a person's progress, since those without bodies have that too, but no neighbours to touch.
 */
export class Tempers {
  readonly stress: Float32Array;
  /** In seconds, and Infinity for somebody who never loses it. */
  private readonly patience: Float32Array;
  private readonly temper: Float32Array;
  /** A draw that decides whether the person would break a station. */
  private readonly restraint: Float32Array;
  /** Where and when each was last looked at. */
  private readonly lastX: Float32Array;
  private readonly lastY: Float32Array;
  private readonly lastAt: Float64Array;

  constructor(private readonly crowd: Crowd) {
    const floats = (): Float32Array => new Float32Array(crowd.model.population);
    this.stress = floats();
    this.patience = floats();
    this.temper = floats();
    this.restraint = floats();
    this.lastX = floats();
    this.lastY = floats();
    this.lastAt = new Float64Array(crowd.model.population);
  }

  draw(person: number, x: number, y: number): void {
    const { crowd } = this;
    const { motives } = crowd.groupOf(person).settings;
    const random = new Random(crowd.seed, STREAM, crowd.people.id[person]);
    const within = (range: Range | undefined): number => {
      if (range === undefined) return Infinity;
      const [low, high] = endsOf(range);
      return low + (high - low) * random.next();
    };
    this.restraint[person] = random.next();
    this.patience[person] = within(motives?.patience);
    this.temper[person] = within(motives?.temper);
    this.stress[person] = 0;
    this.mark(person, x, y);
  }

  /** Changes a person's stress by how it has fared since the last call. */
  feel(person: number, calming: number): void {
    if (this.temper[person] === Infinity) return;
    const { people, time } = this.crowd;
    const seconds = time - this.lastAt[person];
    if (seconds <= 0) return;
    const [x, y] = this.crowd.positionOf(person);
    const activity = people.activity[person];
    const pace = activity === WALKING ? this.progressOf(person, x, y) / (seconds * people.speed[person]) : 1;
    const held = activity === QUEUING ? 1 : 1 - pace;
    const change = seconds * (held / this.temper[person] - (1 - held) / calming);
    this.stress[person] = Math.max(this.stress[person] + change, 0);
    this.mark(person, x, y);
  }

  /** The seconds for which a person would now stand in one queue. */
  patienceOf(person: number): number {
    return this.patience[person] * (1 - (1 - FRAYED) * Math.min(this.stress[person], 1));
  }

  lashesOut(person: number, vandalism: number): boolean {
    return this.restraint[person] < vandalism * Math.min(this.stress[person], 1);
  }

  countStressed(): number {
    const { activity } = this.crowd.people;
    let count = 0;
    for (let person = 0; person < activity.length; person++) {
      if (this.stress[person] >= STRESSED && activity[person] !== ABSENT) count++;
    }
    return count;
  }

  snapshot() {
    return { columns: columnsOf(this) };
  }

  restore({ columns }: SnapshotOf<Tempers>): void {
    setColumns(this, columns);
  }

  /** The metres that a walker has gained since it was last looked at. Being jostled to and fro gains nothing. */
  private progressOf(person: number, x: number, y: number): number {
    const [fromX, fromY] = [this.lastX[person], this.lastY[person]];
    const { environment, navigation } = this.crowd;
    const hasWay = (atX: number, atY: number): boolean => !!navigation.guideOf(person, environment.cellAt(atX, atY));
    // Across a closing door, the two distances are measured on different maps.
    if (hasWay(fromX, fromY) !== hasWay(x, y)) return hypot(x - fromX, y - fromY);
    const gained = this.metresLeft(person, fromX, fromY) - this.metresLeft(person, x, y);
    return Number.isFinite(gained) ? gained : hypot(x - fromX, y - fromY);
  }

  /** The metres from a point to a person's target, were all doors open if they shut it off. Infinity without a way. */
  private metresLeft(person: number, x: number, y: number): number {
    const { environment, navigation, conduct } = this.crowd;
    const cell = environment.cellAt(x, y);
    const guide = navigation.guideOf(person, cell) ?? conduct?.doors.openGuideOf(person, cell);
    if (!guide) return Infinity;
    const aim = guide.aimFrom(cell);
    return guide.field.lengths[aim] * environment.cellSize + hypot(environment.xOf(aim) - x, environment.yOf(aim) - y);
  }

  private mark(person: number, x: number, y: number): void {
    this.lastX[person] = x;
    this.lastY[person] = y;
    this.lastAt[person] = this.crowd.time;
  }
}
