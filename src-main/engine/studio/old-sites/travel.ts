import { nearestName } from '../../base/nearest-name';
import { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import { type Project, SELF, type TravellerDefinition } from '../../project/project';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import { type Belongings, belongingsOf, enter, exitCondition, isReadyToLeave, leave } from './gateway';
import { Roads } from './roads';
import type { SiteRun } from './site-run';

export interface Journey {
  from: SiteRun;
  departs: number;
  /** It enters with the first turn of its destination that ends at or after this. */
  arrives: number;
  /** The sites along the roads, ends included, and when it passes each. It enters only the last. */
  way: { site: SiteRun; time: number }[];
}

/** A traveller is at exactly one site, or on a journey to it. */
export interface TravellerRun {
  traveller: TravellerDefinition;
  site: SiteRun;
  journey?: Journey;
  /** When it entered its latest site. */
  since: number;
  /** Where it goes as soon as it can leave. */
  bound?: SiteRun;
  /** The index of the stop of its route that it heads for next. */
  stop: number;
  /** On the road all that it carries; at a site, what that has no objects for. */
  pack: Belongings;
  /** Why it could not come or go, and the time from which it tries again. */
  hindrance?: { reason: string; until: number };
}

export interface Passage {
  kind: 'departure' | 'arrival';
  site: SiteRun;
  traveller: TravellerRun;
  turn: SiteTurn;
}

/** Moves travellers between sites. They come and go only where a site's turn ends. */
export class Travel {
  readonly travellers: TravellerRun[];
  readonly roads: Roads;

  constructor(
    project: Project,
    private readonly sites: readonly SiteRun[],
    private readonly seed: number,
  ) {
    this.roads = new Roads(project.geography, project.settings.travel.speed);
    this.travellers = project.geography.travellers.map((traveller) => ({
      traveller,
      site: sites[traveller.home],
      since: 0,
      stop: (traveller.route?.indexOf(traveller.home) ?? -1) + 1,
      pack: traveller.start,
    }));
  }

  /** Puts a traveller into its home. */
  begin(each: TravellerRun): void {
    each.pack = enter(each.site, each.traveller.name, each.site.name, each.pack).packed;
  }

  find(name: string): TravellerRun {
    const wanted = name.trim().toLowerCase().normalize('NFC');
    const found = this.travellers.find(({ traveller }) => traveller.name === wanted);
    if (found) return found;
    const names = this.travellers.map(({ traveller }) => traveller.name);
    const nearest = nearestName(wanted, names);
    throw new Refusal(`there is no traveller "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  }

  /** One that is on the road finishes its journey first. Sending it to where it is calls off its departure. */
  send(each: TravellerRun, to: SiteRun): void {
    if (!this.roads.wayBetween(each.site.index, to.index))
      throw new Refusal(`no roads lead from ${each.site.name} to ${to.name}`);
    this.bind(each, to === each.site ? undefined : to);
  }

  /** A traveller that is bound elsewhere makes for the exit of its site. */
  bind(each: TravellerRun, bound: SiteRun | undefined): void {
    const { site, journey, traveller } = each;
    each.bound = bound;
    site.world.setFirstGoal(traveller.name, bound && !journey ? exitCondition(site.site, SELF) : undefined);
  }

  belongingsOf({ site, journey, pack, traveller }: TravellerRun): Belongings {
    if (journey) return pack;
    return joined(pack, belongingsOf(site.world, traveller.name));
  }

  /** By the index of a site, the earliest world time at which a traveller may want to come to it or leave it. */
  dueTimes(): number[] {
    const times = this.sites.map(() => Number.POSITIVE_INFINITY);
    for (const { site, traveller, journey, bound, since } of this.travellers) {
      const movesOn = traveller.route !== undefined || traveller.roams;
      const stayEnds = movesOn ? since + traveller.stay : Number.POSITIVE_INFINITY;
      times[site.index] = Math.min(times[site.index], journey ? dueAtEnd(journey, site) : bound ? 0 : stayEnds);
    }
    return times;
  }

  /** Lets travellers come and go after a turn of the site. */
  attend(site: SiteRun, tell: (passage: Passage) => void): void {
    const { time } = site.world.history;
    for (const each of this.travellers) {
      if (each.site !== site || time < (each.hindrance?.until ?? 0)) continue;
      const kind = each.journey ? 'arrival' : 'departure';
      let turn: SiteTurn | undefined;
      try {
        turn = each.journey ? this.arrive(each, each.journey, time) : this.depart(each, time);
        each.hindrance = undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // The search that failed may be long, so each wait is twice the one before.
        each.hindrance = { reason: error.message, until: 2 * time - (each.journey?.arrives ?? each.since) };
      }
      if (turn) tell({ kind, site, traveller: each, turn });
    }
  }

  private arrive(each: TravellerRun, { from, arrives }: Journey, time: number): SiteTurn | undefined {
    if (time < arrives) return undefined;
    const { turn, packed } = enter(each.site, each.traveller.name, from.name, each.pack);
    Object.assign(each, { journey: undefined, since: time, pack: packed });
    this.bind(each, each.bound);
    return turn;
  }

  private depart(each: TravellerRun, time: number): SiteTurn | undefined {
    const { site: from, traveller } = each;
    if (!each.bound && time >= each.since + traveller.stay) this.bind(each, this.nextStop(each));
    const to = each.bound;
    const way = to && isReadyToLeave(from, traveller.name) && this.roads.wayBetween(from.index, to.index);
    if (!way) return undefined;
    const { turn, taken } = leave(from, traveller.name, to.name);
    this.bind(each, undefined);
    const passed = way.map(({ site, seconds }) => ({ site: this.sites[site], time: roundedTime(time + seconds) }));
    each.journey = { from, departs: time, arrives: passed[passed.length - 1].time, way: passed };
    each.site = to;
    each.pack = joined(each.pack, taken);
    return turn;
  }

  private nextStop(each: TravellerRun): SiteRun | undefined {
    const { site, traveller, since } = each;
    const { route, roams } = traveller;
    if (route) {
      while (route[each.stop % route.length] === site.index) each.stop++;
      each.stop %= route.length;
      return this.sites[route[each.stop]];
    }
    const near = roams ? this.roads.neighboursOf(site.index) : [];
    if (near.length === 0) return undefined;
    const random = new Random(this.seed, -1, this.travellers.indexOf(each), Math.round(since * 1000));
    return this.sites[near[random.below(near.length)]];
  }
}

/** Sites take turns in their order, so a journey that takes no time has just missed the turn of an earlier site. */
function dueAtEnd({ from, departs, arrives }: Journey, to: SiteRun): number {
  return arrives === departs && to.index < from.index ? arrives + to.world.turnSeconds / 2 : arrives;
}

function joined(first: Belongings, second: Belongings): Belongings {
  return { facts: [...first.facts, ...second.facts], values: [...first.values, ...second.values] };
}
