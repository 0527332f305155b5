import { MathUtils, Vector3 } from 'three';
import type { SceneFrame, SceneLink, SceneObject } from '../../../../../src-main/engine/scene/scene';
import type { Pose } from '../../../../run/store';

/** An object as it is drawn just now. */
export interface Figure {
  position: Vector3;
  /** The rotation about the vertical, in radians. At 0 the object faces +z. */
  heading: number;
  /** The scale is 0 while the object is absent. */
  scale: number;
  /** The offset that remains from a jump. It shrinks to zero, so that the object glides to its new place. */
  lag: Vector3;
  /** Whether the turn on show is taking it somewhere. */
  isWalking: boolean;
}

export interface ShownLink {
  link: SceneLink;
  /** It goes from 0 to 1 as the link appears, and back as it disappears. */
  presence: number;
  isWanted: boolean;
}

/** The time constant of the easing that smooths a jump, a rotation or an appearance. */
const EASING_SECONDS = 0.11;
const SETTLED = 0.004;
/** A longer gap between two poses is a pause, which clips do not play through. */
const LONGEST_STEP_SECONDS = 0.2;
const UP = new Vector3(0, 1, 0);

/** Animates the site's objects. The poses that it is given may jump, but the motion that it makes is always smooth. */
export class FigureAnimator {
  figures: Figure[] = [];
  /** The links of the frame on show in its order, and then those that are disappearing. */
  links: ShownLink[] = [];
  /** The time of the clips. It runs in real seconds, but only while the poses change. */
  clipSeconds = 0;
  private posedAt = 0;
  private objects: SceneObject[] = [];
  private last?: Pose;
  private wanted: SceneLink[] = [];
  /** The figures and the links that may still change with these frames. Most of a large site stands still. */
  private restless: number[] = [];
  private fading: ShownLink[] = [];

  /** The frame whose facts are on show. */
  get frame(): SceneFrame | undefined {
    return this.last && nearerFrame(this.last);
  }

  /** For each object that acts just now, the name of its action. */
  get actions(): Map<number, string> {
    const { from, progress = 0 } = this.last ?? {};
    const underWay = from?.doings?.filter(({ start, end }) => start <= progress && progress <= end) ?? [];
    return new Map(underWay.map(({ object, action }) => [object, action]));
  }

  /** Moves the animation on by `seconds`. Returns whether it would move further with the same pose. */
  advance(objects: SceneObject[], pose: Pose, seconds: number): boolean {
    const hasNewObjects =
      objects !== this.objects &&
      (objects.length !== this.objects.length || objects.some(({ name }, at) => name !== this.objects[at].name));
    if (hasNewObjects) this.replaceObjects(objects);
    const ease = hasNewObjects ? 1 : 1 - Math.exp(-seconds / EASING_SECONDS);
    const hasJumped = pose.from !== this.last?.from || pose.to !== this.last.to;
    if (nearerFrame(pose).links !== this.wanted) this.want(nearerFrame(pose).links);
    if (hasJumped || objects !== this.objects)
      this.restless = [...objects.keys()].filter((at) => !this.isAtRest(at, pose, objects));
    if (pose !== this.last) {
      const now = performance.now() / 1000;
      this.clipSeconds += Math.min(LONGEST_STEP_SECONDS, now - this.posedAt);
      this.posedAt = now;
    }
    this.objects = objects;
    this.last = pose;
    let isMoving = false;
    for (const at of this.restless) isMoving = this.move(at, pose, ease, hasJumped) || isMoving;
    for (const shown of this.fading) shown.presence = approach(shown.presence, shown.isWanted ? 1 : 0, ease);
    const isGone = ({ presence, isWanted }: ShownLink): boolean => presence === 0 && !isWanted;
    if (this.fading.some(isGone)) this.links = this.links.filter((shown) => !isGone(shown));
    this.fading = this.fading.filter(({ presence, isWanted }) => presence !== (isWanted ? 1 : 0));
    return isMoving || this.fading.length > 0;
  }

  /** Whether an object is a place that already stands at its home, and stays there all through the turn. */
  private isAtRest(at: number, { from, to }: Pose, objects: SceneObject[]): boolean {
    const { role, home } = objects[at];
    const { position, scale, lag } = this.figures[at];
    const isHome = position.x === home[0] && position.z === home[1] && position.y === 0 && lag.lengthSq() === 0;
    return role === 'place' && isHome && scale === 1 && from.anchors[at] === at && to.anchors[at] === at;
  }

  private replaceObjects(objects: SceneObject[]): void {
    this.figures = objects.map(({ model, role }, at) => ({
      position: new Vector3(),
      heading: model && role === 'agent' ? at : 0,
      scale: 0,
      lag: new Vector3(),
      isWalking: false,
    }));
    [this.links, this.fading, this.wanted] = [[], [], []];
    this.last = undefined;
  }

  private want(links: SceneLink[]): void {
    let kept = 0;
    while (kept < links.length && links[kept] === this.wanted[kept]) kept++;
    const keyOf = ({ name, from, to }: SceneLink): string => `${name} ${from} ${to}`;
    const old = new Map(this.links.slice(kept).map((shown) => [keyOf(shown.link), shown]));
    const added = links.slice(kept).map((link) => {
      const key = old.size > 0 ? keyOf(link) : '';
      const presence = old.get(key)?.presence ?? 0;
      old.delete(key);
      return { link, presence, isWanted: true };
    });
    const leaving = Array.from(old.values(), (shown) => ({ ...shown, isWanted: false }));
    this.links = this.links.slice(0, kept).concat(added, leaving);
    this.fading = this.links.filter(({ presence, isWanted }) => !isWanted || presence < 1);
    this.wanted = links;
  }

  private move(at: number, pose: Pose, ease: number, hasJumped: boolean): boolean {
    const { from, to, progress } = pose;
    const figure = this.figures[at];
    const [before, after] = [from.anchors[at] >= 0 ? from : to, to.anchors[at] >= 0 ? to : from];
    const share = MathUtils.smoothstep(progress, 0, 1);
    const isShown = nearerFrame(pose).anchors[at] >= 0;
    const scale = isShown ? MathUtils.lerp(before.scales[at], after.scales[at], share) : 0;
    let heading = figure.heading;
    if (isShown) {
      const [start, end] = [this.spot(at, before), this.spot(at, after)];
      const target = start.clone().lerp(end, share);
      figure.isWalking = before.holders[at] !== after.holders[at] && this.objects[at].role === 'agent';
      if (this.objects[at].role !== 'agent') {
        if (before.holders[at] !== after.holders[at] && !this.isSlide(at, before, after))
          target.y += Math.sin(share * Math.PI) * start.distanceTo(end) * 0.3;
      } else if (before.anchors[at] !== after.anchors[at] && progress > 0)
        heading = Math.atan2(end.x - start.x, end.z - start.z);
      if (hasJumped && figure.scale > 0) figure.lag.subVectors(figure.position, target);
      if (figure.lag.multiplyScalar(1 - ease).length() < SETTLED) figure.lag.set(0, 0, 0);
      figure.position.addVectors(target, figure.lag);
    } else figure.lag.set(0, 0, 0);
    heading = figure.heading + MathUtils.euclideanModulo(heading - figure.heading + Math.PI, 2 * Math.PI) - Math.PI;
    figure.heading = approach(figure.heading, heading, ease);
    figure.scale = approach(figure.scale, scale, ease);
    return figure.scale !== scale || figure.heading !== heading || figure.lag.lengthSq() > 0;
  }

  /** A thing slides from one place to another. On to or off anything else, it is lifted in an arc. */
  private isSlide(at: number, ...frames: SceneFrame[]): boolean {
    return frames.every(({ holders }) => this.objects[holders[at]]?.role === 'place');
  }

  private spot(at: number, frame: SceneFrame): Vector3 {
    const spot = footOf(at, frame, this.objects);
    const holder = frame.holders[at];
    if (this.objects[holder]?.role !== 'agent') return spot;
    const pivot = footOf(holder, frame, this.objects);
    return spot.sub(pivot).applyAxisAngle(UP, this.figures[holder].heading).add(pivot);
  }
}

export function nearerFrame({ from, to, progress }: Pose): SceneFrame {
  return progress < 0.5 ? from : to;
}

/** Returns where an object stands in a frame. The frame must show the object. */
export function footOf(at: number, { anchors, offsets }: SceneFrame, objects: SceneObject[]): Vector3 {
  const [x, z] = objects[anchors[at]].home;
  return new Vector3(x + offsets[at * 3], offsets[at * 3 + 1], z + offsets[at * 3 + 2]);
}

function approach(value: number, target: number, ease: number): number {
  const next = MathUtils.lerp(value, target, ease);
  return Math.abs(next - target) < SETTLED ? target : next;
}
