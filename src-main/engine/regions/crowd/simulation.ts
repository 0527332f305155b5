import { Refusal } from '../../base/refusal';
import type { Simulation } from '../map/simulation';
import type { FrameRequest, Notice, Order, SpatialFrame, Story, Viewpoint } from '../map/views';
import type { Outcome } from '../region';
import type { Conduct } from './conduct/conduct';
import { carryOut } from './conduct/orders';
import { conductCounters, conductOverlays, withMotives } from './conduct/views';
import type { GroupRoute } from './planning/plan-cache';
import type { Crowd } from './run/crowd';
import { outcomeOf } from './run/outcome';
import { frameOf } from './views/frame';
import { personWithId, storyOf } from './views/story';

export class CrowdSimulation implements Simulation {
  /** `routes` has an entry for each group. */
  constructor(
    readonly crowd: Crowd,
    readonly routes: readonly GroupRoute[],
  ) {}

  get time(): number {
    return this.crowd.time;
  }

  private get conduct(): Conduct | undefined {
    return this.crowd.conduct as Conduct | undefined;
  }

  get notices(): readonly Notice[] {
    return this.crowd.notices;
  }

  advance(viewpoint: Viewpoint | undefined): void {
    this.crowd.step(viewpoint);
  }

  cost(): number {
    return this.crowd.bodies.count + (this.crowd.hooks?.cost() ?? 0);
  }

  order(order: Order): string {
    if (!this.conduct) throw new Refusal('a crowd takes no orders unless it has doors, alarms or stations that break');
    return carryOut(this.conduct, order);
  }

  frame(request: FrameRequest = {}): SpatialFrame {
    const own = frameOf(this.crowd, this.routes, request);
    if (this.conduct) own.overlays.push(...conductOverlays(this.conduct, request));
    return this.crowd.hooks?.frame(own, request) ?? own;
  }

  story(id: number): Story | undefined {
    const { crowd } = this;
    const person = personWithId(crowd, id);
    const own = person < 0 ? undefined : storyOf(crowd, person);
    const story = crowd.hooks ? crowd.hooks.story(id, own) : own;
    return story && own && this.conduct ? withMotives(story, this.conduct, person) : story;
  }

  census(): number[] {
    return this.crowd.hooks?.census() ?? [0, 0, this.crowd.present];
  }

  outcome(): Outcome {
    const own = outcomeOf(this.crowd);
    if (this.conduct) Object.assign(own.counters, conductCounters(this.conduct));
    return this.crowd.hooks?.outcome(own) ?? own;
  }

  snapshot() {
    return this.crowd.snapshot();
  }

  fork(state = this.snapshot()): CrowdSimulation {
    return new CrowdSimulation(this.crowd.fork(state), this.routes);
  }
}
