import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Viewpoint } from '../../map/views';
import { endsOf } from '../model/schema';
import type { Crowd } from '../run/crowd';
import { STANDING, WALKING } from '../run/people';
import type { Aggregate } from './aggregates/aggregate';
import { FloorOccupancy } from './aggregates/floor';
import { place, roomFor } from './aggregates/placement';
import { AggregateRoster } from './aggregates/roster';
import { Walking } from './aggregates/walking';
import { centreOf } from './aggregates/whereabouts';
import { Interest, type PlacedEvent, placedEvent } from './grouping/interest';
import { SightLines } from './grouping/sight';
import { AGGREGATE_COST, type AggregationTuning, MOST_STRAIN, nextStrain, tuningFor } from './grouping/tuning';
import { WatchList } from './grouping/watch-list';
import { Merging } from './merging';

/** People who kept their bodies in a crush lose them below this share of its density. */
const RELIEF = 0.6;

/** Decides the level of each person: who gets a body or a mind of its own, who loses it, and who joins whom. */
export class LevelChooser {
  readonly roster: AggregateRoster;
  readonly events: readonly PlacedEvent[];
  readonly walking: Walking;
  readonly floor: FloorOccupancy;
  interest: Interest;
  tuning: AggregationTuning;
  private before: Interest;
  private strain = 0;
  private readonly longestStep: number;
  private readonly sightLines: SightLines;
  private readonly watchList: WatchList;
  private readonly merging: Merging;

  constructor(private readonly crowd: Crowd) {
    const { model } = crowd;
    const { aggregation, bodyRadius, events, groups, stepSeconds } = model.settings;
    const names = groups.map(({ name }) => name);
    this.longestStep = stepSeconds * Math.max(0, ...groups.map(({ speed }) => endsOf(speed)[1]));
    this.roster = new AggregateRoster(crowd, {
      formed: (aggregate) => {
        this.watchList.add(aggregate);
        if (!aggregate.hasBodies) this.walking.add(aggregate);
      },
      dropped: (aggregate) => {
        this.watchList.remove(aggregate);
        this.walking.remove(aggregate);
      },
    });
    this.floor = new FloorOccupancy(model);
    this.walking = new Walking(crowd, this.roster, this.floor, (aggregate) => this.embody(aggregate, Infinity));
    this.watchList = new WatchList(model.population, (person) => this.roster.of(person) as Aggregate);
    this.merging = new Merging(crowd, this.roster);
    this.sightLines = new SightLines(model);
    this.events = events.map((event) => placedEvent(event, names));
    this.interest = this.before = new Interest(undefined, this.events, 0, this.sightLines);
    this.tuning = tuningFor(aggregation, bodyRadius, 0);
  }

  look(viewpoint: Viewpoint | undefined): void {
    this.before = this.interest;
    this.interest = new Interest(viewpoint, this.events, this.crowd.time, this.sightLines);
    const approach = this.longestStep + this.interest.approachSince(this.before);
    this.watchList.closeIn(approach, approach + this.interest.sweepSince(this.before));
  }

  /** Takes apart the aggregates and shared minds that have come near the view or an event. */
  disaggregate(): void {
    this.watchList.review(this.slackOfRange, this.inspect);
  }

  /**
   * Removes the bodies of people who are far enough from the view and all events. Returns how many bodies are in view.
   */
  disembody(): number {
    const { bodies } = this.crowd;
    let seen = 0;
    for (let body = bodies.count - 1; body >= 0; body--) {
      if (this.interest.sees(bodies.x[body], bodies.y[body])) seen++;
      else this.takeBodyIfFar(body);
    }
    return seen;
  }

  /** A person without a route keeps its body, since only a body can show where it gets stuck. */
  takeBodyIfFar(body: number): void {
    const { crowd, roster } = this;
    const { bodies, environment, model } = crowd;
    const { crowded } = model.settings.aggregation;
    const person = bodies.person[body];
    const x = bodies.x[body];
    const y = bodies.y[body];
    if (crowd.people.activity[person] === STANDING) return;
    if (this.interest.distanceTo(x, y, bodies.group[body]) <= this.tuning.bodiesUntil) return;
    if (crowded !== undefined && this.floor.densityAt(x, y) >= RELIEF * crowded) return;
    if (!crowd.navigation.guideOf(person, environment.cellAt(x, y))) return;
    const shared = roster.of(person);
    if (shared) roster.release(shared, person);
    if (shared) crowd.watchNeeds(person);
    crowd.takeBody(person);
    roster.form([person], [[x, y]], false);
  }

  /** Joins those who go the same way. `round` counts the calls. */
  aggregate(round: number): void {
    this.merging.merge(round, this.interest, this.tuning);
  }

  get hiddenCost(): number {
    return AGGREGATE_COST * this.roster.bodiless;
  }

  followBudget(): void {
    const { crowd } = this;
    const { aggregation, bodyRadius } = crowd.model.settings;
    const { budget } = aggregation;
    if (budget === undefined) return;
    const cost = crowd.bodies.count + this.hiddenCost;
    if (this.strain === MOST_STRAIN && cost > budget) {
      const text = `the aggregation budget of ${budget} was too small at times, since those in view always have bodies`;
      crowd.notify({ severity: 'note', text });
    }
    this.strain = nextStrain(this.strain, cost, budget);
    const { bodiesWithin } = this.tuning;
    this.tuning = tuningFor(aggregation, bodyRadius, this.strain);
    const widening = Math.max(this.tuning.bodiesWithin - bodiesWithin, 0);
    this.watchList.closeIn(widening, widening);
  }

  snapshot() {
    const { tuning, strain, roster, floor, walking, watchList } = this;
    return {
      looks: [this.before, this.interest].map(({ view, time }) => ({ viewpoint: view?.viewpoint, time })),
      tuning,
      strain,
      roster: roster.snapshot(),
      floor: floor.snapshot(),
      walking: walking.snapshot(),
      watchList: watchList.snapshot(),
    };
  }

  restore({ looks, tuning, strain, roster, floor, walking, watchList }: SnapshotOf<LevelChooser>): void {
    [this.before, this.interest] = looks.map(
      ({ viewpoint, time }) => new Interest(viewpoint, this.events, time, this.sightLines),
    );
    Object.assign(this, { tuning, strain });
    this.roster.restore(roster);
    this.floor.restore(floor);
    this.walking.restore(walking);
    this.watchList.restore(watchList);
  }

  private readonly slackOfRange = (aggregate: Aggregate): number => {
    const { x, y, group, radius, pace, movedAt, hasBodies } = aggregate;
    if (hasBodies) return 0;
    const walked = pace * (this.crowd.time - movedAt);
    return this.interest.distanceToRange(x, y, group) - walked - radius - this.tuning.bodiesWithin;
  };

  /** Takes an aggregate apart before its edge reaches the view. Returns the metres that are left until then. */
  private readonly inspect = (aggregate: Aggregate): number => {
    if (aggregate.hasBodies) return this.inspectSharedMind(aggregate);
    const { crowd, interest, tuning } = this;
    const { radius, group, members } = aggregate;
    // One who queues would otherwise cover at once, when the queue moves up, all that it could have walked meanwhile.
    if (crowd.people.activity[members[0]] !== WALKING) this.walking.halt(aggregate, crowd.time);
    const centre = centreOf(crowd, aggregate);
    const slack = interest.distanceTo(centre[0], centre[1], group) - radius - tuning.bodiesWithin;
    if (slack <= 0) this.embody(aggregate, tuning.bodiesUntil);
    return slack;
  };

  /** A shared mind lasts while all its bodies are walking and keep their distance from the view. */
  private inspectSharedMind(shared: Aggregate): number {
    const { bodies, people } = this.crowd;
    const ends = shared.members.some((person) => {
      const body = people.body[person];
      const distance = this.interest.distanceTo(bodies.x[body], bodies.y[body], shared.group);
      return distance <= this.tuning.mindsWithin || people.activity[person] !== WALKING;
    });
    if (ends) this.roster.open(shared);
    else this.roster.age(shared);
    return 0;
  }

  /** Gives bodies to the members within some metres of the view or an event. Those not yet close to it keep one mind. */
  private embody(aggregate: Aggregate, within: number): void {
    const { crowd, roster, interest, before } = this;
    const { bodyRadius } = crowd.model.settings;
    // Only where the observer is looking, and already was, would a new body be seen to appear.
    const isWatched = (x: number, y: number): boolean =>
      interest.sees(x, y, bodyRadius) && before.sees(x, y, bodyRadius);
    const places = roster.open(aggregate);
    const sharing: number[] = [];
    for (const [index, person] of aggregate.members.entries()) {
      const at = places[index];
      const isNear = interest.distanceTo(at[0], at[1], aggregate.group) <= within;
      const room = isNear ? roomFor(crowd, person, at, isWatched) : undefined;
      if (room) place(crowd, person, room, aggregate.pace);
      if (!room) roster.form([person], [at], false);
      else if (interest.distanceTo(room[0], room[1], aggregate.group) > this.tuning.mindsWithin) sharing.push(person);
    }
    roster.form(
      sharing,
      sharing.map((person) => crowd.positionOf(person)),
      true,
      aggregate.formedAt,
    );
  }
}
