import { callFromText } from '../../pddl/model';
import { CrowdSimulation } from '../../regions/crowd/simulation';
import { stateFrom, storedState } from '../../regions/map/stored-state';
import type { Viewpoint } from '../../regions/map/views';
import type { PlacedObserver } from '../../regions/observer';
import { LONGEST_TURN_SECONDS, OFF_MAP } from '../../regions/planning/maps/map-places';
import type { SiteMap } from '../../regions/planning/maps/world-maps';
import { readersOf } from '../../regions/planning/region/site-agents';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import { ABSENT, type AgentReader, Motion } from '../../regions/planning/site/agent-reader';
import type { RegionOptions } from '../../regions/region';
import { CrowdSight } from './crowd-sight';
import { MapRun, type SavedMap } from './map-run';
import { Promotions, type PromotionsState } from './promotions';
import { SAMPLE_SECONDS } from './trail';
import type { Walker } from './walker';
import { type BodiesState, WalkerBodies } from './walker-bodies';

/** An agent asks for its next walk one turn after the last has ended, or one more if it has to wait for a plan. */
const LEAD_TURNS = 2;

interface State {
  bodies?: BodiesState;
  promotions?: PromotionsState;
  /** What the observer could see in the latest tick. */
  viewpoint: Viewpoint | undefined;
  /** How many walks have ended, and their seconds in all. */
  walks: number;
  walkSeconds: number;
}

const START: State = { bodies: undefined, promotions: undefined, viewpoint: undefined, walks: 0, walkSeconds: 0 };

/**
 * Joins a site to its crowd map. The map carries out the agents' moves: an agent who chooses one waits while its body
 * walks, and the move happens at the end of the turn in which the body arrives. The two meet only between turns.
 */
export class SiteCrowd {
  readonly bodies: WalkerBodies;
  readonly promotions: Promotions;
  private sight: CrowdSight | undefined;
  private walks: number;
  private walkSeconds: number;
  private readonly reader: () => AgentReader;
  private readonly motion = new Motion();
  private readonly sampleTicks: number;

  private constructor(
    readonly site: SiteRegion,
    readonly map: SiteMap,
    readonly run: MapRun,
    { reporting }: RegionOptions,
    state: State,
  ) {
    const { simulation, stepSeconds } = run.region;
    if (!(simulation instanceof CrowdSimulation)) throw new Error('the map of a site is a crowd');
    this.bodies = new WalkerBodies(simulation.crowd, run, site.site.crowd?.extras !== undefined, state.bodies);
    this.promotions = new Promotions(site, map, run, this.bodies, reporting, state.promotions);
    this.sight = state.viewpoint && new CrowdSight(state.viewpoint, map.scenario.model);
    this.walks = state.walks;
    this.walkSeconds = state.walkSeconds;
    this.reader = readersOf(site);
    this.sampleTicks = Math.max(Math.floor(SAMPLE_SECONDS / stepSeconds + 1e-9), 1);
  }

  /** `promoted` are agents who came from an earlier crowd of this site. */
  static start(site: SiteRegion, map: SiteMap, options: RegionOptions, promoted: readonly string[] = []): SiteCrowd {
    const crowd = new SiteCrowd(site, map, MapRun.start(map, options, site.time), options, START);
    for (const name of promoted) crowd.promotions.remember(crowd.bodies.named(name));
    return crowd;
  }

  /** Gives nothing where the saved state does not fit the map. */
  static restore(site: SiteRegion, map: SiteMap, options: RegionOptions, saved: SavedMap): SiteCrowd | undefined {
    const state = saved.named && stateFrom(saved.named, START);
    const run = state && MapRun.restore(map, saved, options);
    return run && new SiteCrowd(site, map, run, options, state);
  }

  /** The map never runs past the end of the turn under way, so a held site holds it too. */
  runTo(time: number, observerAt: (time: number) => PlacedObserver | undefined, reach: number): void {
    const { run, bodies, promotions, sampleTicks } = this;
    run.runTo(Math.min(time, this.site.stepEnd), observerAt, reach, (viewpoint) => {
      this.sight = viewpoint && new CrowdSight(viewpoint, this.map.scenario.model);
      bodies.look(this.sight, reach);
      bodies.settle();
      if (bodies.crowd.ticks % sampleTicks !== 0) return;
      bodies.sample(this.sight);
      promotions.watch(this.sight, sampleTicks * run.region.stepSeconds);
    });
  }

  /** Makes the site hand over its walks. A site may get a new simulator, so call this before each of its turns. */
  takeWalks(): void {
    const { places } = this.map;
    this.site.simulation.control.walks.isWalk ??= (agent, call) => places.destinationOf(agent, call) !== undefined;
  }

  /** Ends the walks that are over, and begins those that the turn has handed over. */
  afterTurn(): void {
    for (const walker of this.bodies.walkers.values()) {
      if (walker.walk?.isOver) this.endWalk(walker, walker.walk);
      else if (walker.lead > 0) walker.lead--;
    }
    this.followFacts();
    this.site.simulation.control.walks.moved.clear();
    this.promotions.review(this.sight);
  }

  /** Brings the walkers in line with the site. Call it after anything has changed that. */
  followFacts(): void {
    const { site, bodies, motion } = this;
    const { simulation } = site;
    this.takeWalks();
    if (simulation.level < simulation.project.levels.length) return;
    const reader = this.reader();
    // A command to the site outdates its reader, so all reading comes first.
    const commands: (() => void)[] = [];
    for (const [lane, name] of reader.agents.entries()) {
      const walker = bodies.named(name);
      reader.readMotion(lane, motion);
      if (motion.place === ABSENT) this.promotions.dismiss(walker);
      const command = this.follow(walker, reader.objects[motion.place], () => this.onwardOf(reader, lane));
      if (command) commands.push(command);
    }
    if (bodies.walkers.size > reader.agents.length) this.dropAllBut(new Set(reader.agents));
    for (const command of commands) command();
    bodies.settle();
  }

  /** The counters of the named agents' walks. */
  counters(): Record<string, number> {
    return { walks: this.walks, 'mean walk time': this.walkSeconds / (this.walks || 1) };
  }

  fork(site: SiteRegion, map: SiteMap, options: RegionOptions): SiteCrowd {
    return new SiteCrowd(site, map, this.run.fork(map, options), options, this.state());
  }

  save(): SavedMap {
    const promoted = this.promotions.walkers.map(({ name }) => name);
    return { ...this.run.save(), named: storedState(this.state()), ...(promoted.length > 0 && { promoted }) };
  }

  private state(): State {
    const { bodies, promotions, sight, walks, walkSeconds } = this;
    return {
      bodies: bodies.state(),
      promotions: promotions.state(),
      viewpoint: sight?.cone.viewpoint,
      walks,
      walkSeconds,
    };
  }

  /** Where the move can no longer happen, the agent stays where the facts put it, and waits until its body is back. */
  private endWalk(walker: Walker, { place, area, since }: NonNullable<Walker['walk']>): void {
    const { commands, time } = this.site;
    const { name: agent } = walker;
    walker.walk = undefined;
    if (!commands.endWalk({ agent, end: 'arrived' })) {
      commands.awaitBody({ agent });
      return;
    }
    Object.assign(walker, { place, area, lead: LEAD_TURNS });
    this.walks++;
    this.walkSeconds += time - since;
  }

  /** Makes one walker follow what its site says of it, and returns what the site must be told in turn. */
  private follow(walker: Walker, place: string | undefined, onward: () => number): (() => void) | undefined {
    const { site, bodies } = this;
    const { places } = this.map;
    const { name: agent } = walker;
    const awaited = site.simulation.control.walks.of(agent);
    const end = (how: 'blocked' | 'dropped') => () => void site.commands.endWalk({ agent, end: how });
    if (place !== walker.place) {
      const wasPlaced = walker.place !== undefined;
      const area = places.areaOf(place);
      const mustMove = area !== walker.area || walker.walk !== undefined;
      const goesOnFoot = mustMove && this.mayGoOnFoot(walker, area);
      if (goesOnFoot) bodies.send(walker, area);
      else if (mustMove) bodies.put(walker, area);
      Object.assign(walker, { place, area, walk: undefined }, mustMove && { lead: 0 });
      if (goesOnFoot)
        return () => {
          if (awaited) end('dropped')();
          site.commands.awaitBody({ agent });
        };
      if (awaited && wasPlaced && mustMove) return end('dropped');
    }
    if (awaited?.action === undefined) {
      walker.walk = undefined;
      if (walker.lead === 0 && walker.area !== OFF_MAP) bodies.send(walker, walker.area);
      return awaited && !walker.isWalking ? end('dropped') : undefined;
    }
    if (walker.walk) return undefined;
    const { action, since } = awaited;
    const destination = places.destinationOf(agent, callFromText(action));
    if (destination === undefined || walker.area === OFF_MAP) return end('dropped');
    const area = places.areaOf(destination);
    if (!bodies.canReach(walker, area)) return end('blocked');
    bodies.send(walker, area);
    const next = site.stride > LONGEST_TURN_SECONDS ? OFF_MAP : onward();
    const isOnTheWay = next !== OFF_MAP && bodies.canReach(walker, next);
    walker.walk = {
      action,
      place: destination,
      area,
      onward: isOnTheWay ? next : OFF_MAP,
      since,
      isOver: !walker.isWalking,
    };
    walker.lead = 0;
    if (isOnTheWay) bodies.passThrough(walker);
    return undefined;
  }

  /** Whether a body follows on foot, where an action that is no walk has put its agent at another area. */
  private mayGoOnFoot(walker: Walker, area: number): boolean {
    const { control, project } = this.site.simulation;
    const { name, heading } = walker;
    if (!control.walks.moved.has(name) || area === OFF_MAP || heading === OFF_MAP) return false;
    const isGames = project.settings.controlled.includes(name) || control.handover.pendingOf(name) !== undefined;
    return !isGames && this.bodies.canReach(walker, area);
  }

  /** The area that an agent's plan goes to straight after the walk under way, so that its body need not stop between. */
  private onwardOf(reader: AgentReader, lane: number): number {
    const { places } = this.map;
    const [next] = reader.report(lane).plan;
    return places.areaOf(next && places.destinationOf(reader.agents[lane], next));
  }

  /** An edit of the project may have removed agents. */
  private dropAllBut(agents: ReadonlySet<string>): void {
    const { bodies, promotions } = this;
    for (const walker of bodies.walkers.values()) {
      if (agents.has(walker.name)) continue;
      promotions.dismiss(walker);
      bodies.forget(walker);
    }
  }
}
