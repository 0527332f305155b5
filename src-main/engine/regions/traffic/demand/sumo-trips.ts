import { countText, withCommas } from '../../../base/count-text';
import type { Diagnostic } from '../../../pddl/diagnostic';
import { LineIndex, type Span } from '../../../pddl/syntax/line-index';
import type { SumoPlan } from '../city/sumo-plan';
import { type Attributes, reportingFaults, SumoFault, SumoReader } from '../city/sumo-xml';
import type { Link, Network } from '../network/network';
import type { Router } from '../network/router';
import { isPossible, type Journey, MAX_TRIPS, type Trip } from './trip';

/** SUMO ends a flow after a day, unless it says otherwise. */
const DAY = 86_400;
const CAR_CLASSES = ['passenger', 'private', 'taxi', 'hov', 'evehicle', 'vip', 'delivery', 'authority', 'emergency'];
const NOT_CARS = ['person', 'personFlow', 'container', 'containerFlow'];
const BUILT_IN_OTHERS = ['DEFAULT_BIKETYPE', 'DEFAULT_PEDTYPE', 'DEFAULT_RAILTYPE'];

/** A vehicle, a trip or a flow as it is written. */
interface Entry {
  name: string;
  type: string;
  departures: number[];
  /** The whole route, or else the edges at which the trip starts, passes and ends. */
  edges: string[] | undefined;
  isWhole: boolean;
  span: Span;
}

/**
 * Reads the vehicles, trips and flows of a SUMO route file. Those that no car can drive are left out with a warning.
 * Returns `undefined` after an error.
 */
export function sumoTrips(
  { text, file, report }: { text: string; file: string; report(diagnostic: Diagnostic): void },
  { plan, network, router }: { plan: SumoPlan; network: Network; router: Router },
): Trip[] | undefined {
  const lines = new LineIndex(text, file);
  const linkOf = new Map<string | undefined, Link>();
  for (const link of network.links.values())
    linkOf.set(plan.edgeOfLink.get(network.map.plannedLink(link.id))?.id, link);
  const journeyOf = ({ name, edges, isWhole, span }: Entry): Journey | undefined => {
    if (!edges?.length) throw new SumoFault(`"${name}" needs a route, or the edges "from" and "to"`, span);
    const unknown = edges.find((edge) => !plan.net.edges.has(edge));
    if (unknown !== undefined) throw new SumoFault(`the network has no edge "${unknown}"`, span);
    const links = edges.flatMap((edge) => linkOf.get(edge) ?? []);
    if (
      links.length < edges.length ||
      (isWhole && !links.every((link, at) => at === 0 || joins(links[at - 1], link)))
    ) {
      return undefined;
    }
    const via = !isWhole && links.length > 2 ? links.slice(1, -1).map(({ exits }) => exits) : undefined;
    const [from, to] = [{ lanes: links[0].entries }, { lanes: links[links.length - 1].exits }];
    const journey = { from, to, via, links: isWhole ? links : undefined, stops: false };
    return isPossible(router, journey) ? journey : undefined;
  };
  return reportingFaults(lines, 'bad-trip', report, () => {
    const { entries, others, otherTypes } = new TripReader(text).read();
    const journeys = new Map<string, Journey | undefined>();
    const impossible: Span[] = [];
    const trips: Trip[] = [];
    for (const entry of entries) {
      if (otherTypes.has(entry.type)) {
        others.push(entry.span);
        continue;
      }
      const key = `${entry.isWhole} ${entry.edges?.join(' ')}`;
      if (!journeys.has(key)) journeys.set(key, journeyOf(entry));
      const journey = journeys.get(key);
      if (journey) for (const depart of entry.departures) trips.push({ name: entry.name, depart, journey });
      else impossible.push(entry.span);
    }
    const warn = ([first, ...rest]: Span[], cause: string): void => {
      if (!first) return;
      const message = `${cause}, so it is left out${rest.length > 0 ? `, with ${countText(rest.length, 'more such tag')}` : ''}`;
      report({ ...lines.place(first), severity: 'warning', code: 'skipped-trip', message });
    };
    warn(others, 'this is not a car');
    warn(impossible, 'no car can drive this trip on the lanes that are open to cars');
    return trips;
  });
}

function joins(from: Link, to: Link): boolean {
  return from.exits.some(({ turns }) => turns.some((turn) => turn.to.link === to));
}

class TripReader extends SumoReader {
  private readonly entries: Entry[] = [];
  /** The tags of people and goods, and the types of vehicles that are not cars. */
  private readonly others: Span[] = [];
  private readonly otherTypes = new Set(BUILT_IN_OTHERS);
  private readonly routes = new Map<string, string[]>();
  private entry: Entry | undefined;
  /** The name of the distribution of routes that is open. Its first route stands for all. */
  private distribution: string | undefined;
  private tripCount = 0;

  read() {
    this.walk();
    return { entries: this.entries, others: this.others, otherTypes: this.otherTypes };
  }

  protected open(tag: string, attributes: Attributes): void {
    if (this.depth === 1) {
      if (tag !== 'routes' && tag !== 'additional') this.fail(`a SUMO route file starts with <routes>, not <${tag}>`);
    } else if (tag === 'vType') {
      if (!CAR_CLASSES.includes(attributes.vClass ?? 'passenger')) this.otherTypes.add(this.required(attributes, 'id'));
    } else if (tag === 'route') this.openRoute(attributes);
    else if (tag === 'routeDistribution') this.distribution = attributes.id;
    else if (tag === 'vehicle' || tag === 'trip' || tag === 'flow') this.openEntry(tag, attributes);
    else if (NOT_CARS.includes(tag)) this.others.push(this.span());
  }

  protected closeChild(): void {
    this.entry = this.distribution = undefined;
  }

  private openRoute(attributes: Attributes): void {
    const { entry, routes, distribution } = this;
    const { id, refId } = attributes;
    const edges = refId === undefined ? wordsOf(this.required(attributes, 'edges')) : this.routeNamed(refId);
    if (id !== undefined) routes.set(id, edges);
    if (distribution !== undefined && !routes.has(distribution)) routes.set(distribution, edges);
    if (entry && !entry.isWhole) Object.assign(entry, { edges, isWhole: true });
  }

  private routeNamed(name: string): string[] {
    return this.routes.get(name) ?? this.fail(`there is no route "${name}" before this`);
  }

  private openEntry(tag: string, attributes: Attributes): void {
    const { route, from, to, via = '', type = '' } = attributes;
    const name = this.required(attributes, 'id');
    const departures = tag === 'flow' ? this.flowTimes(attributes) : [this.time(this.required(attributes, 'depart'))];
    this.makeRoomFor(departures.length);
    this.tripCount += departures.length;
    const ends = from === undefined || to === undefined ? undefined : [from, ...wordsOf(via), to];
    const edges = route === undefined ? ends : this.routeNamed(route);
    this.entry = { name, type, departures, edges, isWhole: route !== undefined, span: this.span() };
    this.entries.push(this.entry);
  }

  /** The cars of a flow leave evenly, also where SUMO would draw their times. */
  private flowTimes(attributes: Attributes): number[] {
    const { begin = '0', end, number, period, probability } = attributes;
    const perHour = attributes.vehsPerHour ?? attributes.perHour;
    const perSecond = probability ?? /^exp\((.*)\)$/.exec(period ?? '')?.[1];
    const first = this.time(begin);
    const seconds = end === undefined ? DAY : this.time(end) - first;
    const most = number === undefined ? undefined : this.number(number);
    let gap = most === undefined ? undefined : seconds / most;
    if (perSecond !== undefined) gap = 1 / this.number(perSecond);
    else if (period !== undefined) gap = this.seconds(period);
    else if (perHour !== undefined) gap = 3600 / this.number(perHour);
    if (gap === undefined) this.fail('this <flow> needs "number", "period", "vehsPerHour" or "probability"');
    if (gap < 0) this.fail('this <flow> ends before it begins, or has a rate below 0');
    const count = Math.max(most ?? Math.ceil(seconds / gap - 1e-9), 0) || 0;
    this.makeRoomFor(count);
    return Number.isFinite(gap) ? Array.from({ length: count }, (_, at) => first + at * gap) : [];
  }

  private time(written: string): number {
    const time = written === 'begin' ? 0 : this.seconds(written);
    return time >= 0 ? time : this.fail('a time cannot be below 0');
  }

  private makeRoomFor(count: number): void {
    if (this.tripCount + count > MAX_TRIPS) this.fail(`the file passes the limit of ${withCommas(MAX_TRIPS)} trips`);
  }
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
