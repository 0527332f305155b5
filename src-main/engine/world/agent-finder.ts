import { atan2 } from '../base/maths';
import { nearestName } from '../base/nearest-name';
import { Refusal } from '../base/refusal';
import type { Point } from '../regions/observer';
import type { AgentTracker } from '../regions/planning/places/agent-tracker';
import { worldName } from '../regions/planning/region/plain-turns';
import { trackerFor } from '../regions/planning/region/site-agents';
import { SiteRegion } from '../regions/planning/region/site-region';
import type { AgentPoints } from '../regions/planning/site/agent-views';
import { figureOf } from './maps/views';
import { gatePoint } from './travel/gate-point';
import type { Journey, TravellerState } from './travel/traveller';
import type { World } from './world';

/** The residents of one site: their world-wide names, and their lanes among all the agents that the site knows of. */
interface Residents {
  agents: readonly string[];
  names: string[];
  lanes: Int32Array;
}

const finders = new WeakMap<World, AgentFinder>();

export function emptyPoints(count: number): AgentPoints {
  const [x, y, heading] = [0, 0, 0].map(() => new Float32Array(count));
  return { x, y, heading, level: new Uint8Array(count) };
}

/**
 * Finds the agents of a whole world: the residents of each site in turn, and then the travellers, wherever they are. It
 * never changes the run.
 */
export class AgentFinder {
  private revision = 0;
  private readonly trackers = new Map<string, { region: SiteRegion; tracker: AgentTracker }>();
  private readonly residents = new Map<string, Residents>();
  /** Where each traveller was last shown at a site, and when. A journey begins there. */
  private readonly lastSeen = new Map<string, { x: number; y: number; time: number }>();

  private constructor(private readonly world: World) {}

  static of(world: World): AgentFinder {
    const finder = finders.get(world) ?? new AgentFinder(world);
    finders.set(world, finder);
    return finder;
  }

  /** Returns what follows the agents of a site, also across an edit or a creation that builds the site again. */
  trackerOf(region: SiteRegion): AgentTracker {
    const known = this.trackers.get(region.name);
    if (known?.region === region) return known.tracker;
    const tracker = trackerFor(region, known?.tracker);
    this.trackers.set(region.name, { region, tracker });
    return tracker;
  }

  /** The world-wide names of the residents of some sites, and then of all travellers. */
  names(sites: readonly SiteRegion[]): string[] {
    const travellers = this.world.travel.travellers.map(({ traveller }) => traveller.name);
    return [...sites.flatMap((site) => this.residentsOf(site).names), ...travellers];
  }

  /** The positions in the order of `names`. `revision` changes when that list does. */
  positions(sites: readonly SiteRegion[]): AgentPoints & { revision: number } {
    const { travel } = this.world;
    const groups = sites.map((site) => this.residentsOf(site).lanes);
    const points = emptyPoints(groups.reduce((sum, { length }) => sum + length, travel.travellers.length));
    let first = 0;
    for (const [index, lanes] of groups.entries()) {
      this.write(sites[index], lanes, points, first);
      first += lanes.length;
    }
    const wanted = new Set<unknown>(sites);
    for (const each of travel.travellers) {
      if (each.journey || wanted.has(each.site)) this.writeTraveller(each, points, first);
      else points.x[first] = points.y[first] = Number.NaN;
      first++;
    }
    return { ...points, revision: this.revision };
  }

  /** Writes where some agents of a site are, from entry `first` on. On a crowd map, those indoors are not to be seen. */
  write(site: SiteRegion, lanes: ArrayLike<number>, points: AgentPoints, first: number): void {
    const { time, maps } = this.world;
    const tracker = this.trackerOf(site);
    const crowd = maps.crowds.get(site);
    tracker.write(time, lanes, points, first);
    if (!crowd) return;
    const { agents } = tracker.reader;
    for (let index = 0, at = first; index < lanes.length; index++, at++) {
      const figure = figureOf(crowd, agents[lanes[index]]);
      if (!figure) continue;
      [points.x[at], points.y[at]] = figure.body === 'indoors' ? [Number.NaN, Number.NaN] : figure.at;
      points.heading[at] = figure.heading;
      if (figure.body === 'indoors') points.level[at] = 0;
    }
  }

  /** Returns an agent's lane at a site. It throws a `Refusal` if the site has no such agent. */
  laneOf(region: SiteRegion, agent: string): number {
    const { site } = region;
    const agents = this.trackerOf(region);
    const lane = agents.laneOf(agent);
    if (lane >= 0) return lane;
    const nearest = nearestName(agent, agents.reader.agents);
    throw new Refusal(`there is no agent "${agent}"${nearest ? `; did you mean "${worldName(site, nearest)}"?` : ''}`);
  }

  /** A traveller on the road counts as running at level 1. */
  writeTraveller({ traveller: { name }, site, journey }: TravellerState, points: AgentPoints, at: number): void {
    const { time } = this.world;
    if (journey) {
      this.writeJourney(name, journey, points, at);
      return;
    }
    if (!(site instanceof SiteRegion)) return;
    this.write(site, [this.laneOf(site, name)], points, at);
    if (points.level[at] > 0) this.lastSeen.set(name, { x: points.x[at], y: points.y[at], time });
  }

  /**
   * Without a car, the way runs straight from the gate of one site, through the centres of those that it passes, to the
   * other's gate.
   */
  private writeJourney(name: string, { way, departs, car }: Journey, points: AgentPoints, at: number): void {
    const { time, travel } = this.world;
    const pose = car && (travel.cars?.poseOf(car.id) ?? car.parked);
    points.level[at] = 1;
    if (pose) {
      [points.x[at], points.y[at]] = pose.at;
      points.heading[at] = pose.heading;
      return;
    }
    const next = way.findIndex((stop) => stop.time > time);
    const leg = Math.max(next < 0 ? way.length - 1 : next, 1);
    const [[fromX, fromY], [toX, toY]] = [leg - 1, leg].map((index): Readonly<Point> => {
      const { site } = way[Math.min(index, way.length - 1)];
      if (!(site instanceof SiteRegion)) return [0, 0];
      if (index >= way.length - 1) return gatePoint(site, 'arrives') ?? site.site.position;
      if (index > 0) return site.site.position;
      const seen = this.lastSeen.get(name);
      const wasJustSeen = seen && seen.time >= departs - site.stepSeconds;
      return gatePoint(site, 'leaves') ?? (wasJustSeen ? [seen.x, seen.y] : site.site.position);
    });
    const share = next < 1 ? 1 : (time - way[leg - 1].time) / (way[leg].time - way[leg - 1].time);
    points.x[at] = fromX + (toX - fromX) * share;
    points.y[at] = fromY + (toY - fromY) * share;
    points.heading[at] = atan2(toY - fromY, toX - fromX);
  }

  private residentsOf(region: SiteRegion): Residents {
    const { site } = region;
    const { agents } = this.trackerOf(region).reader;
    const known = this.residents.get(site.name);
    if (known?.agents === agents) return known;
    const travellers = new Set(site.project.life.travellers.names);
    const lanes = Int32Array.from([...agents.keys()].filter((lane) => !travellers.has(agents[lane])));
    const names = Array.from(lanes, (lane) => worldName(site, agents[lane]));
    if (known && known.names.join() !== names.join()) this.revision++;
    this.residents.set(site.name, { agents, names, lanes });
    return { agents, names, lanes };
  }
}
