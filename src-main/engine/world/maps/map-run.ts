import { z } from 'zod';
import { roundedTime } from '../../project/clock';
import { MapRegion } from '../../regions/map/map-region';
import { storedStateSchema } from '../../regions/map/stored-state';
import type { Story, Viewpoint } from '../../regions/map/views';
import type { PlacedObserver, Point } from '../../regions/observer';
import type { PlacedMap } from '../../regions/planning/maps/world-maps';
import { seedOfSite } from '../../regions/planning/region/planning-definition';
import type { RegionOptions } from '../../regions/region';

export const savedMapSchema = z.object({
  name: z.string(),
  fingerprint: z.string(),
  seed: z.int().min(0),
  epoch: z.number().min(0),
  /** Both are absent where they were too large to store. */
  state: storedStateSchema.optional(),
  named: storedStateSchema.optional(),
  /** The agents who came from the crowd. This outlasts an edit of the map, so that they can still be forgotten. */
  promoted: z.array(z.string()).optional(),
});

export type SavedMap = z.infer<typeof savedMapSchema>;

/** A map's region under the clock and in the coordinates of a planning world. */
export class MapRun {
  private constructor(
    readonly map: PlacedMap,
    readonly region: MapRegion,
    private readonly seed: number,
    /** The world time at which the map began. It is later than 0 where an edit has started it again. */
    readonly epoch: number,
  ) {}

  static start(map: PlacedMap, options: RegionOptions, time: number): MapRun {
    const seed = seedOfSite(options.seed, map.name);
    return new MapRun(map, MapRegion.start(map.name, map.scenario, { ...options, seed }), seed, time);
  }

  /** Gives nothing where the saved state is not of this map, or this program cannot use it. */
  static restore(map: PlacedMap, saved: SavedMap, options: RegionOptions): MapRun | undefined {
    const { fingerprint, state, seed, epoch } = saved;
    if (fingerprint !== map.fingerprint || !state) return undefined;
    const region = MapRegion.start(map.name, map.scenario, { ...options, seed }).restored(state);
    return region && new MapRun(map, region, seed, epoch);
  }

  get name(): string {
    return this.map.name;
  }

  /** The world time at which its latest tick ended. */
  get time(): number {
    return roundedTime(this.epoch + this.region.time);
  }

  /**
   * Runs the ticks that end by a world time, with bodies within the share `reach` of the observer's range. `afterTick` is
   * given all that the observer could see during each.
   */
  runTo(
    time: number,
    observerAt: (time: number) => PlacedObserver | undefined,
    reach: number,
    afterTick?: (viewpoint: Viewpoint | undefined) => void,
  ): void {
    const { region } = this;
    for (const end = roundedTime(time - this.epoch); region.stepEnd <= end; ) {
      const viewpoint = this.viewpointOf(observerAt(this.time));
      region.tick(viewpoint && reach < 1 ? { ...viewpoint, range: viewpoint.range * reach } : viewpoint);
      afterTick?.(viewpoint);
    }
  }

  /** Turns a point of the map into one of the world. */
  inWorld([x, y]: Readonly<Point>): Point {
    return [x + this.map.origin[0], y + this.map.origin[1]];
  }

  /** The story of a body, in world time. */
  storyOf(body: number): Story | undefined {
    const { epoch } = this;
    const story = this.region.simulation.story(body);
    return (
      story && {
        ...story,
        episodes: story.episodes.map((each) => ({ ...each, start: each.start + epoch, end: each.end + epoch })),
      }
    );
  }

  /** A map keeps its luck in a fork. */
  fork(map: PlacedMap, options: RegionOptions): MapRun {
    const { region, seed, epoch } = this;
    return new MapRun(map, region.fork({ ...options, seed, seedShift: 0 }), seed, epoch);
  }

  save(): SavedMap {
    const { map, seed, epoch, region } = this;
    return { name: map.name, fingerprint: map.fingerprint, seed, epoch, state: region.save() };
  }

  /**
   * An observer with a `range` sees so far in all directions, and any other as the map's own settings say. Of several
   * observers, the one nearest to the map counts.
   */
  private viewpointOf(observer: PlacedObserver | undefined): Viewpoint | undefined {
    const { origin, scenario } = this.map;
    const { min, max } = scenario.layout.bounds;
    let nearest: Viewpoint | undefined;
    let least = Number.POSITIVE_INFINITY;
    for (const { at, heading, range } of observer ? [observer, ...(observer.others ?? [])] : []) {
      if (!at) continue;
      const [x, y] = [at[0] - origin[0], at[1] - origin[1]];
      const away = Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1], 0);
      if (away >= least) continue;
      const own = scenario.settings.observer;
      const fieldOfView = range === undefined ? own.fieldOfView : 360;
      nearest = { at: [x, y], heading: heading ?? 0, range: range ?? own.range, fieldOfView };
      least = away;
    }
    return nearest && least <= nearest.range ? nearest : undefined;
  }
}
