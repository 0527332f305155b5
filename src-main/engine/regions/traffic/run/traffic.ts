import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Course } from '../city/course';
import { AT_LINE, STEP, stepsOf } from '../town/driving';
import type { Town } from '../town/town';
import { Fleet } from './fleet';
import { type CarSighting, ProxyPositions } from './proxy-positions';
import { Streets } from './streets';

/** In the log, these stand in place of a turn where a car changes its level. */
export const SHOWN = -1;
export const HIDDEN = -2;
const NOBODY = -1;

/**
 * The cars of a run under both models, and their passing from one to the other. The junctions at both ends of an
 * accurate lane must be accurate: show them before it, and hide them after it.
 */
export class Traffic {
  readonly streets: Streets;
  readonly fleet: Fleet;
  readonly proxyPositions: ProxyPositions;
  private readonly course: Course;

  /** Starts with every car under the proxy, or as a copy of a `saved` state. */
  constructor(
    readonly town: Town,
    private readonly seed: number,
    saved?: SnapshotOf<Traffic>,
  ) {
    this.course = town.course;
    this.streets = new Streets(town, seed, saved?.streets);
    this.fleet = new Fleet(town.driving, town.settings.cars, saved?.fleet);
    this.proxyPositions = new ProxyPositions(town, this.streets, saved?.proxyPositions);
    this.streets.onEnter = (car, from) => this.startCrossing(car, from);
    if (!saved) this.populate();
  }

  snapshot() {
    const { streets, fleet, proxyPositions } = this;
    return { streets: streets.snapshot(), fleet: fleet.snapshot(), proxyPositions: proxyPositions.snapshot() };
  }

  run(steps: number): void {
    const { streets, fleet } = this;
    // An order or a change of view may have woken a junction since the last step.
    streets.runEvents();
    for (let left = steps; left > 0; left--) {
      streets.now++;
      for (let reported = fleet.step(); reported > 0; reported--) this.passMark(fleet.reported[reported - 1]);
      streets.runEvents();
    }
  }

  isCrossing(car: number): boolean {
    return this.streets.crosser(this.town.lanes.startOf(this.streets.laneOf(car))) === car;
  }

  showJunction(junction: number): void {
    const car = this.streets.crosser(junction);
    this.streets.setJunctionAccurate(junction, true);
    if (car >= 0) this.show(this.proxyPositions.crossing(car));
  }

  hideJunction(junction: number): void {
    const { streets } = this;
    const car = streets.crosser(junction);
    streets.setJunctionAccurate(junction, false);
    if (car < 0) return;
    streets.clear(junction, this.expectCrosser(car));
    this.hide(car);
    streets.setLaneAccurate(streets.laneOf(car), false);
  }

  showLane(lane: number): void {
    const { streets, fleet, town } = this;
    const leaver = this.leaverOf(lane);
    const entrant = streets.crosser(town.lanes.startOf(lane));
    const motions = this.proxyPositions.replay(
      lane,
      leaver < 0
        ? Infinity
        : town.driving.reach(fleet.positionOf(leaver), fleet.speedOf(leaver)) + this.shiftOf(leaver),
      entrant >= 0 && streets.laneOf(entrant) === lane ? fleet.positionOf(entrant) : -Infinity,
    );
    streets.setLaneAccurate(lane, true);
    for (const motion of motions) this.show(motion);
    this.link(lane);
  }

  hideLane(lane: number): void {
    const { streets } = this;
    for (let car = streets.first(lane); car >= 0; car = streets.behind(car)) {
      if (this.isCrossing(car)) this.expectCrosser(car);
      else this.hideOnLane(car);
    }
    streets.setLaneAccurate(lane, false);
    this.link(lane);
  }

  /** Spreads the cars at rest over the room of the lanes. The first cars are those of the routes. */
  private populate(): void {
    const { lanes, room, routes, driving, travelTimes, settings } = this.town;
    const random = new Random(this.seed);
    const starters = new Map<number, number[]>();
    for (const [car, { start }] of routes.entries()) starters.set(start, [...(starters.get(start) ?? []), car]);
    let places = room.reduce((sum, each) => sum + each, 0) - routes.length;
    for (let lane = 0, next = routes.length; lane < lanes.count; lane++) {
      const pitch = (lanes.lengths[lane] - driving.length) / room[lane];
      const shift = random.next() * Math.max(pitch - driving.spacing, 0) + 0.1;
      const reserved = starters.get(lane);
      for (let place = 0; place < room[lane]; place++) {
        const car = reserved?.[place] ?? (random.next() * places-- < settings.cars - next ? next++ : NOBODY);
        if (car === NOBODY) continue;
        const toLine = shift + place * pitch;
        this.streets.place(car, lane, stepsOf(driving.secondsToStop(toLine, 0, travelTimes.speeds[lane]) - STEP));
        this.proxyPositions.note(car, lanes.lengths[lane] - toLine, 0);
      }
    }
  }

  /** A car from out of view starts from rest at the line, so its whole state is known. */
  private startCrossing(car: number, from: number): void {
    const { streets, fleet } = this;
    const position = -this.course.turnLengths[streets.turnOf(car)];
    if (fleet.has(car)) {
      fleet.move(car, position, 0);
      this.steer(car);
    } else this.show({ car, step: streets.now, position, speed: 0 });
    this.link(from);
    this.link(streets.laneOf(car));
  }

  private passMark(car: number): void {
    const { streets, fleet } = this;
    const { lanes, driving } = this.town;
    const lane = streets.laneOf(car);
    if (fleet.positionOf(car) >= driving.length && this.isCrossing(car)) {
      streets.clear(lanes.startOf(lane), streets.now);
      this.link(lanes.sources[streets.turnOf(car)]);
      if (!streets.isLaneAccurate(lane)) {
        this.hideOnLane(car);
        streets.setLaneAccurate(lane, false);
        return;
      }
    }
    this.steer(car);
  }

  /** Aims the front wheel along the course, and marks where the course bends, the junction ends or the line is. */
  private steer(car: number): void {
    const { streets, fleet, course } = this;
    const { lanes, driving, travelTimes } = this.town;
    const lane = streets.laneOf(car);
    const position = fleet.positionOf(car);
    const line = lanes.lengths[lane];
    const isCrossing = position < driving.length;
    course.locate(lane, streets.turnOf(car), position);
    let mark = Math.min(course.until, isCrossing ? driving.length : line - AT_LINE);
    if (position >= line - AT_LINE) {
      mark = Infinity;
      fleet.move(car, line, 0);
      streets.arrive(lane);
    }
    const limit = isCrossing ? travelTimes.entrySpeeds[lane] : travelTimes.speeds[lane];
    fleet.steer(car, course.alongX, course.alongY, limit, line, mark);
  }

  /** Tells each accurate car of a lane whom it follows. */
  private link(lane: number): void {
    const { streets, fleet } = this;
    let leader = streets.isLaneAccurate(lane) ? this.leaverOf(lane) : NOBODY;
    let shift = leader < 0 ? 0 : this.shiftOf(leader);
    for (let car = streets.first(lane); car >= 0; car = streets.behind(car)) {
      if (!fleet.has(car)) continue;
      fleet.follow(car, leader, shift);
      leader = car;
      shift = 0;
    }
  }

  /** The car that has left a lane and is still in the junction at its end. */
  private leaverOf(lane: number): number {
    const { lanes } = this.town;
    const car = this.streets.crosser(lanes.endOf(lane));
    return car >= 0 && lanes.sources[this.streets.turnOf(car)] === lane ? car : NOBODY;
  }

  /** Turns a position of a crossing car into one along the lane that it left. */
  private shiftOf(car: number): number {
    const { lanes } = this.town;
    const turn = this.streets.turnOf(car);
    return lanes.lengths[lanes.sources[turn]] + this.course.turnLengths[turn];
  }

  private show({ car, position, speed }: CarSighting): void {
    const { streets, fleet, course } = this;
    course.trail(streets.laneOf(car), streets.turnOf(car), position, this.town.driving.wheelbase);
    fleet.add(car, course.alongX, course.alongY, 2 * Math.PI * new Random(this.seed, car, streets.now).next());
    fleet.move(car, position, speed);
    this.steer(car);
    streets.log.record(streets.now, car, SHOWN);
  }

  /** Hands a crossing car to the proxy, and returns the step at which it will be clear of its junction. */
  private expectCrosser(car: number): number {
    const { streets, fleet } = this;
    const { driving, travelTimes } = this.town;
    const lane = streets.laneOf(car);
    const way = driving.length - fleet.positionOf(car);
    const steps = stepsOf(driving.secondsToPass(way, fleet.speedOf(car), travelTimes.entrySpeeds[lane]));
    const clear = streets.now + Math.max(steps, 1);
    streets.expect(car, clear + travelTimes.drives[lane], clear);
    return clear;
  }

  private hideOnLane(car: number): void {
    const { streets, fleet } = this;
    const { driving, lanes, travelTimes } = this.town;
    const lane = streets.laneOf(car);
    const way = lanes.lengths[lane] - fleet.positionOf(car);
    const seconds = driving.secondsToStop(way, fleet.speedOf(car), travelTimes.speeds[lane]);
    streets.expect(car, streets.readyAt(car), streets.now + stepsOf(seconds - STEP));
    this.hide(car);
  }

  private hide(car: number): void {
    const { streets, fleet } = this;
    this.proxyPositions.note(car, fleet.positionOf(car), fleet.speedOf(car));
    streets.log.record(streets.now, car, HIDDEN);
    const heir = fleet.remove(car);
    if (heir === car) return;
    this.link(streets.laneOf(heir));
    if (this.isCrossing(heir)) this.link(this.town.lanes.sources[streets.turnOf(heir)]);
  }
}
