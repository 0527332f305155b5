import { EventQueue, NONE } from '../../../../base/events/event-queue';
import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { Guide } from '../../routes/guide';
import type { Crowd } from '../../run/crowd';
import { QUEUING, SERVED, WALKING } from '../../run/people';
import type { Aggregate } from './aggregate';
import type { FloorOccupancy } from './floor';
import { Pacing, SHORTEST_LEG } from './pacing';
import { PassageQueues } from './passage-queues';
import type { AggregateRoster } from './roster';
import { centreOf } from './whereabouts';

/** The seconds between two checks while one steps up to a station, and the least and the most in its queue. */
const STEPPING = 0.2;
const LEAST_WAIT = 1;
const MOST_WAIT = 8;
/** The end of a shorter leg than this is left out of the trail. */
const TRAIL_METRES = 1;
/** In a queue, a metre takes this many times as long as on free ground. */
const QUEUE_DELAY = 1.3;
/** An aggregate dissolves this many metres before its front reaches the target. */
const OPENING_OUT = 1.5;

/**
 * Moves the aggregates that have no bodies. Each walks a straight leg at one pace, and costs nothing until the leg ends.
 */
export class Walking {
  private readonly pacing: Pacing;
  /** The end of each aggregate's leg, by its first member. */
  private readonly ends: EventQueue;
  private readonly passages: PassageQueues;

  /** `needsBodies` is called for an aggregate that has lost its way, or has come to where it is `crowded`. */
  constructor(
    private readonly crowd: Crowd,
    private readonly roster: AggregateRoster,
    private readonly floor: FloorOccupancy,
    private readonly needsBodies: (aggregate: Aggregate) => void,
  ) {
    const { model } = crowd;
    this.ends = new EventQueue(model.population, model.settings.stepSeconds, 1024);
    this.passages = new PassageQueues(model);
    this.pacing = new Pacing(crowd, floor, this.passages);
  }

  /** Takes on a new aggregate. It is counted at once, so that those who set out together feel each other. */
  add(aggregate: Aggregate): void {
    const { environment, navigation, people } = this.crowd;
    const { x, y, members } = aggregate;
    const cell = environment.cellAt(x, y);
    const guide = people.activity[members[0]] === WALKING ? navigation.guideOf(members[0], cell) : undefined;
    if (guide) {
      const dx = environment.xOf(guide.aimFrom(cell)) - x;
      const dy = environment.yOf(guide.aimFrom(cell)) - y;
      const length = Math.sqrt(dx * dx + dy * dy + 1e-9);
      aggregate.aheadX = dx / length;
      aggregate.aheadY = dy / length;
    }
    this.floor.put(aggregate);
    this.schedule(aggregate, this.crowd.time);
  }

  remove(aggregate: Aggregate): void {
    this.ends.cancel(aggregate.members[0]);
    this.floor.lift(aggregate);
    this.passages.leave(aggregate, false);
  }

  /** Stops an aggregate where it is now, and lets it look for its way in the next step. */
  interrupt(aggregate: Aggregate): void {
    this.passages.leave(aggregate, false);
    this.halt(aggregate, this.crowd.time);
    this.schedule(aggregate, this.crowd.time);
  }

  /** Ends an aggregate's leg where it is now. Its next movement counts from `time`. */
  halt(aggregate: Aggregate, time: number): void {
    const centre = centreOf(this.crowd, aggregate);
    aggregate.x = centre[0];
    aggregate.y = centre[1];
    aggregate.movedAt = time;
    aggregate.leg = 0;
  }

  step(): void {
    const { ends, roster } = this;
    const now = this.crowd.time + 1e-9;
    if (roster.bodiless > 0) this.passages.countBodies(this.crowd);
    for (let leader = ends.takeDue(now); leader !== NONE; leader = ends.takeDue(now))
      this.stride(roster.of(leader) as Aggregate);
  }

  snapshot() {
    return { ends: this.ends.snapshot(), passages: this.passages.snapshot() };
  }

  restore({ ends, passages }: SnapshotOf<Walking>): void {
    this.ends.restore(ends);
    this.passages.restore(passages);
  }

  /** Times are rounded up to whole steps, which keeps the queue's work constant however many are due together. */
  private schedule({ members }: Aggregate, time: number): void {
    const { stepSeconds } = this.crowd.model.settings;
    this.ends.schedule(members[0], Math.ceil(time / stepSeconds - 1e-7) * stepSeconds);
  }

  /**
   * Ends a leg and starts the next. As its front nears the target an aggregate dissolves, and its members arrive one by
   * one, so that a station takes as long for it as for that many people.
   */
  private stride(aggregate: Aggregate): void {
    const { crowd, floor, roster } = this;
    const { navigation, environment, people, time, model } = crowd;
    const { members, size, leg, pace, movedAt } = aggregate;
    const leader = members[0];
    const wasWalking = people.activity[leader] === WALKING;
    // The next leg starts when the last one ended, which may be within the last step.
    this.halt(aggregate, wasWalking ? Math.min(movedAt + leg / pace, time) : time);
    this.passages.leave(aggregate, true);
    floor.lift(aggregate);
    aggregate.canJoin = false;
    const { x, y } = aggregate;
    if (leg > TRAIL_METRES) for (const person of members) crowd.journal.notePoint(person, x, y);
    if (!wasWalking) crowd.arrive(leader, x, y);
    if (aggregate.isGone) return;
    const { crowded } = model.settings.aggregation;
    const cell = environment.cellAt(x, y);
    const guide = navigation.guideOf(leader, cell);
    if (!guide || (crowded !== undefined && floor.densityAt(x, y) >= crowded)) {
      this.needsBodies(aggregate);
      // Those who found no room try again later.
      for (const person of members) {
        const alone = roster.of(person);
        if (alone && !alone.hasBodies) this.schedule(alone, time + LEAST_WAIT);
      }
      return;
    }
    if (people.activity[leader] !== WALKING) {
      this.wait(aggregate);
      return;
    }
    const reach = navigation.reachOf(crowd.targetOf(leader));
    const left = guide.field.lengths[cell] * environment.cellSize - reach - aggregate.radius;
    if (size > 1 && left <= OPENING_OUT + SHORTEST_LEG) roster.scatter(aggregate);
    else if (left > 0) this.setOut(aggregate, guide, left - (size > 1 ? OPENING_OUT : environment.cellSize / 2));
    else {
      crowd.arrive(leader, x, y);
      if (aggregate.isGone) return;
      if (people.activity[leader] !== WALKING) this.wait(aggregate);
      else this.schedule(aggregate, time + STEPPING);
    }
  }

  /** Keeps a person in a queue or at a station. The further back it stands, the less often it is looked at. */
  private wait(aggregate: Aggregate): void {
    const { crowd, floor } = this;
    const { people, service, navigation, time } = crowd;
    const { x, y, members, speed } = aggregate;
    const person = members[0];
    const { index, station } = crowd.targetOf(person);
    const activity = people.activity[person];
    let seconds = activity === SERVED && navigation.isAtStation(person, x, y) ? MOST_WAIT : STEPPING;
    if (activity === QUEUING && station) {
      const turns = Math.floor((people.ticket[person] - service.called[index]) / station.settings.capacity);
      seconds = Math.min(Math.max((turns * station.settings.seconds) / 2, LEAST_WAIT), MOST_WAIT);
    }
    aggregate.pace = speed / QUEUE_DELAY;
    aggregate.movedAt = time;
    aggregate.aheadX = aggregate.aheadY = 0;
    floor.put(aggregate);
    this.schedule(aggregate, time + seconds);
  }

  private setOut(aggregate: Aggregate, guide: Guide, left: number): void {
    if (aggregate.size > 1) this.roster.age(aggregate);
    if (this.pacing.setOut(aggregate, guide, left)) {
      const end = aggregate.movedAt + aggregate.leg / aggregate.pace;
      this.schedule(aggregate, Math.max(end, this.crowd.time + 1e-6));
    } else this.roster.scatter(aggregate);
  }
}
