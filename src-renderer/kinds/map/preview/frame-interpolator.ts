import type { Bodies, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import type { MapView } from '../../../../src-main/engine/studio/maps/views';

type Moment = Pick<MapView, 'time' | 'frame' | 'viewpoint'>;

/** Two frames are not interpolated if they lie further apart than this in real time or in world time. */
const LONGEST_GLIDE = { ms: 400, worldSeconds: 1 };
/** A body that moves faster than this has jumped, and is not interpolated. */
const FASTEST_METRES_PER_SECOND = 70;

/** Interpolates between the frames of a playing world, so that steps of a tenth of a second look smooth. */
export class FrameInterpolator {
  private from?: Moment;
  private to?: Moment;
  /** For each body of `to`, this holds its index in `from`, or -1 if it is new. */
  private places = new Int32Array();
  private since = 0;
  private ms = 0;

  at(view: Moment, now: number, glides: boolean): { bodies: Bodies; viewpoint?: Viewpoint; isMoving: boolean } {
    if (view !== this.to) this.take(view, now, glides);
    const { from, places } = this;
    const share = (now - this.since) / this.ms;
    const { bodies } = view.frame;
    if (!glides || !from || !(share < 1)) return { bodies, viewpoint: view.viewpoint, isMoving: false };
    const reach = FASTEST_METRES_PER_SECOND * (view.time - from.time);
    const old = from.frame.bodies;
    const [x, y, heading] = [bodies.x.slice(), bodies.y.slice(), bodies.heading.slice()];
    for (let body = 0; body < places.length; body++) {
      const place = places[body];
      if (place < 0 || Math.abs(x[body] - old.x[place]) + Math.abs(y[body] - old.y[place]) > reach) continue;
      x[body] = between(old.x[place], x[body], share);
      y[body] = between(old.y[place], y[body], share);
      heading[body] = turned(old.heading[place], heading[body], share, 2 * Math.PI);
    }
    return {
      bodies: { ...bodies, x, y, heading },
      viewpoint: glided(from.viewpoint, view.viewpoint, share, reach),
      isMoving: true,
    };
  }

  private take(view: Moment, now: number, glides: boolean): void {
    const seconds = view.time - (this.to?.time ?? Infinity);
    this.ms = now - this.since;
    this.since = now;
    const isJoined = glides && seconds > 0 && seconds <= LONGEST_GLIDE.worldSeconds && this.ms <= LONGEST_GLIDE.ms;
    this.from = isJoined ? this.to : undefined;
    this.to = view;
    if (!this.from) return;
    const old = this.from.frame.bodies.ids;
    let placeOf: Map<number, number> | undefined;
    this.places = Int32Array.from(view.frame.bodies.ids, (id, index) => {
      if (old[index] === id) return index;
      placeOf ??= new Map(Array.from(old, (each, place) => [each, place]));
      return placeOf.get(id) ?? -1;
    });
  }
}

function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Interpolates between two angles the short way round. `circle` is a full turn in their unit. */
function turned(from: number, to: number, share: number, circle: number): number {
  return between(from, to - circle * Math.round((to - from) / circle), share);
}

function glided(
  from: Viewpoint | undefined,
  to: Viewpoint | undefined,
  share: number,
  reach: number,
): Viewpoint | undefined {
  if (!from || !to || Math.hypot(to.at[0] - from.at[0], to.at[1] - from.at[1]) > reach) return to;
  return {
    ...to,
    at: [between(from.at[0], to.at[0], share), between(from.at[1], to.at[1], share)],
    heading: turned(from.heading, to.heading, share, 360),
  };
}
