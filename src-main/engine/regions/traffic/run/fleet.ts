import { atan2 } from '../../../base/maths';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { SLACK as DRIVING_SLACK, STEP as DRIVING_STEP, type Driving } from '../town/driving';

// Constants of this module are folded into the inner loop; imported ones are not.
const STEP = DRIVING_STEP;
const SLACK = DRIVING_SLACK;
const WHEEL_RADIUS = 0.32;
/** A body within this many radians of its front wheel turns no more. It would go on into denormal numbers, which are slow. */
const STRAIGHT = 1e-6;

// A slot is 14 numbers: the position of the front along its course, the speed, and where it would stop; the speed
// limit, the stop line, and the position at which the car is reported; what to add to its leader's reach; the unit
// vectors of the front wheel and of the body; how far the front wheel and the rear axle have rolled, and the angle
// through which the body has turned. Slot 0 is a leader far ahead.
const POSITION = 0;
const SPEED = 1;
const REACH = 2;
const LIMIT = 3;
const LINE = 4;
const MARK = 5;
const OFFSET = 6;
const STEER_X = 7;
const STEER_Y = 8;
const BODY_X = 9;
const BODY_Y = 10;
const FRONT = 11;
const REAR = 12;
const TURNED = 13;
const SIZE = 14;

/** A car as the accurate model has it. Angles are in radians. */
export interface Tricycle {
  speed: number;
  bodyX: number;
  bodyY: number;
  steering: number;
  /** The angles of the front, the left and the right wheel. */
  wheels: number[];
}

type Chassis = Record<'steerX' | 'steerY' | 'bodyX' | 'bodyY' | 'front' | 'rear' | 'turned', number>;

export function tricycleFrom(chassis: Chassis, speed: number, width: number): Tricycle {
  const { steerX, steerY, bodyX, bodyY, front, rear, turned } = chassis;
  const steering = atan2(bodyX * steerY - bodyY * steerX, bodyX * steerX + bodyY * steerY);
  const lead = (turned * width) / 2;
  const wheels = [front, rear + lead, rear - lead].map((rolled) => rolled / WHEEL_RADIUS);
  return { speed, bodyX, bodyY, steering, wheels };
}

/** The cars of the accurate model: tricycles whose front wheel follows a course and pulls the rear axle after it. */
export class Fleet {
  count = 0;
  /** After `step`, the cars that have passed their mark. */
  reported: Int32Array;
  private state: Float64Array;
  /** For each slot, its car and where the numbers of its leader start. The slots up to `count` are in use. */
  private cars: Int32Array;
  private leaders: Int32Array;
  /** The slot of each car, or 0 for a car that the proxy has. */
  private readonly slots: Int32Array;

  constructor(
    private readonly driving: Driving,
    carCount: number,
    saved?: SnapshotOf<Fleet>,
  ) {
    this.count = saved?.count ?? 0;
    this.slots = saved?.slots.slice() ?? new Int32Array(carCount);
    this.state = saved?.state.slice() ?? new Float64Array(64 * SIZE);
    this.cars = saved?.cars.slice() ?? new Int32Array(64);
    this.leaders = saved?.leaders.slice() ?? new Int32Array(64);
    this.reported = new Int32Array(this.cars.length);
    this.state[REACH] = 1e15;
  }

  snapshot() {
    const { count, slots, state, cars, leaders } = this;
    return { count, slots, state, cars, leaders };
  }

  /**
   * Sets each car's acceleration and integrates its motion for one step. Returns how many cars it has put in
   * `reported`.
   */
  step(): number {
    const { state, leaders, driving, count } = this;
    const stopping = +driving.stopping;
    const headway = +driving.headway;
    const gain = driving.acceleration * STEP;
    const perWheelbase = 1 / driving.wheelbase;
    let reported = 0;
    for (let slot = 1, at = SIZE; slot <= count; slot++, at += SIZE) {
      const position = state[at + POSITION];
      const speed = state[at + SPEED];
      const toLine = state[at + LINE] - position;
      const toLeader = state[leaders[slot] + REACH] + state[at + OFFSET] - position;
      if (speed === 0 && (toLeader < SLACK || toLine <= 0)) continue;
      const limit = state[at + LIMIT];
      let next = speed + gain;
      if (next > limit) next = limit;
      const needed = next * (next * stopping + STEP);
      if (needed > toLine || needed + next * headway + SLACK > toLeader) {
        next = driving.nextSpeed(speed, limit, toLine, toLeader, STEP);
      }
      const moved = (speed + next) * (0.5 * STEP);
      state[at + POSITION] = position + moved;
      state[at + SPEED] = next;
      state[at + REACH] = position + moved + next * next * stopping;
      if (position + moved >= state[at + MARK]) this.reported[reported++] = this.cars[slot];

      const bodyX = state[at + BODY_X];
      const bodyY = state[at + BODY_Y];
      const steerX = state[at + STEER_X];
      const steerY = state[at + STEER_Y];
      const askew = bodyX * steerY - bodyY * steerX;
      state[at + FRONT] += moved;
      state[at + REAR] += (bodyX * steerX + bodyY * steerY) * moved;
      if (Math.abs(askew) < STRAIGHT) continue;
      const turned = askew * moved * perWheelbase;
      const kept = 1 - 0.5 * turned * turned;
      state[at + BODY_X] = bodyX * kept - bodyY * turned;
      state[at + BODY_Y] = bodyY * kept + bodyX * turned;
      state[at + TURNED] += turned;
    }
    return reported;
  }

  has(car: number): boolean {
    return this.slots[car] > 0;
  }

  /** Returns the car in a slot. Slots go from 1 to `count`. */
  carIn(slot: number): number {
    return this.cars[slot];
  }

  /**
   * Adds a car, which then still needs `move`, `steer` and `follow`. Nobody knows how its wheels stand, so any angle
   * will do.
   */
  add(car: number, bodyX: number, bodyY: number, wheelAngle: number): void {
    if (++this.count === this.cars.length) this.grow();
    const at = SIZE * this.count;
    this.slots[car] = this.count;
    this.cars[this.count] = car;
    this.leaders[this.count] = 0;
    this.state[at + BODY_X] = bodyX;
    this.state[at + BODY_Y] = bodyY;
    this.state.fill(wheelAngle, at + FRONT, at + SIZE);
  }

  /**
   * Removes a car. Returns the car that takes over its slot, whose follower must be linked again, or else the car
   * itself.
   */
  remove(car: number): number {
    const slot = this.slots[car];
    const last = this.count--;
    const heir = this.cars[last];
    this.state.copyWithin(SIZE * slot, SIZE * last, SIZE * last + SIZE);
    this.cars[slot] = heir;
    this.leaders[slot] = this.leaders[last];
    this.slots[heir] = slot;
    this.slots[car] = 0;
    return heir;
  }

  move(car: number, position: number, speed: number): void {
    const at = SIZE * this.slots[car];
    this.state[at + POSITION] = position;
    this.state[at + SPEED] = speed;
    this.state[at + REACH] = this.driving.reach(position, speed);
  }

  steer(car: number, alongX: number, alongY: number, limit: number, line: number, mark: number): void {
    const { state } = this;
    const at = SIZE * this.slots[car];
    state[at + STEER_X] = alongX;
    state[at + STEER_Y] = alongY;
    state[at + LIMIT] = limit;
    state[at + LINE] = line;
    state[at + MARK] = mark;
  }

  /**
   * Makes a car follow a leader, or nobody if `leader` is negative. `shift` converts the leader's position to the car's
   * lane.
   */
  follow(car: number, leader: number, shift: number): void {
    const slot = this.slots[car];
    this.leaders[slot] = leader < 0 ? 0 : SIZE * this.slots[leader];
    this.state[SIZE * slot + OFFSET] = shift - this.driving.spacing;
  }

  positionOf(car: number): number {
    return this.state[SIZE * this.slots[car] + POSITION];
  }

  speedOf(car: number): number {
    return this.state[SIZE * this.slots[car] + SPEED];
  }

  tricycleOf(car: number): Tricycle {
    const { state } = this;
    const at = SIZE * this.slots[car];
    const [steerX, steerY, bodyX, bodyY, front, rear, turned] = state.subarray(at + STEER_X, at + SIZE);
    const chassis = { steerX, steerY, bodyX, bodyY, front, rear, turned };
    return tricycleFrom(chassis, state[at + SPEED], this.driving.width);
  }

  private grow(): void {
    const { state, cars, leaders, reported } = this;
    this.state = new Float64Array(2 * state.length);
    this.state.set(state);
    [this.cars, this.leaders, this.reported] = [cars, leaders, reported].map((old) => {
      const grown = new Int32Array(2 * old.length);
      grown.set(old);
      return grown;
    });
  }
}
