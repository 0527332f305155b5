import { square } from '../../../../base/maths';
import { ViewCone } from '../../../map/view-cone';
import type { Viewpoint } from '../../../map/views';
import type { EventSettings } from '../../model/aggregation-schema';
import { SIGHT_DEPTH, type Sight, type SightLines } from './sight';

/** An event in the form that a run needs. `concerns` has an entry for each group, and is absent if it concerns all. */
export interface PlacedEvent {
  name: string;
  x: number;
  y: number;
  radius: number;
  start: number;
  end: number;
  concerns: boolean[] | undefined;
}

export function placedEvent(event: EventSettings, groupNames: readonly string[]): PlacedEvent {
  const { name, at, radius, start, seconds = Number.POSITIVE_INFINITY, groups } = event;
  const concerns = groups && groupNames.map((group) => groups.includes(group));
  return { name, x: at[0], y: at[1], radius, start, end: start + seconds, concerns };
}

/** Where detail matters at one time: in the observer's view, and at the events that are under way. */
export class Interest {
  readonly view: ViewCone | undefined;
  readonly events: readonly PlacedEvent[];
  private readonly sight: Sight | undefined;

  constructor(
    viewpoint: Viewpoint | undefined,
    events: readonly PlacedEvent[],
    readonly time: number,
    sightLines: SightLines,
  ) {
    this.view = viewpoint && new ViewCone(viewpoint);
    this.sight = this.view && sightLines.from(this.view);
    this.events = events.length > 0 ? events.filter(({ start, end }) => start <= time && time < end) : events;
  }

  /** Whether a disc may be seen: it reaches into the observer's cone, and the walls do not surely hide it. */
  sees(x: number, y: number, radius = 0): boolean {
    return (this.view?.touches(x, y, radius) ?? false) && (this.sight?.shows(x, y, radius) ?? true);
  }

  /** Returns a lower bound on the metres that one must walk from a point to be seen. */
  distanceToView(x: number, y: number): number {
    const toCone = this.view ? this.view.distanceTo(x, y) : Infinity;
    return this.sight && toCone < SIGHT_DEPTH ? Math.max(toCone, this.sight.distanceTo(x, y)) : toCone;
  }

  /** Returns the metres from a point to the nearest thing of interest to a group. */
  distanceTo(x: number, y: number, group: number): number {
    return Math.min(this.distanceToView(x, y), this.distanceToEvents(x, y, group));
  }

  /** Works like `distanceTo` for an observer who sees all round and through walls. It is negative within the range. */
  distanceToRange(x: number, y: number, group: number): number {
    const { view } = this;
    const toRange = view ? Math.sqrt(square(x - view.x) + square(y - view.y)) - view.range : Infinity;
    return Math.min(toRange, this.distanceToEvents(x, y, group));
  }

  /** Returns the most by which `distanceToRange` can have fallen since an earlier moment, in metres. */
  approachSince({ view: before, events }: Interest): number {
    const { view } = this;
    if (this.events.some((event, index) => event !== events[index] && !events.includes(event))) return Infinity;
    if (!view) return 0;
    if (!before) return Infinity;
    return Math.sqrt(square(view.x - before.x) + square(view.y - before.y)) + Math.max(view.range - before.range, 0);
  }

  /** Returns the most by which `distanceTo` can have fallen beyond that, through turning and through new lines of sight. */
  sweepSince({ view: before, sight }: Interest): number {
    const { view } = this;
    if (!view || !before) return 0;
    if (before.halfAngle !== view.halfAngle) return Infinity;
    const turn =
      view.halfAngle < Math.PI
        ? Math.sqrt(square(view.aheadX - before.aheadX) + square(view.aheadY - before.aheadY))
        : 0;
    return view.range * turn + (sight === this.sight ? 0 : SIGHT_DEPTH);
  }

  private distanceToEvents(x: number, y: number, group: number): number {
    let nearest = Infinity;
    for (const event of this.events) {
      if (event.concerns && !event.concerns[group]) continue;
      nearest = Math.min(nearest, Math.max(Math.sqrt(square(x - event.x) + square(y - event.y)) - event.radius, 0));
    }
    return nearest;
  }
}
