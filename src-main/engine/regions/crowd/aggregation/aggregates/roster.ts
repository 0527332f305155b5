import { cos, sin } from '../../../../base/maths';
import type { SnapshotOf } from '../../../../base/snapshot-of';
import type { Point } from '../../../observer';
import { INDIVIDUAL } from '../../model/model';
import type { Crowd } from '../../run/crowd';
import { faded, poolMinds, restoreMinds } from '../minds/mind';
import { combine } from '../minds/pool';
import { AGGREGATE, type Aggregate, footprintRadius, SHARED_MIND } from './aggregate';
import { NO_MOUTH } from './legs';
import { ALONE, LevelChangeLog } from './level-change-log';
import { positionsOf } from './whereabouts';

const GOLDEN_ANGLE = 2.399963;
const NO_OFFSET = [0, 0];

/** Is told of every aggregate that begins or ends. */
export interface RosterListener {
  formed(aggregate: Aggregate): void;
  dropped(aggregate: Aggregate): void;
}

/** Records who is in which aggregate. It forms aggregates and takes them apart, but does not decide when. */
export class AggregateRoster {
  /** The number of aggregates without bodies, and the number of people who share a mind. */
  bodiless = 0;
  sharing = 0;
  readonly levelChanges: LevelChangeLog;
  private readonly byPerson: (Aggregate | undefined)[];

  constructor(
    private readonly crowd: Crowd,
    private readonly listener: RosterListener,
  ) {
    this.levelChanges = new LevelChangeLog(crowd.model.population);
    this.byPerson = new Array(crowd.model.population).fill(undefined);
  }

  of(person: number): Aggregate | undefined {
    return this.byPerson[person];
  }

  living(): Aggregate[] {
    return this.byPerson.filter((each, person): each is Aggregate => each?.members[0] === person);
  }

  /**
   * Forms an aggregate of people who are in no other, given their positions. One person with a body stays an
   * individual.
   */
  form(members: readonly number[], places: readonly Point[], hasBodies: boolean, formedAt = this.crowd.time): void {
    if (members.length < (hasBodies ? 2 : 1)) return;
    const { people, bodies, time, model } = this.crowd;
    const isSingle = members.length === 1;
    const centre = isSingle ? places[0] : this.centreFor(members, places);
    const aggregate = this.draft(members, centre[0], centre[1], hasBodies, formedAt);
    if (!isSingle) {
      const offsets: number[] = [];
      aggregate.radius = footprintRadius(members.length, model.settings.aggregation.footprint);
      for (const place of places) {
        const dx = place[0] - centre[0];
        const dy = place[1] - centre[1];
        offsets.push(dx, dy);
        aggregate.radius = Math.max(aggregate.radius, Math.sqrt(dx * dx + dy * dy));
      }
      aggregate.offsets = offsets;
      aggregate.mind = poolMinds(this.crowd, members);
      aggregate.pace = aggregate.speed = aggregate.mind.speed.value;
    }
    const company = isSingle ? ALONE : members.map((person) => people.id[person]);
    for (const person of members) {
      this.byPerson[person] = aggregate;
      this.levelChanges.note(person, time, hasBodies ? SHARED_MIND : AGGREGATE, company);
      if (hasBodies) bodies.speed[people.body[person]] = aggregate.speed;
    }
    this.count(aggregate, 1);
    this.listener.formed(aggregate);
  }

  /** Makes an aggregate that is not on the roster, with the first member's attributes. */
  draft(members: readonly number[], x: number, y: number, hasBodies: boolean, formedAt: number): Aggregate {
    const { people, time } = this.crowd;
    const group = people.group[members[0]];
    return {
      members,
      group,
      hasBodies,
      x,
      y,
      size: members.length,
      radius: 0,
      speed: people.speed[members[0]],
      mind: undefined,
      offsets: NO_OFFSET,
      formedAt,
      movedAt: time,
      pace: people.speed[members[0]],
      aheadX: 0,
      aheadY: 0,
      leg: 0,
      mouth: NO_MOUTH,
      headway: 0,
      isCounted: false,
      countedX: x,
      countedY: y,
      countedLeg: 0,
      countedAlong: 0,
      canJoin: false,
      isGone: false,
    };
  }

  /**
   * Ends an aggregate, gives its members their own attributes again, and returns their positions. Those without bodies
   * must then get one or be formed anew. The timers of `busy`, whom the crowd is dealing with, are left alone.
   */
  open(aggregate: Aggregate, busy = -1): Point[] {
    const { crowd } = this;
    const { members, mind } = aggregate;
    const places = positionsOf(crowd, aggregate);
    if (mind) restoreMinds(crowd, members, mind);
    for (const person of members) {
      if (mind && mind.needs.length > 0 && person !== busy) crowd.watchNeeds(person);
      this.levelChanges.note(person, crowd.time, INDIVIDUAL, ALONE);
    }
    this.drop(aggregate);
    return places;
  }

  drop(aggregate: Aggregate): void {
    // A draft was never on the roster.
    if (this.byPerson[aggregate.members[0]] !== aggregate) return;
    for (const person of aggregate.members) this.byPerson[person] = undefined;
    aggregate.isGone = true;
    this.count(aggregate, -1);
    this.listener.dropped(aggregate);
  }

  /** Ends an aggregate, and lets each member continue alone. */
  scatter(aggregate: Aggregate): void {
    const places = this.open(aggregate);
    for (const [index, person] of aggregate.members.entries())
      this.form([person], [places[index]], aggregate.hasBodies);
  }

  /** Takes one member out of an aggregate. The others continue together. */
  release(aggregate: Aggregate, person: number): void {
    const { members, hasBodies, formedAt } = aggregate;
    const index = members.indexOf(person);
    const places = this.open(aggregate, person);
    this.form([person], [places[index]], hasBodies);
    this.form(members.toSpliced(index, 1), places.toSpliced(index, 1), hasBodies, formedAt);
  }

  /** Merges aggregates. The largest one leads, and the memory gets the average age of the members' memories. */
  merge(parts: readonly Aggregate[]): void {
    const members: number[] = [];
    const places: Point[] = [];
    let formedAt = 0;
    for (const part of parts.toSorted((first, second) => second.size - first.size)) {
      members.push(...part.members);
      places.push(...this.open(part));
      formedAt += part.size * (part.mind ? part.formedAt : this.crowd.time);
    }
    this.form(members, places, parts[0].hasBodies, formedAt / members.length);
  }

  /** Lets an aggregate forget what it has kept for too long. Its members are then spread evenly over it. */
  age(aggregate: Aggregate): void {
    const { mind, size, formedAt } = aggregate;
    const { forgetting, footprint } = this.crowd.model.settings.aggregation;
    const age = this.crowd.time - formedAt;
    const recall = age >= forgetting.spread ? 'nothing' : age >= forgetting.individuals ? 'spread' : 'individuals';
    if (!mind || mind.recall === recall) return;
    aggregate.mind = faded(mind, recall);
    if (recall === 'nothing') aggregate.radius = Math.min(aggregate.radius, 2 * footprintRadius(size, footprint));
    aggregate.offsets = aggregate.members.flatMap((_, index) => {
      const out = aggregate.radius * Math.sqrt((index + 0.5) / size);
      return [out * cos(index * GOLDEN_ANGLE), out * sin(index * GOLDEN_ANGLE)];
    });
  }

  snapshot() {
    return { living: this.living(), levelChanges: this.levelChanges.snapshot() };
  }

  restore({ living, levelChanges }: SnapshotOf<AggregateRoster>): void {
    for (const original of living) {
      const aggregate = { ...original };
      this.count(aggregate, 1);
      for (const person of aggregate.members) this.byPerson[person] = aggregate;
    }
    this.levelChanges.restore(levelChanges);
  }

  private count({ hasBodies, size }: Aggregate, change: number): void {
    if (hasBodies) this.sharing += change * size;
    else this.bodiless += change;
  }

  /**
   * Returns the point on a member's way whose remaining distance is what the operator gives. A mean of points might lie
   * in a wall.
   */
  private centreFor(members: readonly number[], places: readonly Point[]): Point {
    const { navigation, model } = this.crowd;
    const left = places.map((place) => navigation.metresLeft(members[0], place[0], place[1]));
    const wanted = combine(model.settings.aggregation.operators.position, left);
    let behind = left.indexOf(Math.max(...left));
    for (let index = 0; index < left.length; index++)
      if (left[index] >= wanted && left[index] < left[behind]) behind = index;
    const centre: Point = [places[behind][0], places[behind][1]];
    navigation.walk(members[0], centre, left[behind] - wanted);
    return centre;
  }
}
