import { firstPast } from '../../base/binary-search';
import { nearestName } from '../../base/nearest-name';
import { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import type { WorldDefinition } from '../../regions/definition';
import type { WorldEvent } from '../../regions/events';
import type { Belongings, Gate, Region } from '../../regions/region';
import type { Cars } from './cars';
import { Roads, type Way } from './roads';
import type { SavedTraveller } from './saved-traveller';
import { type Journey, restoredTraveller, savedTraveller, type TravellerState } from './traveller';

const NO_TRAVEL: NonNullable<WorldDefinition['travel']> = { geography: { sites: [], travellers: [] }, speed: 1 };

/** Moves travellers between the regions of a world. They come and go only where a region's step ends. */
export class Travel {
  readonly travellers: TravellerState[];
  private readonly roads: Roads;
  private readonly byName: Map<string, TravellerState>;
  private readonly regionIndexes: Map<Region, number>;
  /** The travellers who are at each region or on their way to it, in the order of `travellers`. */
  private readonly guests: Map<Region, TravellerState[]>;

  constructor(
    { geography, speed } = NO_TRAVEL,
    private readonly regions: readonly Region[],
    private readonly seed: number,
    /** With these, travellers drive, and the traffic decides when they arrive. */
    readonly cars: Cars | undefined,
    /** It is called with the region that a traveller has set out for. */
    private readonly onExpected: (region: Region) => void,
    private readonly emit?: (event: WorldEvent) => void,
  ) {
    this.roads = new Roads(geography, speed);
    this.travellers = geography.travellers.map((traveller, index) => ({
      traveller,
      index,
      site: regions[traveller.home],
      since: 0,
      stop: (traveller.route?.indexOf(traveller.home) ?? -1) + 1,
      pack: traveller.start,
    }));
    this.byName = new Map(this.travellers.map((each) => [each.traveller.name, each]));
    this.regionIndexes = new Map(regions.map((region, index) => [region, index]));
    this.guests = new Map(regions.map((region) => [region, []]));
    for (const each of this.travellers) this.guestsOf(each.site).push(each);
  }

  /** Puts every traveller into its home. */
  begin(): void {
    for (const each of this.travellers) enterHome(each);
  }

  /** Takes the name as PDDL has it. */
  named(name: string): TravellerState | undefined {
    return this.byName.get(name);
  }

  find(name: string): TravellerState {
    const wanted = name.trim().toLowerCase().normalize('NFC');
    const found = this.named(wanted);
    if (found) return found;
    const nearest = nearestName(wanted, this.byName.keys());
    throw new Refusal(`there is no traveller "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  }

  /** One that is on the road finishes its journey first. Sending it to where it is calls off its departure. */
  send(each: TravellerState, to: Region): void {
    if (!this.wayBetween(each.site, to)) throw new Refusal(`no roads lead from ${each.site.name} to ${to.name}`);
    if (to !== each.site) this.cars?.freeSeconds(each.site, to);
    bind(each, to === each.site ? undefined : to);
  }

  belongingsOf({ site, journey, pack, traveller }: TravellerState): Belongings {
    return journey ? pack : joined(pack, gateOf(site).belongingsOf(traveller.name));
  }

  /** The earliest world time at which a traveller may want to come to a region or leave it. */
  dueTime(region: Region): number {
    let due = Number.POSITIVE_INFINITY;
    for (const { traveller, journey, bound, since } of this.guestsOf(region)) {
      const movesOn = traveller.route !== undefined || traveller.roams;
      const stayEnds = movesOn ? since + traveller.stay : Number.POSITIVE_INFINITY;
      due = Math.min(due, journey ? this.dueAtEnd(journey, region) : bound ? 0 : stayEnds);
    }
    return due;
  }

  /** Lets travellers come and go after a step of the region, and tells whether any did. */
  attend(region: Region): boolean {
    const { time } = region;
    let hasAnyMoved = false;
    this.parkCars();
    for (const each of [...this.guestsOf(region)]) {
      if (time < (each.hindrance?.until ?? 0)) continue;
      try {
        const { journey } = each;
        if (journey) this.arrive(each, journey, time);
        else this.depart(each, time);
        hasAnyMoved ||= each.journey !== journey;
        each.hindrance = undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // The search that failed may be long, so each wait is twice the one before.
        each.hindrance = { reason: error.message, until: 2 * time - (each.journey?.arrives ?? each.since) };
      }
    }
    return hasAnyMoved;
  }

  save(): SavedTraveller[] {
    return this.travellers.map(savedTraveller);
  }

  /** A traveller that the saved run lacks starts at its home. */
  restore(saved: readonly SavedTraveller[]): void {
    const savedByName = new Map(saved.toReversed().map((each) => [each.name, each]));
    for (const each of this.travellers) {
      const { traveller } = each;
      const was = savedByName.get(traveller.name);
      const restored = was && restoredTraveller(traveller, was, this.regions);
      if (restored) this.lodge(each, restored.site);
      Object.assign(each, restored);
      if (each.journey?.car && !this.cars?.outlasts(each.journey.departs)) each.journey.car = undefined;
      const expected = was && !was.journey ? each.site : undefined;
      if (this.regions.some((region) => gateOf(region).has(traveller.name) !== (region === expected)))
        throw new Refusal(`this run is damaged: the sites disagree on where ${traveller.name} is`);
      if (was) bind(each, each.bound);
      else enterHome(each);
    }
  }

  private arrive(each: TravellerState, { from, arrives, car }: Journey, time: number): void {
    if (time < arrives || (car && this.cars?.poseOf(car.id))) return;
    const { site, traveller } = each;
    each.pack = gateOf(site).admit(traveller.name, from.name, each.pack);
    each.journey = undefined;
    each.since = time;
    bind(each, each.bound);
    this.emit?.({ kind: 'arrival', site: site.name, time, traveller: traveller.name });
  }

  private depart(each: TravellerState, time: number): void {
    const { site: from, traveller } = each;
    if (!each.bound && time >= each.since + traveller.stay) this.moveOn(each);
    const to = each.bound;
    const way = to && gateOf(from).isReadyToLeave(traveller.name) && this.wayBetween(from, to);
    if (!way) return;
    const { cars } = this;
    const stops = cars ? [way[0], { site: this.indexOf(to), seconds: cars.freeSeconds(from, to) }] : way;
    const car = cars && { id: cars.start(from, to) };
    let taken: Belongings;
    try {
      taken = gateOf(from).release(traveller.name, to.name);
    } catch (error) {
      if (car) cars?.cancel(car.id);
      throw error;
    }
    bind(each, undefined);
    const passed = stops.map(({ site, seconds }) => ({ site: this.regions[site], time: roundedTime(time + seconds) }));
    each.journey = { from, departs: time, arrives: passed[passed.length - 1].time, way: passed, car };
    this.lodge(each, to);
    this.onExpected(to);
    each.pack = joined(each.pack, taken);
    this.emit?.({ kind: 'departure', site: from.name, time, traveller: traveller.name, destination: to.name });
  }

  /** Gives the journeys whose cars have stopped their true ends. */
  private parkCars(): void {
    for (const { car: id, time, at } of this.cars?.takeArrivals() ?? []) {
      const each = this.travellers.find(({ journey }) => journey?.car?.id === id);
      if (!each?.journey) continue;
      const way = [each.journey.way[0], { site: each.site, time }];
      each.journey = { ...each.journey, arrives: time, way, car: { id, parked: { at, heading: 0 } } };
    }
  }

  /** Binds a traveller whose stay is over for the next stop of its route, or for a random neighbour if it roams. */
  private moveOn(each: TravellerState): void {
    const { route, roams } = each.traveller;
    const here = this.indexOf(each.site);
    if (route) {
      while (route[each.stop % route.length] === here) each.stop++;
      each.stop %= route.length;
      bind(each, this.regions[route[each.stop]]);
      return;
    }
    const near = roams ? this.roads.neighboursOf(here) : [];
    if (near.length === 0) return;
    const random = new Random(this.seed, -1, each.index, Math.round(each.since * 1000));
    bind(each, this.regions[near[random.below(near.length)]]);
  }

  private wayBetween(from: Region, to: Region): Way | undefined {
    return this.roads.wayBetween(this.indexOf(from), this.indexOf(to));
  }

  private indexOf(region: Region): number {
    return this.regionIndexes.get(region) ?? -1;
  }

  private guestsOf(region: Region): TravellerState[] {
    return this.guests.get(region) ?? [];
  }

  /** Moves a traveller to the guests of another region. */
  private lodge(each: TravellerState, site: Region): void {
    const [left, joined] = [this.guestsOf(each.site), this.guestsOf(site)];
    left.splice(left.indexOf(each), 1);
    joined.splice(
      firstPast(joined, ({ index }) => index > each.index),
      0,
      each,
    );
    each.site = site;
  }

  /**
   * Regions step in their order, so a journey that takes no time has just missed the step of an earlier region. A car may
   * arrive at any time.
   */
  private dueAtEnd({ from, departs, arrives, car }: Journey, to: Region): number {
    if (car && !car.parked) return departs;
    const isMissed = arrives === departs && this.indexOf(to) < this.indexOf(from);
    return isMissed ? arrives + to.stepSeconds / 2 : arrives;
  }
}

function gateOf({ gate, name }: Region): Gate {
  if (!gate) throw new Error(`travellers cannot enter ${name}`);
  return gate;
}

function enterHome(each: TravellerState): void {
  each.pack = gateOf(each.site).admit(each.traveller.name, each.site.name, each.pack);
}

/** A traveller that is bound elsewhere makes for the exit of its site. */
function bind(each: TravellerState, bound: Region | undefined): void {
  each.bound = bound;
  gateOf(each.site).setLeaving(each.traveller.name, bound !== undefined && !each.journey);
}

function joined(first: Belongings, second: Belongings): Belongings {
  return { facts: [...first.facts, ...second.facts], values: [...first.values, ...second.values] };
}
