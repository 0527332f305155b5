import { nearestName } from '../../base/nearest-name';
import { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import type { WorldDefinition } from '../../regions/definition';
import type { WorldEvent } from '../../regions/events';
import type { Belongings, Gate, Region } from '../../regions/region';
import { Roads, type Way } from './roads';
import type { SavedTraveller } from './saved-traveller';
import { type Journey, restoredTraveller, savedTraveller, type TravellerState } from './traveller';

const NO_TRAVEL: NonNullable<WorldDefinition['travel']> = { geography: { sites: [], travellers: [] }, speed: 1 };

/** Moves travellers between the regions of a world. They come and go only where a region's step ends. */
export class Travel {
  readonly travellers: TravellerState[];
  private readonly roads: Roads;

  constructor(
    { geography, speed } = NO_TRAVEL,
    private readonly regions: readonly Region[],
    private readonly seed: number,
    private readonly emit?: (event: WorldEvent) => void,
  ) {
    this.roads = new Roads(geography, speed);
    this.travellers = geography.travellers.map((traveller) => ({
      traveller,
      site: regions[traveller.home],
      since: 0,
      stop: (traveller.route?.indexOf(traveller.home) ?? -1) + 1,
      pack: traveller.start,
    }));
  }

  /** Puts every traveller into its home. */
  begin(): void {
    for (const each of this.travellers) enterHome(each);
  }

  find(name: string): TravellerState {
    const wanted = name.trim().toLowerCase().normalize('NFC');
    const found = this.travellers.find(({ traveller }) => traveller.name === wanted);
    if (found) return found;
    const names = this.travellers.map(({ traveller }) => traveller.name);
    const nearest = nearestName(wanted, names);
    throw new Refusal(`there is no traveller "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  }

  /** One that is on the road finishes its journey first. Sending it to where it is calls off its departure. */
  send(each: TravellerState, to: Region): void {
    if (!this.wayBetween(each.site, to)) throw new Refusal(`no roads lead from ${each.site.name} to ${to.name}`);
    bind(each, to === each.site ? undefined : to);
  }

  belongingsOf({ site, journey, pack, traveller }: TravellerState): Belongings {
    return journey ? pack : joined(pack, gateOf(site).belongingsOf(traveller.name));
  }

  /** By the index of a region, the earliest world time at which a traveller may want to come to it or leave it. */
  dueTimes(): number[] {
    const times = this.regions.map(() => Number.POSITIVE_INFINITY);
    for (const { site, traveller, journey, bound, since } of this.travellers) {
      const movesOn = traveller.route !== undefined || traveller.roams;
      const stayEnds = movesOn ? since + traveller.stay : Number.POSITIVE_INFINITY;
      const index = this.regions.indexOf(site);
      times[index] = Math.min(times[index], journey ? this.dueAtEnd(journey, site) : bound ? 0 : stayEnds);
    }
    return times;
  }

  /** Lets travellers come and go after a step of the region. */
  attend(region: Region): void {
    const { time } = region;
    for (const each of this.travellers) {
      if (each.site !== region || time < (each.hindrance?.until ?? 0)) continue;
      try {
        if (each.journey) this.arrive(each, each.journey, time);
        else this.depart(each, time);
        each.hindrance = undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // The search that failed may be long, so each wait is twice the one before.
        each.hindrance = { reason: error.message, until: 2 * time - (each.journey?.arrives ?? each.since) };
      }
    }
  }

  save(): SavedTraveller[] {
    return this.travellers.map(savedTraveller);
  }

  /** A traveller that the saved run lacks starts at its home. */
  restore(saved: readonly SavedTraveller[]): void {
    for (const [index, { traveller }] of this.travellers.entries()) {
      const was = saved.find(({ name }) => name === traveller.name);
      const each = was ? restoredTraveller(traveller, was, this.regions) : this.travellers[index];
      const expected = was && !was.journey ? each.site : undefined;
      if (this.regions.some((region) => gateOf(region).has(traveller.name) !== (region === expected)))
        throw new Refusal(`this run is damaged: the sites disagree on where ${traveller.name} is`);
      this.travellers[index] = each;
      if (was) bind(each, each.bound);
      else enterHome(each);
    }
  }

  private arrive(each: TravellerState, { from, arrives }: Journey, time: number): void {
    if (time < arrives) return;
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
    const taken = gateOf(from).release(traveller.name, to.name);
    bind(each, undefined);
    const passed = way.map(({ site, seconds }) => ({ site: this.regions[site], time: roundedTime(time + seconds) }));
    each.journey = { from, departs: time, arrives: passed[passed.length - 1].time, way: passed };
    each.site = to;
    each.pack = joined(each.pack, taken);
    this.emit?.({ kind: 'departure', site: from.name, time, traveller: traveller.name, destination: to.name });
  }

  /** Binds a traveller whose stay is over for the next stop of its route, or for a random neighbour if it roams. */
  private moveOn(each: TravellerState): void {
    const { route, roams } = each.traveller;
    const here = this.regions.indexOf(each.site);
    if (route) {
      while (route[each.stop % route.length] === here) each.stop++;
      each.stop %= route.length;
      bind(each, this.regions[route[each.stop]]);
      return;
    }
    const near = roams ? this.roads.neighboursOf(here) : [];
    if (near.length === 0) return;
    const random = new Random(this.seed, -1, this.travellers.indexOf(each), Math.round(each.since * 1000));
    bind(each, this.regions[near[random.below(near.length)]]);
  }

  private wayBetween(from: Region, to: Region): Way | undefined {
    return this.roads.wayBetween(this.regions.indexOf(from), this.regions.indexOf(to));
  }

  /** Regions step in their order, so a journey that takes no time has just missed the step of an earlier region. */
  private dueAtEnd({ from, departs, arrives }: Journey, to: Region): number {
    const isMissed = arrives === departs && this.regions.indexOf(to) < this.regions.indexOf(from);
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
