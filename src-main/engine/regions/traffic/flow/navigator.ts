import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { type Journey, wayOf } from '../demand/trip';
import type { Lane, Turn } from '../network/network';
import type { Way } from '../network/router';
import { Steering, WAIT } from '../steering/steering';
import { STEPS_PER_SECOND } from '../town/driving';
import { BEAT, CAUSE, type Car } from './car';
import type { FlowTown } from './flow-town';

/** A car that stays in the city forgets its old turns once it has twice as many as this. */
const KEPT_TURNS = 32;
/** A driver at a closed road looks for another way once in this many beats. */
const BEATS_TO_RETHINK = 5;
/** How often a wandering car changes lanes, as a weight against keeping its lane. */
const CHANGE_WEIGHT = 0.3;
/** About the seconds that a car loses at a junction, for estimates. */
const SECONDS_LOST = 3;

/** Knows which turn each car takes next: that of its trip or its round, one that it is steered to, or a random one. */
export class Navigator {
  readonly steering: Steering;
  /** The roads that no car may enter. */
  readonly closed: Set<number>;
  private readonly random: Random;

  constructor(
    private readonly town: FlowTown,
    seed: number,
    isSeen: (lane: Lane) => boolean,
    saved?: SnapshotOf<Navigator>,
  ) {
    const { tracks } = town.network;
    this.closed = new Set(saved?.closed);
    this.random = new Random(seed, 2);
    if (saved) this.random.counter = saved.random;
    const exitsOf = (lane: number) =>
      this.choicesOf(tracks[lane] as Lane)
        .filter(({ to }) => !this.isClosed(to))
        .map(({ id, length, speed, to, isInJunction }) => ({
          turn: id,
          lane: to.id,
          seconds: length / speed + to.length / to.speed + (isInJunction ? SECONDS_LOST : 0),
        }));
    this.steering = new Steering({ exitsOf, isSeen: (lane) => isSeen(tracks[lane] as Lane) }, saved?.steering);
  }

  snapshot() {
    return { closed: [...this.closed], random: this.random.counter, steering: this.steering.snapshot() };
  }

  readonly isClosed = (lane: Lane): boolean =>
    this.closed.size > 0 && this.closed.has(lane.cell) && lane.link.entries.includes(lane);

  isWandering(car: Car): boolean {
    return car.goal === undefined && car.id >= this.town.rounds.length;
  }

  /** The way round closed roads or, if there is none, the way to where the car will wait for one to open. */
  wayOf(journey: Journey, car: number): Way | undefined {
    const { router } = this.town;
    const open = this.closed.size > 0 && wayOf(router, journey, { taste: car, isClosed: this.isClosed });
    return open || wayOf(router, journey, { taste: car });
  }

  /** The car's turn after `skipped` others that it has not claimed, or `undefined` if its trip ends before that. */
  turnAhead(car: Car, skipped: number): Turn | undefined {
    const { route } = car;
    if (car.next + skipped < route.length) return route[car.next + skipped];
    if (car.goal) return undefined;
    if (!this.isWandering(car)) return route[(car.next + skipped) % route.length];
    if (car.next > 2 * KEPT_TURNS) car.next -= route.splice(0, KEPT_TURNS).length;
    while (route.length <= car.next + skipped) {
      route.push(this.drawn(this.choicesOf(route.length > car.next ? route[route.length - 1].to : car.lane)));
    }
    return route[car.next + skipped];
  }

  /** Lets the steering choose the next turn of a car that it has. Returns false if the car must wait for its time. */
  confirm(car: Car, beat: number): boolean {
    if (!this.steering.has(car.id)) return true;
    const { tracks } = this.town.network;
    const toLine = car.lastClaim.start + car.lane.length - car.odometer;
    const seconds = beat * BEAT + toLine / Math.max(car.speed, 1);
    const turn = this.steering.choose(car.id, car.lane.id, seconds * STEPS_PER_SECOND);
    if (turn === WAIT) return false;
    if (turn !== undefined && turn !== car.route[car.next]?.id) this.replan(car, [tracks[turn] as Turn]);
    return true;
  }

  /** A wandering car that cannot get onto its next road tries another. A trip goes round a closed road. */
  thinkAgain(car: Car, beat: number): void {
    if (this.isWandering(car)) {
      const choices = this.choicesOf(car.lane);
      const open = choices.filter(({ to }) => !this.isClosed(to));
      const others = open.filter((turn) => turn !== car.route[car.next]);
      const isStuck = car.cause === CAUSE.CLOSED || car.speed === 0;
      const wanted = isStuck ? others : others.filter(({ turnsBack }) => !turnsBack);
      if (wanted.length > 0) this.replan(car, [this.drawn(wanted)]);
    } else if (car.goal && car.cause === CAUSE.CLOSED && (beat - car.refusedAt) % BEATS_TO_RETHINK === 0) {
      const wishes = { taste: car.id, isClosed: this.isClosed, mustLeave: true };
      const way = this.town.router.between([car.lane], car.goal.lanes, wishes);
      if (way) this.replan(car, way.turns);
    }
  }

  private replan(car: Car, turns: Turn[]): void {
    car.route = car.route.slice(0, car.next).concat(turns);
  }

  private choicesOf({ turns }: Lane): Turn[] {
    return turns.filter(({ to }) => to.isOnCircuit);
  }

  /** Draws a turn, and one that leads back only for want of another. */
  private drawn(choices: Turn[]): Turn {
    const weightOf = (turn: Turn): number =>
      turn.turnsBack
        ? 1e-9
        : turn.isInJunction || turn.penalty === 0
          ? 1
          : CHANGE_WEIGHT / Math.max(turn.penalty / 2, 1);
    let lot = this.random.next() * choices.reduce((sum, turn) => sum + weightOf(turn), 0);
    for (const turn of choices) {
      lot -= weightOf(turn);
      if (lot < 0) return turn;
    }
    return choices[0];
  }
}
