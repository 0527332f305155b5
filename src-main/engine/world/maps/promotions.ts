import { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { attentionAfter } from '../../regions/attention';
import { middleOf } from '../../regions/crowd/maps/grid';
import { ABSENT } from '../../regions/crowd/run/people';
import { personWithId } from '../../regions/crowd/views/story';
import type { Point } from '../../regions/observer';
import { OFF_MAP } from '../../regions/planning/maps/map-places';
import type { SiteMap } from '../../regions/planning/maps/world-maps';
import { worldName } from '../../regions/planning/region/plain-turns';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { Reporting } from '../../regions/region';
import type { CrowdSight } from './crowd-sight';
import type { MapRun } from './map-run';
import { type Newcomer, newcomerFor } from './newcomer';
import { firstPoint } from './trail';
import { NO_PERSON, type Walker } from './walker';
import type { WalkerBodies } from './walker-bodies';

/** The observer follows an extra who stays this near, and within these radians of its line of sight, for this long. */
const FOLLOWING = { metres: 12, angle: 0.3, seconds: 10 };
/** Below this, the observer would not recognise somebody. It is reached after a little over four half-lives. */
export const FORGOTTEN = 0.05;

export interface PromotionsState {
  /** The extra that the observer is looking at, and for how long. */
  stare: { id: number; person: number; seconds: number } | undefined;
  /** How many extras have been promoted. The pool's members take turns, so that a name comes back late. */
  count: number;
}

/** A promoted extra's name within its site, and what was invented for it. */
export type Promoted = Omit<Newcomer, 'effect'> & { agent: string };

/** Turns the extras that the observer follows into named agents, and back once it has forgotten them. */
export class Promotions {
  private stare: PromotionsState['stare'];
  private count: number;
  private readonly promoted: Set<Walker>;

  constructor(
    private readonly site: SiteRegion,
    private readonly map: SiteMap,
    private readonly run: MapRun,
    private readonly bodies: WalkerBodies,
    private readonly reporting: Reporting | undefined,
    state?: PromotionsState,
  ) {
    this.stare = state?.stare && { ...state.stare };
    this.count = state?.count ?? 0;
    this.promoted = new Set([...bodies.walkers.values()].filter(({ promotion }) => promotion));
  }

  /** The agents who have come from the crowd, by name. */
  get walkers(): Walker[] {
    return [...this.promoted].sort((first, second) => (first.name < second.name ? -1 : 1));
  }

  /** Takes an agent for one who has come from a crowd that is no longer there. */
  remember(walker: Walker): void {
    walker.promotion = { memory: 1, extra: NO_PERSON, past: [] };
    this.promoted.add(walker);
  }

  /** Gives a name to the person with an id. It throws a `Refusal`, and changes nothing, where that cannot be done. */
  promote(id: number): Promoted {
    const { site, bodies, run } = this;
    const { crowd, guests } = bodies;
    const { project } = site.simulation;
    const extras = site.site.crowd?.extras;
    if (!extras) throw new Refusal('to follow people of the crowd, name a pool for them under "crowd.extras"');
    const person = personWithId(crowd, id);
    if (person < 0 || person >= guests.firstPerson || crowd.people.activity[person] === ABSENT)
      throw new Refusal(`the crowd of ${site.name} has no person ${id} now`);
    const known = bodies.walkerOf(person);
    if (known) throw new Refusal(`person ${id} is ${worldName(site.site, known.name)} already`);
    const { members } = project.life.pools.get(extras.pool) ?? { members: [] };
    if (!this.hasRoom)
      throw new Refusal(
        `the observer still remembers all ${members.length} agents of the pool "${extras.pool}"; make it larger`,
      );

    const { people, model } = crowd;
    const { places } = this.map;
    const to = middleOf(model.targets[people.destination[person]].areas[0], model.settings.cellSize);
    const from = firstPoint(bodies.trailOfExtra(person)) ?? crowd.positionOf(person);
    const { effect, ...invented } = newcomerFor(project, extras, { from, to, places }, new Random(crowd.seed, id));
    const spawned = site.commands.spawn({ type: extras.pool, effect, first: this.count % members.length });
    const agent = spawned.change?.name ?? '';
    site.commands.awaitBody({ agent });
    this.count++;

    const walker = bodies.named(agent);
    const past = run.storyOf(id)?.episodes ?? [];
    walker.place = invented.place;
    walker.area = places.areaOf(invented.place);
    walker.promotion = { memory: 1, extra: person, past };
    bodies.adopt(walker, person, walker.area);
    this.promoted.add(walker);
    this.reporting?.emit({ kind: 'promotion', ...this.where, agent: worldName(site.site, agent), body: id });
    return { agent, ...invented };
  }

  /** Notes whom the observer has looked at for some seconds. */
  watch(sight: CrowdSight | undefined, seconds: number): void {
    const { bodies } = this;
    const { memorySeconds } = this.site.simulation.project.settings.observer;
    for (const walker of this.promoted) {
      const { promotion } = walker;
      if (!promotion) continue;
      const at = this.seenAt(walker, sight);
      // Nobody who is in sight is forgotten, however little the observer looks at them.
      const gaze = sight && at ? Math.max(sight.gazeAt(...at), 2 * FORGOTTEN) : 0;
      promotion.memory = attentionAfter(promotion.memory, gaze, seconds, memorySeconds);
    }
    if (!sight || !this.site.site.crowd?.extras) {
      this.stare = undefined;
      return;
    }
    const { people } = bodies.crowd;
    const { stare } = this;
    if (stare && people.id[stare.person] === stare.id && this.isFollowed(people.body[stare.person], sight)) {
      stare.seconds += seconds;
      return;
    }
    const person = this.mostCentral(sight);
    this.stare = person === undefined ? undefined : { id: people.id[person], person, seconds: 0 };
  }

  /** Call this between two turns. It retires the forgotten, and promotes whom the observer has followed long enough. */
  review(sight: CrowdSight | undefined): void {
    const { site, stare } = this;
    for (const walker of this.walkers) {
      const isForgotten = (walker.promotion?.memory ?? 0) < FORGOTTEN && !this.seenAt(walker, sight);
      if (!isForgotten) continue;
      site.commands.retire({ agent: walker.name });
      this.dismiss(walker);
    }
    if (!stare || stare.seconds < FOLLOWING.seconds || !this.hasRoom) return;
    this.stare = undefined;
    try {
      this.promote(stare.id);
    } catch (error) {
      // The person may have left, or have been promoted by the game, since it was last looked at.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** Returns a promoted agent who has left the site to the crowd. It does nothing for any other agent. */
  dismiss(walker: Walker): void {
    const { bodies, site } = this;
    const { crowd } = bodies;
    const { promotion } = walker;
    if (!promotion) return;
    bodies.put(walker, OFF_MAP);
    if (promotion.extra !== NO_PERSON) crowd.entrances.left(promotion.extra, crowd.groupOf(promotion.extra));
    Object.assign(walker, { promotion: undefined, place: undefined, area: OFF_MAP, walk: undefined, trail: [] });
    this.promoted.delete(walker);
    this.reporting?.emit({ kind: 'demotion', ...this.where, agent: worldName(site.site, walker.name) });
  }

  state(): PromotionsState {
    return { stare: this.stare, count: this.count };
  }

  private get where(): { site: string; time: number } {
    return { site: this.site.name, time: this.site.time };
  }

  private get hasRoom(): boolean {
    const { simulation, site } = this.site;
    const pool = simulation.project.life.pools.get(site.crowd?.extras?.pool ?? '');
    return pool?.members.some((member) => simulation.absent.has(member)) ?? false;
  }

  private seenAt(walker: Walker, sight: CrowdSight | undefined): Point | undefined {
    const { bodies } = this;
    if (!sight || walker.heading === OFF_MAP || bodies.isIndoors(walker)) return undefined;
    const at = bodies.positionOf(walker);
    return sight.sees(...at) ? at : undefined;
  }

  private isFollowed(body: number, sight: CrowdSight): boolean {
    const { crowd, guests } = this.bodies;
    if (body < 0) return false;
    const [person, x, y] = [crowd.bodies.person[body], crowd.bodies.x[body], crowd.bodies.y[body]];
    return (
      person < guests.firstPerson &&
      sight.distanceTo(x, y) <= FOLLOWING.metres &&
      sight.angleTo(x, y) <= FOLLOWING.angle &&
      !this.bodies.walkerOf(person) &&
      sight.sees(x, y)
    );
  }

  /** The extra who gets most of the observer's attention, of those who are near the middle of its view. */
  private mostCentral(sight: CrowdSight): number | undefined {
    const { bodies } = this.bodies.crowd;
    let best: number | undefined;
    let most = -1;
    for (let body = 0; body < bodies.count; body++) {
      const attention = this.isFollowed(body, sight) ? sight.gazeAt(bodies.x[body], bodies.y[body]) : -1;
      if (attention > most) [best, most] = [bodies.person[body], attention];
    }
    return best;
  }
}
