import { LimitError } from '../../base/job';
import { roundedTime } from '../../project/clock';
import type { WorldDefinition } from '../../regions/definition';
import { MapRegion } from '../../regions/map/map-region';
import type { Order } from '../../regions/map/views';
import { isSameObserver, type Observer, type PlacedObserver } from '../../regions/observer';
import type { Input } from '../../world/input-log';
import { reloadWorld } from '../../world/saving/reloading';
import type { SavedRun } from '../../world/saving/saved-run';
import { World } from '../../world/world';
import type { Surroundings } from '../playback/playhead';
import { LONGEST_TICK_SECONDS, Playhead } from '../playback/playhead';
import { Samples } from './samples';
import type { MapRequest, MapSetup, MapView } from './views';

export const MAX_CHECKPOINTS = 24;
/** The bodies in all checkpoints together. A larger world has none, and seeks by running from its start. */
export const MAX_CHECKPOINT_BODIES = 400_000;
export const MAX_CENSUS_SAMPLES = 1024;
const FIRST_CHECKPOINT_SECONDS = 2;
const FIRST_CENSUS_SECONDS = 0.2;
/** The pace is measured over this many real seconds, and told where it is below this share of the speed. */
const PACE = { seconds: 1, share: 0.8 };

/**
 * Plays a crowd, traffic or units map. A map keeps no history, so the playhead goes back by forking an earlier copy of
 * the world (a checkpoint) and letting that play the input log again. A new input replaces all that lay ahead.
 */
export class MapPlayhead extends Playhead {
  protected current: World;
  protected checkpoints: Samples<World>;
  protected censuses: Samples<number[]>;
  protected targetTick: number | undefined;
  /** Where the designer has put the observer. The world is told when it next runs on, so looking back loses nothing. */
  private waiting: Observer | undefined;
  /** The world seconds that playing has called for and that do not yet make a tick. */
  private owed = 0;
  private measure = { speed: 0, realSeconds: 0, worldSeconds: 0, pace: undefined as number | undefined };
  /** It is false once a tick has thrown, which may have left the simulation half way. */
  private isSound = true;

  constructor(
    world: World,
    private readonly surroundings: Surroundings,
  ) {
    super();
    this.current = world;
    this.checkpoints = new Samples(Math.max(1, this.tickAt(FIRST_CHECKPOINT_SECONDS)), MAX_CHECKPOINTS);
    this.censuses = new Samples(Math.max(1, this.tickAt(FIRST_CENSUS_SECONDS)), MAX_CENSUS_SAMPLES);
    this.countBodies();
    this.takeSamples();
  }

  get world(): World {
    return this.current;
  }

  get region(): MapRegion {
    const [region] = this.world.regions;
    if (!(region instanceof MapRegion)) throw new Error(`the window cannot show a ${this.world.definition.kind} world`);
    return region;
  }

  get time(): number {
    return this.world.regions[0].time;
  }

  get end(): number {
    return this.world.inputs.end;
  }

  get isMoving(): boolean {
    return this.playing || this.targetTick !== undefined;
  }

  override get target(): number | undefined {
    return this.targetTick === undefined ? undefined : this.timeAt(this.targetTick);
  }

  override get pace(): number | undefined {
    return this.playing ? this.measure.pace : undefined;
  }

  get observer(): Observer {
    return this.waiting ?? this.world.detail.observer;
  }

  get setup(): MapSetup {
    const { definition, seed, mode } = this.world;
    const { layout, tickSeconds, settings } = this.region.scenario;
    return { name: definition.name, layout, observer: settings.observer, tickSeconds, seed, mode };
  }

  stop(): void {
    this.playing = false;
    this.targetTick = undefined;
  }

  step(direction: 1 | -1): void {
    this.playing = false;
    this.targetTick = Math.max(0, (this.targetTick ?? this.currentTick) + direction);
    if (direction < 0) this.waiting = undefined;
  }

  /** A time past the end runs the world on to there. The ticks that follow do the work. */
  seek(time: number): void {
    const target = Number.isFinite(time) ? time : this.end;
    this.targetTick = this.tickAt(target);
    if (target <= this.end || this.time < this.end) this.waiting = undefined;
  }

  apply(input: Input): unknown {
    if (input.kind !== 'observe') return this.applyNow(input);
    const isNews = !isSameObserver(input.observer, this.world.detail.observer);
    this.waiting = isNews ? input.observer : undefined;
    return undefined;
  }

  /** Only the run on show keeps its checkpoints, so that many branches take little memory. */
  leave(): void {
    this.stop();
    this.checkpoints.forgetAfter(0);
  }

  /** The observer stays where it was put, unless an edit has changed its path. */
  succeed(previous: Playhead): void {
    if (!(previous instanceof MapPlayhead) || previous.observer === 'path') return;
    const [before, now] = [previous, this].map(({ setup }) => JSON.stringify(setup.observer.path));
    if (before === now) this.applyNow({ kind: 'observe', observer: previous.observer });
  }

  branch(seedShift: number): MapPlayhead {
    const copy = new MapPlayhead(this.world.fork({ seedShift }), this.surroundings);
    copy.checkpoints = this.checkpoints.copy();
    copy.censuses = this.censuses.copy();
    copy.waiting = this.waiting;
    return copy;
  }

  override save(): SavedRun {
    const { spacing, values } = this.censuses;
    return { ...super.save(), censuses: { spacing, counts: values.map((census) => census ?? []) } };
  }

  override restore(saved: SavedRun): void {
    if (!('censuses' in saved && saved.censuses)) return;
    const { spacing, counts } = saved.censuses;
    const levels = this.world.definition.levelNames.length;
    this.censuses = new Samples(spacing, MAX_CENSUS_SAMPLES);
    this.censuses.values = counts.map((census) => (census.length === levels ? census : undefined));
  }

  override reload(definition: WorldDefinition): string[] {
    for (const world of this.checkpoints.values) if (world) reloadWorld(world, definition);
    return super.reload(definition);
  }

  view({ frame, bodies }: MapRequest): MapView {
    const { world, region, censuses, time, end, observer } = this;
    const { simulation } = region;
    const onPath = world.definition.path.at(time);
    const placed: PlacedObserver | undefined =
      observer === 'path' ? onPath : observer === 'away' ? undefined : observer;
    const stories = bodies.flatMap((body) => {
      const story = simulation.story(body);
      return story ? [[body, story] as const] : [];
    });
    const census = world.census();
    const counts = censuses.values.flatMap((each) => each ?? census.map(() => 0));
    return {
      time,
      end,
      observer,
      viewpoint: region.viewpointOf(placed),
      onPath: region.viewpointOf(onPath),
      frame: simulation.frame(frame),
      census,
      history: { seconds: this.timeAt(censuses.spacing), counts: Uint32Array.from(counts) },
      stories: new Map(stories),
      orders: world.inputs.entries.flatMap(({ time, input, outcome = '' }) =>
        input.kind === 'command' ? [{ time, body: (input.args as Order).body, text: outcome }] : [],
      ),
      notices: [...simulation.notices],
    };
  }

  protected move(seconds: number, speed: number, isTimeUp: () => boolean): void {
    if (this.targetTick !== undefined) {
      this.moveTo(this.targetTick, isTimeUp);
      if (this.currentTick === this.targetTick) this.targetTick = undefined;
      return;
    }
    const { time: from, stepSeconds } = this.world.regions[0];
    // A simulation that falls behind is not asked to make up for it.
    this.owed = Math.min(this.owed, stepSeconds) + Math.min(seconds, LONGEST_TICK_SECONDS) * speed;
    const ticks = Math.floor(roundedTime(this.owed / stepSeconds));
    if (ticks > 0) this.moveTo(this.currentTick + ticks, isTimeUp);
    this.owed -= this.time - from;
    this.measurePace(seconds, this.time - from, speed);
  }

  protected get currentTick(): number {
    return this.tickAt(this.time);
  }

  protected tickAt(time: number): number {
    return Math.max(0, Math.round(time / this.world.regions[0].stepSeconds));
  }

  private timeAt(tick: number): number {
    return roundedTime(tick * this.world.regions[0].stepSeconds);
  }

  /** It takes at least one tick before it heeds `isTimeUp`, and the next call goes on from there. */
  private moveTo(target: number, isTimeUp: () => boolean): void {
    const { waiting: observer } = this;
    this.waiting = undefined;
    if (observer) this.applyNow({ kind: 'observe', observer });
    this.jumpNear(target);
    while (this.currentTick < target) {
      try {
        this.world.advanceTo(this.timeAt(this.currentTick + 1));
      } catch (error) {
        this.isSound = error instanceof LimitError && error.limit === 'stopped';
        throw error;
      }
      this.takeSamples();
      if (isTimeUp()) return;
    }
  }

  /** Goes to the last checkpoint before a tick, unless the playhead is already nearer to it. */
  private jumpNear(target: number): void {
    const { world, currentTick } = this;
    const checkpoint = this.checkpoints.before(target);
    if (this.isSound && target >= currentTick && (checkpoint?.tick ?? 0) <= currentTick) return;
    const { definition, seed, mode, inputs } = world;
    this.current =
      checkpoint?.value.fork({ inputs }) ?? new World(definition, { ...this.surroundings, seed, mode, inputs });
    this.isSound = true;
    // The log may have gained inputs at the checkpoint's own time since that was taken.
    this.world.advanceTo(this.world.time);
    this.takeSamples();
  }

  private applyNow(input: Input): unknown {
    const result = this.world.apply(input);
    for (const samples of [this.checkpoints, this.censuses]) samples.forgetAfter(this.currentTick);
    return result;
  }

  private takeSamples(): void {
    const { world, currentTick, checkpoints } = this;
    this.censuses.offer(currentTick, () => this.countBodies());
    checkpoints.offer(currentTick, () => world.fork());
  }

  /** Takes a census, and limits the checkpoints by it. */
  private countBodies(): number[] {
    const census = this.world.census();
    this.checkpoints.limitTo(Math.floor(MAX_CHECKPOINT_BODIES / census.reduce((sum, count) => sum + count, 0)));
    return census;
  }

  private measurePace(realSeconds: number, worldSeconds: number, speed: number): void {
    if (speed !== this.measure.speed) this.measure = { speed, realSeconds: 0, worldSeconds: 0, pace: undefined };
    const { measure } = this;
    measure.realSeconds += realSeconds;
    measure.worldSeconds += worldSeconds;
    if (measure.realSeconds < PACE.seconds) return;
    const pace = (measure.worldSeconds + this.timeAt(1)) / measure.realSeconds;
    this.measure = { speed, realSeconds: 0, worldSeconds: 0, pace: pace < speed * PACE.share ? pace : undefined };
  }
}
