/** The handles that turn and scale an occluder. It keeps its middle, so both sides move alike. */
import type { Occluder } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { GroundPoint, ScenePoint } from '../../../../../src-main/engine/scene/scene';
import { rounded } from './site-spots';

export const GRIPS = ['width', 'height', 'depth', 'turn'] as const;
export type Grip = (typeof GRIPS)[number];

export const GRIP_HINTS: Record<Grip, string> = {
  width: 'Drag to widen',
  height: 'Drag to heighten',
  depth: 'Drag to deepen',
  turn: 'Drag to turn. Shift turns by 15°.',
};

const LEAST_METRES = 0.1;
const MOST_METRES = 10_000;
/** Handles stand this far from the sides, so that those of a thin or a distant occluder stay apart. */
const GAP_PIXELS = 14;

/** The unit vectors of an occluder's width and depth. */
function axesOf({ turn }: Occluder): Record<'width' | 'depth', GroundPoint> {
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  return { width: [cos, -sin], depth: [sin, cos] };
}

export function gripPoint(occluder: Occluder, grip: Grip, metresPerPixel: number): ScenePoint {
  const { at, size } = occluder;
  const gap = GAP_PIXELS * metresPerPixel;
  if (grip === 'height') return [at[0], size[1] + gap, at[1]];
  const axis = axesOf(occluder)[grip === 'depth' ? 'depth' : 'width'];
  const reach = grip === 'depth' ? size[2] / 2 + gap : (size[0] / 2 + gap) * (grip === 'turn' ? -1 : 1);
  return [at[0] + axis[0] * reach, 0, at[1] + axis[1] * reach];
}

/** The occluder after a handle was dragged between two points. `step` is in degrees. */
export function gripped(occluder: Occluder, grip: Grip, from: ScenePoint, to: ScenePoint, step = 1): Occluder {
  const { at, size, turn } = occluder;
  if (grip === 'turn') {
    const bearing = ([x, , z]: ScenePoint): number => (Math.atan2(x - at[0], z - at[1]) * 180) / Math.PI;
    const degrees = Math.round((turn + bearing(to) - bearing(from)) / step) * step;
    return { ...occluder, turn: degrees - 360 * Math.ceil((degrees - 180) / 360) };
  }
  const [x, z] = grip === 'height' ? [0, 0] : axesOf(occluder)[grip];
  const growth = grip === 'height' ? to[1] - from[1] : 2 * ((to[0] - from[0]) * x + (to[2] - from[2]) * z);
  const side = GRIPS.indexOf(grip);
  const metres = Math.min(MOST_METRES, Math.max(LEAST_METRES, rounded(size[side] + growth)));
  return { ...occluder, size: size.with(side, metres) as Occluder['size'] };
}
