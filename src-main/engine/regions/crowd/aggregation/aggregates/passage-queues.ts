import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { CrowdModel } from '../../model/model';
import type { Crowd } from '../../run/crowd';
import type { Aggregate } from './aggregate';
import { NO_MOUTH } from './legs';
import { type Passages, passagesOf } from './passages';
import { bulksOf, headwayAt, meetingSeconds } from './walking-speeds';

/** Bodies can keep a mouth busy for at most this many seconds beyond those who wait at it. */
const MOST_DEBT = 1;
/** Somebody is in the way of those who come the other way for this many metres more than a passage is long. */
const CLEARING = 3.9;

/** Lets people without bodies into each door and corridor no faster than bodies get in. They go in order of coming. */
export class PassageQueues {
  private readonly passages: Passages;
  private readonly bulks: number[];
  /** For each mouth, the time at which all who wait there will have gone in, and the seconds that those take. */
  private readonly clearAt: Float64Array;
  private readonly booked: Float64Array;

  constructor(model: CrowdModel) {
    this.passages = passagesOf(model);
    this.bulks = bulksOf(model);
    this.clearAt = new Float64Array(2 * this.passages.all.length).fill(-Infinity);
    this.booked = new Float64Array(this.clearAt.length);
  }

  /** Queues an aggregate of one at a mouth, and returns the seconds that it must wait. */
  join(aggregate: Aggregate, mouth: number): number {
    const { movedAt: time, speed, group } = aggregate;
    const passage = this.passages.all[mouth >> 1];
    const opposition = this.opposingQueue(mouth, speed, time);
    const start = Math.max(this.clearAt[mouth], time);
    aggregate.mouth = mouth;
    aggregate.headway = headwayAt(passage, speed, this.bulks[group], start - time, opposition);
    this.clearAt[mouth] = start + aggregate.headway;
    this.booked[mouth] += aggregate.headway;
    // One who has only just lost its body has met the others already.
    const meets = opposition !== undefined && (time > aggregate.formedAt || time === 0);
    return start - time + (meets ? meetingSeconds(passage, this.bulks[group]) : 0);
  }

  /** Ends an aggregate's wait. If it has not gone in, others get its time. */
  leave(aggregate: Aggregate, hasEntered: boolean): void {
    const { mouth, headway } = aggregate;
    if (mouth === NO_MOUTH) return;
    if (!hasEntered) this.clearAt[mouth] -= headway;
    this.booked[mouth] -= headway;
    aggregate.mouth = NO_MOUTH;
  }

  /** Counts the bodies that went in during the last step, so that a door that is partly seen lets no more through. */
  countBodies({ bodies, environment, model, time }: Crowd): void {
    const { all, byCell } = this.passages;
    const { stepSeconds } = model.settings;
    const { x, y, vx, vy } = bodies;
    for (let body = 0; body < bodies.count; body++) {
      const entered = byCell[environment.cellAt(x[body], y[body])];
      if (entered === 0) continue;
      if (entered === byCell[environment.cellAt(x[body] - stepSeconds * vx[body], y[body] - stepSeconds * vy[body])])
        continue;
      const passage = all[entered - 1];
      const mouth = 2 * (entered - 1) + ((passage.isAlongX ? vx : vy)[body] < 0 ? 1 : 0);
      const speed = bodies.speed[body];
      const headway = headwayAt(passage, speed, this.bulks[bodies.group[body]]);
      const latest = Math.max(time + this.booked[mouth] + MOST_DEBT, this.clearAt[mouth]);
      this.clearAt[mouth] = Math.min(Math.max(this.clearAt[mouth], time) + headway, latest);
    }
  }

  snapshot() {
    return { clearAt: this.clearAt, booked: this.booked };
  }

  restore({ clearAt, booked }: SnapshotOf<PassageQueues>): void {
    this.clearAt.set(clearAt);
    this.booked.set(booked);
  }

  private opposingQueue(mouth: number, speed: number, time: number): number | undefined {
    const seconds = this.clearAt[mouth ^ 1] - time;
    const isInUse = seconds + (this.passages.all[mouth >> 1].length + CLEARING) / speed > 0;
    return isInUse ? Math.max(seconds, 0) : undefined;
  }
}
