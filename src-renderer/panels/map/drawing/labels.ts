import type { Bodies, Viewpoint } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { MapState } from '../../../run/map/store';
import { capitalised } from '../../../shell/ui/wording';
import type { Label } from '../../preview/scene/label-layer';
import type { Colours } from './colours';
import type { MapProjection } from './gestures';
import { watchedSpots } from './marks';

const HEAD_HEIGHT = 2;
/** An aggregate shows its size once a square metre for each member would be this many pixels wide. */
const LEGIBLE_PIXELS = 16;
const MOST_SIZES = 40;

/** Returns the labels of a picture, the most important first. */
export function labelsOf(
  state: MapState,
  bodies: Bodies,
  viewpoint: Viewpoint | undefined,
  colours: Colours,
  projection: MapProjection,
): Label[] {
  const labels: Label[] = [];
  const add = (at: Point, height: number, lift: number, label: Omit<Label, 'x' | 'y'>): void => {
    const pixel = projection.toScreen(at, height);
    if (pixel) labels.push({ ...label, x: pixel[0], y: pixel[1] - lift });
  };
  for (const { body, at, title } of watchedSpots(state, bodies))
    add(at, HEAD_HEIGHT, 11, {
      key: `body ${body}`,
      text: capitalised(title),
      style: 'agent',
      isSelected: body === state.selected,
    });
  if (viewpoint) add(viewpoint.at, 0, 11, { key: 'observer', text: 'Observer', style: 'agent', color: colours.accent });
  for (const [index, { text, at }] of state.map?.layout.labels.entries() ?? [])
    add(at, 0, -4, { key: `spot ${index}`, text, style: 'place' });
  const most = labels.length + MOST_SIZES;
  for (const [index, members] of bodies.members?.entries() ?? []) {
    if (members === 1 || labels.length >= most) continue;
    const at: Point = [bodies.x[index], bodies.y[index]];
    if (projection.metresPerPixel(at) * LEGIBLE_PIXELS < Math.sqrt(members))
      add(at, HEAD_HEIGHT, 2, { key: `size ${bodies.ids[index]}`, text: `×${members}`, style: 'thing' });
  }
  return labels;
}
