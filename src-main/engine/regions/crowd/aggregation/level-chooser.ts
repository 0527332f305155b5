import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Viewpoint } from '../../map/views';
import { endsOf } from '../model/schema';
import type { Crowd } from '../run/crowd';
import { STANDING, WALKING } from '../run/people';
import type { Aggregate } from './aggregates/aggregate';
import { FloorOccupancy } from './aggregates/floor';
import { place, roomFor } from './aggregates/placement';
import { AggregateRoster } from './aggregates/roster';
import { catchUp, stride } from './aggregates/walking';
import { WalkingSpeeds } from './aggregates/walking-speeds';
import { isInSight } from './aggregates/whereabouts';
import { AggregationGraph, partition } from './grouping/graph';
import { Interest, type PlacedEvent, placedEvent } from './grouping/interest';
import { AGGREGATE_COST, type AggregationTuning, MOST_STRAIN, nextStrain, tuningFor } from './grouping/tuning';

/** People who kept their bodies in a crush lose them below this share of its density. */
const RELIEF = 0.6;
const MOST_SLACK = 100;

/** Decides the level of each person: who gets a body or a mind of its own, who loses it, and who joins whom. */
export class LevelChooser {
  readonly roster: AggregateRoster;
  readonly events: readonly PlacedEvent[];
  interest: Interest;
  tuning: AggregationTuning;
  private before: Interest;
  private strain = 0;
  /** A bound on the metres by which anybody and the view can have closed in on each other, since the start. */
  private travelled = 0;
  private readonly longestStep: number;
  private readonly floor: FloorOccupancy;
  private readonly paces: WalkingSpeeds;
  private readonly graph = new AggregationGraph();

  constructor(private readonly crowd: Crowd) {
    const { aggregation, bodyRadius, events, groups, stepSeconds } = crowd.model.settings;
    const names = groups.map(({ name }) => name);
    this.longestStep = stepSeconds * Math.max(0, ...groups.map(({ speed }) => endsOf(speed)[1]));
    this.roster = new AggregateRoster(crowd);
    this.floor = new FloorOccupancy(crowd.model);
    this.paces = new WalkingSpeeds(this.floor, aggregation.footprint);
    this.events = events.map((event) => placedEvent(event, names));
    this.interest = this.before = new Interest(undefined, this.events, 0);
    this.tuning = tuningFor(aggregation, bodyRadius, 0);
  }

  look(viewpoint: Viewpoint | undefined): void {
    this.before = this.interest;
    this.interest = new Interest(viewpoint, this.events, this.crowd.time);
    this.travelled += this.longestStep + Math.min(this.interest.shiftSince(this.before), MOST_SLACK);
  }

  walk(): void {
    const { crowd, roster, paces } = this;
    const now = crowd.time + 1e-9;
    for (const each of roster.all)
      if (each.dueAt <= now && !each.hasBodies && !each.isGone) stride(crowd, roster, paces, each);
  }

  /**
   * Takes apart the aggregates that have come near the view. If `isThorough`, also those near an event or in a crush.
   */
  disaggregate(isThorough: boolean): void {
    const { roster, interest, crowd, travelled } = this;
    const { crowded } = crowd.model.settings.aggregation;
    const looksAtAll = isThorough && (interest.events.length > 0 || crowded !== undefined);
    for (let index = 0, { length } = roster.all; index < length; index++) {
      const each = roster.all[index];
      if ((each.safeUntil > travelled && !looksAtAll) || each.isGone) continue;
      if (each.hasBodies) this.watchSharedMind(each, isThorough);
      else if (looksAtAll && this.floor.densityAt(each.x, each.y) >= (crowded ?? Infinity)) this.embody(each, Infinity);
      else this.watchAggregate(each);
    }
  }

  /**
   * Removes the bodies of people who are far enough from the view and all events. Returns how many bodies are in view.
   */
  disembody(): number {
    const { bodies } = this.crowd;
    let seen = 0;
    for (let body = bodies.count - 1; body >= 0; body--) {
      if (this.interest.view?.touches(bodies.x[body], bodies.y[body])) seen++;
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

  /** Counts who is where, and learns from the bodies in view how that slows them. */
  survey(): void {
    const { bodies, people, ticks } = this.crowd;
    const { view } = this.interest;
    this.floor.count(this.crowd, this.roster.all);
    for (let body = 0; view && ticks > 0 && body < bodies.count; body++) {
      const walks = people.activity[bodies.person[body]] === WALKING;
      if (walks && view.touches(bodies.x[body], bodies.y[body])) this.paces.learnFrom(bodies, body);
    }
  }

  /** Joins those whom the aggregation graph links: without bodies into aggregates, and with them into shared minds. */
  aggregate(): void {
    const { crowd, tuning } = this;
    if (tuning.largest < 2) return;
    const vertices = this.candidates();
    const edges = this.graph.edges(vertices, tuning.weights, tuning).filter(({ first, second }) => {
      const { members, x, y } = vertices[first];
      return isInSight(crowd, members[0], [x, y], vertices[second].x, vertices[second].y);
    });
    for (const parts of partition(vertices, edges, tuning)) this.roster.merge(parts);
  }

  get hiddenCost(): number {
    return AGGREGATE_COST * this.roster.all.length;
  }

  followBudget(allowance = Infinity): void {
    const { crowd } = this;
    const { aggregation, bodyRadius } = crowd.model.settings;
    const budget = Math.min(aggregation.budget ?? Infinity, allowance);
    if (budget === Infinity && this.strain === 0) return;
    const cost = crowd.bodies.count + this.hiddenCost;
    if (this.strain === MOST_STRAIN && cost > (aggregation.budget ?? Infinity)) {
      const text = `the aggregation budget of ${aggregation.budget} was too small at times, since those in view always have bodies`;
      crowd.notify({ severity: 'note', text });
    }
    this.strain = budget === Infinity ? 0 : nextStrain(this.strain, cost, budget);
    const { bodiesWithin } = this.tuning;
    this.tuning = tuningFor(aggregation, bodyRadius, this.strain);
    this.travelled += Math.max(this.tuning.bodiesWithin - bodiesWithin, 0);
  }

  snapshot() {
    const { tuning, strain, travelled, roster, floor, paces } = this;
    return {
      looks: [this.before, this.interest].map(({ view, time }) => ({ viewpoint: view?.viewpoint, time })),
      tuning,
      strain,
      travelled,
      roster: roster.snapshot(),
      floor: floor.snapshot(),
      paces: paces.snapshot(),
    };
  }

  restore({ looks, tuning, strain, travelled, roster, floor, paces }: SnapshotOf<LevelChooser>): void {
    [this.before, this.interest] = looks.map(({ viewpoint, time }) => new Interest(viewpoint, this.events, time));
    Object.assign(this, { tuning, strain, travelled });
    this.roster.restore(roster);
    this.floor.restore(floor);
    this.paces.restore(paces);
  }

  private candidates(): Aggregate[] {
    const { crowd, roster, tuning, interest } = this;
    const { bodies, people, time, model } = crowd;
    const found: Aggregate[] = [];
    const offer = (each: Aggregate, least: number): void => {
      each.clearance = interest.distanceTo(each.x, each.y, each.group) - each.radius;
      if (each.clearance <= least || each.size >= tuning.largest) return;
      each.need = 0;
      for (let need = 0; need < model.settings.needs.length; need++) {
        each.need = Math.max(each.need, people.needOf(each.members[0], need, time));
      }
      found.push(each);
    };
    for (const each of roster.all) {
      if (each.isGone) continue;
      if (each.hasBodies) [each.x, each.y] = crowd.positionOf(each.members[0]);
      if (each.hasBodies || each.canJoin) offer(each, each.hasBodies ? tuning.mindsWithin : tuning.bodiesUntil);
    }
    for (let body = 0; body < bodies.count; body++) {
      const person = bodies.person[body];
      if (roster.of(person) || people.activity[person] !== WALKING) continue;
      if (interest.distanceTo(bodies.x[body], bodies.y[body], bodies.group[body]) <= tuning.mindsWithin) continue;
      offer(roster.draft([person], bodies.x[body], bodies.y[body], true, time), tuning.mindsWithin);
    }
    return found;
  }

  /** A shared mind lasts while all its bodies are walking and keep their distance from the view. */
  private watchSharedMind(shared: Aggregate, isThorough: boolean): void {
    const { bodies, people } = this.crowd;
    const ends = shared.members.some((person) => {
      const body = people.body[person];
      const distance = this.interest.distanceTo(bodies.x[body], bodies.y[body], shared.group);
      return distance <= this.tuning.mindsWithin || people.activity[person] !== WALKING;
    });
    if (ends) this.roster.open(shared);
    else if (isThorough) this.roster.age(shared);
  }

  /** An aggregate is taken apart before its edge reaches the view. */
  private watchAggregate(aggregate: Aggregate): void {
    const { crowd, interest, tuning } = this;
    const { radius, group, pace, movedAt } = aggregate;
    const margin = radius + tuning.bodiesWithin;
    let slack = interest.distanceTo(aggregate.x, aggregate.y, group) - margin - pace * (crowd.time - movedAt);
    if (slack <= 0) {
      catchUp(crowd, aggregate);
      slack = interest.distanceTo(aggregate.x, aggregate.y, group) - margin;
    }
    aggregate.safeUntil = this.travelled + Math.min(slack, MOST_SLACK);
    if (slack <= 0) this.embody(aggregate, tuning.bodiesUntil);
  }

  /** Gives bodies to the members within some metres of the view or an event. Those not yet close to it keep one mind. */
  private embody(aggregate: Aggregate, within: number): void {
    const { crowd, roster, interest, before } = this;
    const { bodyRadius } = crowd.model.settings;
    // Only where the observer is looking, and already was, would a new body be seen to appear.
    const isWatched = (x: number, y: number): boolean =>
      (interest.view?.touches(x, y, bodyRadius) && before.view?.touches(x, y, bodyRadius)) ?? false;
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
