import type { SnapshotOf } from '../../../base/snapshot-of';
import type { FrameRequest, SpatialFrame, Story, Viewpoint } from '../../map/views';
import type { Point } from '../../observer';
import type { Outcome } from '../../region';
import type { Crowd, CrowdHooks } from '../run/crowd';
import { ABSENT } from '../run/people';
import { personWithId } from '../views/story';
import type { Aggregate } from './aggregates/aggregate';
import { positionsOf } from './aggregates/whereabouts';
import { withAggregates } from './frame';
import { LevelChooser } from './level-chooser';
import { withAlibi } from './story';

/** The seconds between two reviews of who needs a body. Every fourth review also builds the aggregation graph. */
const REVIEW_SECONDS = 0.5;
const REVIEWS_A_GRAPH = 4;

/** Runs a crowd adaptively. After every step, all who are in view or near it have bodies. */
export class Aggregation implements CrowdHooks {
  readonly levels: LevelChooser;
  private readonly reviewTicks: number;
  private tally = { seen: 0, total: 0, overhead: 0 };

  constructor(
    private readonly crowd: Crowd,
    private readonly now?: () => number,
  ) {
    this.levels = new LevelChooser(crowd);
    this.reviewTicks = Math.round(REVIEW_SECONDS / crowd.model.settings.stepSeconds);
  }

  beforeTick(viewpoint: Viewpoint | undefined): void {
    const { crowd, levels, tally, reviewTicks } = this;
    const isReview = crowd.ticks % reviewTicks === 0;
    levels.look(viewpoint);
    let began = this.now?.() ?? 0;
    if (isReview) {
      const seconds = reviewTicks * crowd.model.settings.stepSeconds;
      tally.seen += levels.disembody() * seconds;
      tally.total += crowd.present * seconds;
      levels.followBudget();
    }
    tally.overhead += (this.now?.() ?? 0) - began;
    if (crowd.ticks % (2 * reviewTicks) === 0) levels.floor.countBodies(crowd);
    levels.walking.step();
    began = this.now?.() ?? 0;
    const graphTicks = REVIEWS_A_GRAPH * reviewTicks;
    if (crowd.ticks % graphTicks === 1) levels.aggregate(Math.floor(crowd.ticks / graphTicks));
    levels.disaggregate();
    tally.overhead += (this.now?.() ?? 0) - began;
  }

  cost(): number {
    return this.levels.hiddenCost;
  }

  entered(person: number): void {
    this.levels.roster.levelChanges.clear(person);
    this.levels.takeBodyIfFar(this.crowd.people.body[person]);
  }

  beforeMindChanges(person: number): void {
    const { roster } = this.levels;
    const aggregate = roster.of(person);
    if (aggregate?.mind) roster.release(aggregate, person);
    else if (aggregate) this.levels.walking.interrupt(aggregate);
  }

  afterMindChanges(person: number): void {
    const { people } = this.crowd;
    const alone = this.levels.roster.of(person);
    if (alone && people.activity[person] === ABSENT) this.levels.roster.drop(alone);
  }

  positionOf(person: number): Point {
    const aggregate = this.levels.roster.of(person) as Aggregate;
    return positionsOf(this.crowd, aggregate)[aggregate.members.indexOf(person)];
  }

  frame(own: SpatialFrame, request: FrameRequest): SpatialFrame {
    return withAggregates(own, request, this.crowd, this.levels);
  }

  story(id: number, own: Story | undefined): Story | undefined {
    return own && withAlibi(own, personWithId(this.crowd, id), id, this.levels.roster);
  }

  census(): number[] {
    const { present, bodies } = this.crowd;
    const { sharing } = this.levels.roster;
    return [present - bodies.count, sharing, bodies.count - sharing];
  }

  outcome(own: Outcome): Outcome {
    const { seen, total, overhead } = this.tally;
    return { ...own, seen, total, ...(this.now && { overhead }) };
  }

  snapshot() {
    const { seen, total } = this.tally;
    return { levels: this.levels.snapshot(), seen, total };
  }

  fork(crowd: Crowd, { levels, seen, total }: SnapshotOf<Aggregation>): Aggregation {
    const copy = new Aggregation(crowd, this.now);
    copy.levels.restore(levels);
    copy.tally = { ...this.tally, seen, total };
    return copy;
  }
}
