import type { Crowd } from '../run/crowd';
import { WALKING } from '../run/people';
import type { AggregateRoster } from './aggregates/roster';
import { centreOf, isInSight } from './aggregates/whereabouts';
import { AggregationGraph, goalsCanMix, partition, type Vertex } from './grouping/graph';
import type { Interest } from './grouping/interest';
import type { AggregationTuning } from './grouping/tuning';

/** In a larger crowd than this, the hidden people take turns by their targets, so that a round has about so many. */
const PEOPLE_A_ROUND = 400;

/** An aggregate as it stands now, or a person with a body who is in none. */
interface Candidate extends Vertex {
  person: number;
}

/** Joins those whom the aggregation graph links: without bodies into aggregates, and with them into shared minds. */
export class Merging {
  private readonly graph = new AggregationGraph();

  constructor(
    private readonly crowd: Crowd,
    private readonly roster: AggregateRoster,
  ) {}

  merge(round: number, interest: Interest, tuning: AggregationTuning): void {
    const { crowd, roster } = this;
    if (tuning.largest < 2) return;
    const vertices = this.candidates(round, interest, tuning);
    if (vertices.length < 2) return;
    const edges = this.graph.edges(vertices, tuning.weights, tuning).filter(({ first, second }) => {
      const { person, x, y } = vertices[first];
      return isInSight(crowd, person, [x, y], vertices[second].x, vertices[second].y);
    });
    for (const parts of partition(vertices, edges, tuning))
      roster.merge(
        parts.map(({ person, x, y }) => roster.of(person) ?? roster.draft([person], x, y, true, crowd.time)),
      );
  }

  private candidates(round: number, interest: Interest, tuning: AggregationTuning): Candidate[] {
    const { crowd, roster } = this;
    const { bodies, people, time, model } = crowd;
    const found: Candidate[] = [];
    const offer = (person: number, x: number, y: number, hasBodies: boolean): void => {
      const { size = 1, radius = 0, speed = people.speed[person] } = roster.of(person) ?? {};
      const group = people.group[person];
      const clearance = interest.distanceTo(x, y, group) - radius;
      if (clearance <= (hasBodies ? tuning.mindsWithin : tuning.bodiesUntil) || size >= tuning.largest) return;
      let need = 0;
      for (let each = 0; each < model.settings.needs.length; each++)
        need = Math.max(need, people.needOf(person, each, time));
      const kind = 2 * group + Number(hasBodies);
      found.push({ person, x, y, size, radius, goal: people.target[person], kind, speed, need, clearance });
    };
    const turns = Math.ceil(model.population / PEOPLE_A_ROUND);
    const keys = goalsCanMix(tuning.weights, tuning.threshold) ? people.group : people.target;
    const turn = round % turns;
    for (let key = turn; key < Math.max(model.targets.length, model.groups.length); key += turns) {
      for (let person = keys.indexOf(key); person >= 0; person = keys.indexOf(key, person + 1)) {
        const aggregate = roster.of(person);
        if (aggregate?.canJoin && aggregate.members[0] === person) offer(person, ...centreOf(crowd, aggregate), false);
      }
    }
    for (let body = 0; body < bodies.count; body++) {
      const person = bodies.person[body];
      const leads = (roster.of(person)?.members[0] ?? person) === person;
      if (leads && people.activity[person] === WALKING) offer(person, bodies.x[body], bodies.y[body], true);
    }
    return found;
  }
}
