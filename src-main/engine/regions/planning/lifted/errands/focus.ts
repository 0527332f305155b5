import { type Agent, OWN, SOCIAL } from '../agents/agent';
import { placeBefore } from '../agents/trip';
import type { Waiting } from '../agents/waiting';
import type { Machine } from '../machine/machine';
import { FocusLog } from './focus-log';
import { Surroundings } from './surroundings';
import type { Trips } from './trips';

/** Who and what should run in the finest detail, as numbers of objects. */
export interface FocusWish {
  /** Agents, places, and things such as rooms that stand for places. */
  named: readonly number[];
  /** Further places, with `isRanked` the most wanted first. It gives the same list for as long as they are the same. */
  places(isRanked?: boolean): readonly number[];
  /** At most about so many agents get detail. */
  limit: number | undefined;
}

/** A `Focus` as plain data. */
export interface PausedFocus {
  wish?: { named: readonly number[]; places: readonly number[]; limit?: number };
  followed: number[];
  places: number[];
  log: number[];
  news: number[];
}

/**
 * Keeps some agents and places of the errand level in the finest detail. An agent is *in focus* if it is followed or
 * stands at a place in focus. It then takes no trips and chooses by the finest level's weights. Trips end at the first
 * place in focus, so everybody who is there can be met.
 *
 * A new wish takes effect when the turn under way ends, so that no step is taken back that a game may have shown.
 */
export class Focus {
  /** How many agents are in focus. */
  count = 0;
  readonly log = new FocusLog();
  private current: FocusWish | undefined = undefined;
  /** The named agents and those whom their plans involve. */
  private followed = new Set<Agent>();
  private places: readonly number[] = [];
  /** The wish and its places that were last put into effect. */
  private granted: { wish: FocusWish | undefined; places: readonly number[] | undefined } | undefined = undefined;
  private readonly surroundings: Surroundings;
  /** Room to count the agents at each place. */
  private readonly crowds: Uint16Array;
  private readonly isFollowed: Uint8Array;
  /** For each lane, the place where the agent stands in the open, or -1. It is kept up only while the focus is active. */
  private readonly standsAt: Int32Array;
  /** For each lane, 1 if the agent's `isInFocus` is set. Reading this spares a look at every agent. */
  private readonly isIn: Uint8Array;
  /** The agents whose place the writes that are being applied change. */
  private readonly movers: Agent[] = [];
  private wished: { source: readonly number[]; wish: FocusWish; objects: Set<number> } | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly waiting: Waiting,
    private readonly agents: readonly Agent[],
    private readonly trips: Trips,
  ) {
    const { world } = machine.model.universe;
    this.surroundings = new Surroundings(machine, agents, waiting.agentOf, trips.analysis.traces);
    this.isFollowed = new Uint8Array(agents.length);
    this.standsAt = new Int32Array(agents.length);
    this.crowds = new Uint16Array(world + 1);
    this.isIn = new Uint8Array(agents.length);
  }

  get wish(): FocusWish | undefined {
    return this.current;
  }

  set wish(wish: FocusWish | undefined) {
    if (wish && !this.isActive) for (const agent of this.agents) this.locate(agent);
    this.current = wish;
  }

  /** Whether anything is in focus, or is about to be. */
  get isActive(): boolean {
    return this.wish !== undefined || this.followed.size > 0 || this.places.length > 0;
  }

  /** Tells whether an agent is in focus, or will be once the wish takes effect. `place` is where it is now. */
  includes(agent: Agent, place: () => number): boolean {
    const { wish } = this;
    if (wish === undefined) return false;
    if (wish.limit !== undefined || this.isGranted(wish)) return agent.isInFocus;
    const objects = this.wishedObjects(wish);
    return agent.isInFocus || objects.has(agent.id) || objects.has(place());
  }

  /** Puts the wish into effect, and lets in those who have reached a place in focus. Call it between two turns, of which `turn` is the later. */
  review(turn: number): void {
    const { wish, trips } = this;
    // What a followed agent brings into focus changes as it moves, and so does what fits into a limit.
    if (!wish || wish.named.length > 0 || wish.limit !== undefined || !this.isGranted(wish)) this.grant(wish, turn);
    for (const lane of this.waiting.calendar.peek(turn)) {
      const agent = this.agents[lane];
      if (agent.trip && agent.trip.end <= turn && trips.isFocusPlace(placeBefore(agent.trip, turn)))
        trips.end(agent, turn, turn);
    }
  }

  /** Notes whom the buffered writes move. Call `settleMovers` once they are applied. */
  noteMovers(): void {
    this.surroundings.listMovers(this.movers);
  }

  settleMovers(turn: number): void {
    for (let agent = this.movers.pop(); agent !== undefined; agent = this.movers.pop()) this.update(agent, turn);
  }

  /** Brings an agent's `isInFocus` up to date from the start of a turn. */
  update(agent: Agent, turn: number): void {
    this.locate(agent);
    const isInFocus = this.covers(agent.lane);
    if (isInFocus === agent.isInFocus) return;
    agent.isInFocus = isInFocus;
    this.isIn[agent.lane] = Number(isInFocus);
    this.count += isInFocus ? 1 : -1;
    this.log.add(turn, agent.lane, isInFocus);
    if (this.trips.hasRates && agent.plan === undefined) this.waiting.wake(agent, (1 << OWN) | (1 << SOCIAL));
  }

  /** Discards what was worked out from static facts. */
  forgetMap(): void {
    this.surroundings.forget();
  }

  pause(): PausedFocus {
    const { wish, followed, places, log } = this;
    return {
      wish: wish && { named: wish.named, places: wish.places(wish.limit !== undefined), limit: wish.limit },
      followed: Array.from(followed, ({ lane }) => lane),
      places: [...places],
      log: [...log.entries],
      news: [...log.news],
    };
  }

  /** Resumes on a new run that has the state of the paused one. */
  resume({ wish, followed, places, log, news }: PausedFocus): void {
    this.wish = wish && { named: wish.named, places: () => wish.places, limit: wish.limit };
    this.followed = new Set(followed.map((lane) => this.agents[lane]));
    this.places = [...places];
    this.log.entries = [...log];
    this.log.news = new Set(news);
    for (const lane of followed) this.isFollowed[lane] = 1;
    this.trips.moveFocus([], places);
    for (const agent of this.agents) {
      this.locate(agent);
      agent.isInFocus = this.covers(agent.lane);
      this.isIn[agent.lane] = Number(agent.isInFocus);
    }
    this.count = this.agents.filter(({ isInFocus }) => isInFocus).length;
  }

  private grant(wish: FocusWish | undefined, turn: number): void {
    const { isFollowed, isIn, trips, followed: followedBefore, places: placesBefore } = this;
    this.choose(wish, turn);
    this.granted = { wish, places: wish?.places() };
    const entered = trips.moveFocus(placesBefore, this.places);
    for (const { lane } of followedBefore) isFollowed[lane] = 0;
    for (const { lane } of this.followed) isFollowed[lane] = 1;
    trips.stopAtFocus(entered, turn);
    for (let lane = 0; lane < isIn.length; lane++)
      if (this.covers(lane) !== (isIn[lane] === 1)) this.update(this.agents[lane], turn);
  }

  private locate({ id, lane, roleData }: Agent): void {
    this.standsAt[lane] = this.machine.absent[id] === 1 ? -1 : (roleData.routes?.placeOf(id) ?? -1);
    if (this.machine.absent[id] === 1) this.isFollowed[lane] = 0;
  }

  private covers(lane: number): boolean {
    return this.isFollowed[lane] === 1 || this.trips.isFocusPlace(this.standsAt[lane]);
  }

  private isGranted(wish: FocusWish): boolean {
    return this.granted?.wish === wish && this.granted.places === wish.places();
  }

  /** Chooses the followed agents and the places, in the order in which they are wanted, as far as the limit allows. */
  private choose(wish: FocusWish | undefined, turn: number): void {
    const { surroundings, waiting } = this;
    this.followed = new Set();
    this.places = [];
    if (wish === undefined || wish.limit === 0) return;
    const { limit = Number.POSITIVE_INFINITY } = wish;
    for (const object of wish.named) this.follow(waiting.agentOf[object], limit, turn);
    const named = [...this.followed];
    for (const { plan } of named)
      for (const [{ schema, objects }] of plan?.legs.slice(plan.leg) ?? [])
        if (schema.isSocial)
          for (const [at, object] of objects.entries())
            if (at !== schema.actorAt) this.follow(waiting.agentOf[object], limit, turn);
    const spots = new Set(named.flatMap((agent) => surroundings.around(agent)));
    for (const object of wish.named) if (waiting.agentOf[object] === undefined) spots.add(object);
    const near = [...spots].flatMap((spot) => surroundings.placesOf(spot));
    if (wish.limit !== undefined) this.places = this.placesThatFit(near, wish, limit);
    else this.places = near.length > 0 ? near.concat(wish.places()) : wish.places();
  }

  private follow(agent: Agent | undefined, limit: number, turn: number): void {
    const { followed } = this;
    if (!agent || followed.size >= limit || followed.has(agent) || this.machine.absent[agent.id] === 1) return;
    followed.add(agent);
    this.trips.end(agent, turn, turn);
  }

  /** Lists the most wanted places whose people fit into a limit beside the followed agents. */
  private placesThatFit(near: readonly number[], wish: FocusWish, limit: number): number[] {
    const { crowds, standsAt, followed } = this;
    const firstTooMany = (places: number[]): number => {
      crowds.fill(0);
      for (const place of standsAt) if (place >= 0) crowds[place]++;
      for (const { lane } of followed) if (standsAt[lane] >= 0) crowds[standsAt[lane]]--;
      let room = limit - followed.size;
      return places.findIndex((place) => {
        room -= crowds[place];
        crowds[place] = 0;
        return room < 0;
      });
    };
    // Ranking the places takes a sort, which is not needed while all of them fit.
    const all = near.concat(wish.places());
    if (firstTooMany(all) < 0) return all;
    const ranked = near.concat(wish.places(true));
    return ranked.slice(0, firstTooMany(ranked));
  }

  private wishedObjects(wish: FocusWish): Set<number> {
    const source = wish.places();
    if (this.wished?.wish === wish && this.wished.source === source) return this.wished.objects;
    const named = wish.named.flatMap((object) =>
      this.waiting.agentOf[object] ? object : this.surroundings.placesOf(object),
    );
    this.wished = { source, wish, objects: new Set([...named, ...source]) };
    return this.wished.objects;
  }
}
