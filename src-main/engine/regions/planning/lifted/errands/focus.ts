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
  wish: FocusWish | undefined = undefined;
  /** How many agents are in focus. */
  count = 0;
  readonly log = new FocusLog();
  /** The named agents and those whom their plans involve. */
  private followed: Agent[] = [];
  private places: number[] = [];
  /** The wish and its places that were last put into effect. */
  private granted: { wish: FocusWish | undefined; places: readonly number[] | undefined } | undefined = undefined;
  private readonly surroundings: Surroundings;
  /** For each object, the last review that chose it. */
  private readonly chosenIn: Int32Array;
  private reviews = 0;
  private readonly isFollowed: Uint8Array;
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
    this.surroundings = new Surroundings(machine, agents, trips.analysis.traces);
    this.chosenIn = new Int32Array(world + 1);
    this.isFollowed = new Uint8Array(world + 1);
  }

  /** Whether anything is in focus, or is about to be. */
  get isActive(): boolean {
    return this.wish !== undefined || this.followed.length > 0 || this.places.length > 0;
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

  private grant(wish: FocusWish | undefined, turn: number): void {
    const { chosenIn, isFollowed, trips } = this;
    const { followed: followedBefore, places: placesBefore } = this;
    const review = ++this.reviews;
    this.choose(wish, turn);
    this.granted = { wish, places: wish?.places() };

    // Agents are woken in the order of their places, which must not depend on how the wish lists them.
    const entered = Int32Array.from(this.places.filter((place) => !trips.isFocusPlace(place))).sort();
    const left = Int32Array.from(placesBefore.filter((place) => chosenIn[place] !== review)).sort();
    for (const place of entered) trips.setFocusPlace(place, true);
    for (const place of left) trips.setFocusPlace(place, false);
    for (const { id } of followedBefore) isFollowed[id] = 0;
    for (const { id } of this.followed) isFollowed[id] = 1;
    trips.stopAtFocus(entered, turn);
    for (const agent of [...followedBefore, ...this.followed]) this.update(agent, turn);
    for (const places of [left, entered])
      for (const place of places) for (const agent of this.surroundings.agentsAt(place)) this.update(agent, turn);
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
    const isInFocus = this.covers(agent);
    if (isInFocus === agent.isInFocus) return;
    agent.isInFocus = isInFocus;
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
      followed: followed.map(({ lane }) => lane),
      places: [...places],
      log: [...log.entries],
      news: [...log.news],
    };
  }

  /** Resumes on a new run that has the state of the paused one. */
  resume({ wish, followed, places, log, news }: PausedFocus): void {
    this.wish = wish && { named: wish.named, places: () => wish.places, limit: wish.limit };
    this.followed = followed.map((lane) => this.agents[lane]);
    this.places = [...places];
    this.log.entries = [...log];
    this.log.news = new Set(news);
    for (const { id } of this.followed) this.isFollowed[id] = 1;
    for (const place of places) this.trips.setFocusPlace(place, true);
    for (const agent of this.agents) agent.isInFocus = this.covers(agent);
    this.count = this.agents.filter(({ isInFocus }) => isInFocus).length;
  }

  private covers({ id, roleData: { routes } }: Agent): boolean {
    if (this.machine.absent[id] === 1) return false;
    return this.isFollowed[id] === 1 || (routes !== undefined && this.trips.isFocusPlace(routes.placeOf(id)));
  }

  private isGranted(wish: FocusWish): boolean {
    return this.granted?.wish === wish && this.granted.places === wish.places();
  }

  /** Chooses the followed agents and the places, in the order in which they are wanted, as far as the limit allows. */
  private choose(wish: FocusWish | undefined, turn: number): void {
    const { chosenIn, reviews, surroundings, waiting, trips } = this;
    const followed: Agent[] = [];
    const places: number[] = [];
    this.followed = followed;
    this.places = places;
    if (wish === undefined) return;
    const isLimited = wish.limit !== undefined;
    let room = wish.limit ?? Number.POSITIVE_INFINITY;
    const follow = (agent: Agent | undefined): void => {
      if (!agent || room <= 0 || chosenIn[agent.id] === reviews || this.machine.absent[agent.id] === 1) return;
      chosenIn[agent.id] = reviews;
      followed.push(agent);
      room--;
      trips.end(agent, turn, turn);
    };
    const add = (place: number): void => {
      if (room < 0 || wish.limit === 0 || chosenIn[place] === reviews) return;
      if (isLimited) room -= surroundings.agentsAt(place).filter(({ id }) => chosenIn[id] !== reviews).length;
      if (room < 0) return;
      chosenIn[place] = reviews;
      places.push(place);
    };
    for (const object of wish.named) follow(waiting.agentOf[object]);
    const named = [...followed];
    for (const { plan } of named)
      for (const [{ schema, objects }] of plan?.legs.slice(plan.leg) ?? [])
        if (schema.isSocial)
          for (const [at, object] of objects.entries()) if (at !== schema.actorAt) follow(waiting.agentOf[object]);
    const spots = new Set(named.flatMap((agent) => surroundings.around(agent)));
    for (const object of wish.named) if (waiting.agentOf[object] === undefined) spots.add(object);
    for (const spot of spots) for (const place of surroundings.placesOf(spot)) add(place);
    const isCrowded =
      isLimited && wish.places().reduce((sum, place) => sum + surroundings.agentsAt(place).length, 0) > room;
    for (const place of wish.places(isCrowded)) add(place);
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
