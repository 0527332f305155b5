import type { SnapshotOf } from '../../../base/snapshot-of';
import { STEP } from '../town/driving';
import type { Town } from '../town/town';
import type { Streets } from './streets';

/** Where the front of a car was along its lane at a step, and how fast. */
export interface CarSighting {
  car: number;
  step: number;
  position: number;
  speed: number;
}

/** A replay takes this many steps at once. The rule of driving is exact for even acceleration, so little is lost. */
const REPLAY_STEPS = 10;

/** Works out where the proxy's cars are, from when they entered their lanes and where they were last seen. */
export class ProxyPositions {
  /** For each car, the step, the position and the speed at which it was last seen. */
  private readonly sightings: Float64Array;

  constructor(
    private readonly town: Town,
    private readonly streets: Streets,
    saved?: SnapshotOf<ProxyPositions>,
  ) {
    this.sightings = saved?.sightings.slice() ?? new Float64Array(3 * town.settings.cars);
  }

  snapshot() {
    return { sightings: this.sightings };
  }

  note(car: number, position: number, speed: number): void {
    this.sightings[3 * car] = this.streets.now;
    this.sightings[3 * car + 1] = position;
    this.sightings[3 * car + 2] = speed;
  }

  /** Returns the present motion of a car that is within a junction. */
  crossing(car: number): CarSighting {
    const { streets, town } = this;
    const { now } = streets;
    const { step, position, speed } = this.sightingOf(car) ?? {
      car,
      step: streets.enteredAt(car),
      position: -town.course.turnLengths[streets.turnOf(car)],
      speed: 0,
    };
    const seconds = (now - step) * STEP;
    const limit = town.travelTimes.entrySpeeds[streets.laneOf(car)];
    return {
      car,
      step: now,
      position: Math.min(position + town.driving.distanceAfter(seconds, speed, limit), town.driving.length - 1e-6),
      speed: town.driving.speedAfter(seconds, speed, limit),
    };
  }

  /**
   * Makes a quick guess for the map: each car is where it would be alone, or else in the queue. The guess has no
   * speeds.
   */
  estimate(lane: number): CarSighting[] {
    const { driving, lanes, travelTimes } = this.town;
    const { now } = this.streets;
    const line = lanes.lengths[lane];
    const gone = driving.distanceAfter((now - this.streets.leftAt(lane)) * STEP, 0, driving.turnSpeed);
    let furthest = line + Math.min(gone - driving.spacing, 0);
    const motions = this.lastKnown(lane);
    for (const motion of motions) {
      const { step, position, speed } = motion;
      const room = Math.max(furthest - position, 0);
      motion.position += driving.distanceToward(room, (now - step) * STEP, speed, travelTimes.speeds[lane]);
      furthest = Math.min(furthest, motion.position) - driving.spacing;
    }
    return motions;
  }

  /**
   * Drives the lane alone from the earliest that is known of its cars until now, behind the car that left it last.
   * That one has a reach of at most `ahead`, and the car now entering the lane is at `entering`.
   */
  replay(lane: number, ahead: number, entering: number): CarSighting[] {
    const { streets } = this;
    const { driving, lanes, travelTimes } = this.town;
    const { now } = streets;
    const [line, limit, left] = [lanes.lengths[lane], travelTimes.speeds[lane], streets.leftAt(lane)];
    const motions = this.lastKnown(lane);
    for (let step = motions[0]?.step ?? now; step < now; ) {
      const end = Math.min(step + REPLAY_STEPS, now);
      let reach = Math.min(line + driving.reachAfterLeaving((end - left) * STEP), ahead);
      // Where all stand, nothing happens until the next car comes or the first one leaves.
      let resume = left >= end ? left : reach < Math.min(line + 2 * driving.spacing, ahead) ? end : now;
      for (const motion of motions) {
        const { position, speed } = motion;
        if (motion.step >= end) {
          resume = Math.min(resume, motion.step);
          break;
        }
        const seconds = (end - Math.max(motion.step, step)) * STEP;
        motion.speed = driving.nextSpeed(speed, limit, line - position, reach - driving.spacing - position, seconds);
        motion.position = Math.min(position + 0.5 * (speed + motion.speed) * seconds, line);
        reach = driving.reach(motion.position, motion.speed);
        if (motion.speed > 1e-3 || speed > 1e-3) resume = end;
      }
      step = resume;
    }
    if (streets.hasArrived(lane) && motions.length > 0) Object.assign(motions[0], { position: line, speed: 0 });
    // The proxy lets a car into a crowded lane unhindered, so those ahead of it may have to have moved up sooner.
    let least = entering + driving.spacing;
    for (const motion of motions.toReversed()) {
      motion.position = Math.min(Math.max(motion.position, least), line);
      least = motion.position + driving.spacing;
    }
    return motions;
  }

  /** Returns what was last known of each car of the lane that is clear of the junction behind, from first to last. */
  private lastKnown(lane: number): CarSighting[] {
    const { streets } = this;
    const { driving, lanes, travelTimes } = this.town;
    const crosser = streets.crosser(lanes.startOf(lane));
    const motions: CarSighting[] = [];
    for (let car = streets.first(lane); car >= 0 && car !== crosser; car = streets.behind(car)) {
      const sighting = this.sightingOf(car);
      if (sighting && sighting.position >= driving.length) motions.push(sighting);
      else {
        const step = streets.readyAt(car) - travelTimes.drives[lane];
        motions.push({ car, step, position: driving.length, speed: travelTimes.entrySpeeds[lane] });
      }
    }
    return motions;
  }

  /** Returns where a car was last seen, or `undefined` if it has taken a turn since. */
  private sightingOf(car: number): CarSighting | undefined {
    const { sightings, streets } = this;
    const [step, position] = [sightings[3 * car], sightings[3 * car + 1]];
    const isOld = streets.turnOf(car) >= 0 && step <= streets.enteredAt(car);
    return isOld ? undefined : { car, step: step | 0, position, speed: sightings[3 * car + 2] };
  }
}
