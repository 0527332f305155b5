import { square } from '../../../../base/maths';
import { ViewCone } from '../../../map/view-cone';
import type { Viewpoint } from '../../../map/views';
import type { EventSettings } from '../../model/aggregation-schema';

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

  constructor(
    viewpoint: Viewpoint | undefined,
    events: readonly PlacedEvent[],
    readonly time: number,
  ) {
    this.view = viewpoint && new ViewCone(viewpoint);
    this.events = events.length > 0 ? events.filter(({ start, end }) => start <= time && time < end) : events;
  }

  /** Returns the most by which any point can have come nearer to the view since an earlier moment, in metres. */
  shiftSince({ view: before }: Interest): number {
    const { view } = this;
    if (!view) return 0;
    if (!before || before.range !== view.range || before.halfAngle !== view.halfAngle) return Infinity;
    const turn =
      view.halfAngle < Math.PI
        ? Math.sqrt(square(view.aheadX - before.aheadX) + square(view.aheadY - before.aheadY))
        : 0;
    return Math.sqrt(square(view.x - before.x) + square(view.y - before.y)) + view.range * turn;
  }

  /** Returns the metres from a point to the nearest thing of interest to a group. */
  distanceTo(x: number, y: number, group: number): number {
    let nearest = this.view ? this.view.distanceTo(x, y) : Number.POSITIVE_INFINITY;
    for (const event of this.events) {
      if (event.concerns && !event.concerns[group]) continue;
      nearest = Math.min(nearest, Math.max(Math.sqrt(square(x - event.x) + square(y - event.y)) - event.radius, 0));
    }
    return nearest;
  }
}
