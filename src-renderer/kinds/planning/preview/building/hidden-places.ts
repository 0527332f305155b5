/** A coarse level may know nothing of the places. They are drawn all the same while the designer works on them. */
import type { SceneFrame, SceneLayout, SceneLink } from '../../../../../src-main/engine/scene/scene';
import { useWorld } from '../../../../run/store';
import { useBuilding } from './store';

const revealed = new WeakMap<SceneFrame, SceneFrame>();

export function hiddenPlaces({ anchors }: SceneFrame, { objects }: SceneLayout): number[] {
  return [...objects.keys()].filter((at) => objects[at].role === 'place' && anchors[at] < 0);
}

/** Returns the frame to draw. It is the same object for as long as the same places are on show. */
export function frameToDraw(frame: SceneFrame, scene: SceneLayout): SceneFrame {
  const { tool, pull } = useBuilding.getState();
  const { selectedObject } = useWorld.getState();
  if (!tool && !pull && scene.objects.find(({ name }) => name === selectedObject)?.role !== 'place') return frame;
  const whole = revealed.get(frame) ?? withAllPlaces(frame, scene);
  revealed.set(frame, whole);
  return whole;
}

function withAllPlaces(frame: SceneFrame, scene: SceneLayout): SceneFrame {
  const hidden = hiddenPlaces(frame, scene);
  if (hidden.length === 0) return frame;
  const [anchors, scales] = [frame.anchors.slice(), frame.scales.slice()];
  for (const at of hidden) [anchors[at], scales[at]] = [at, 1];
  const paths = scene.paths
    .filter((ends) => ends.some((at) => frame.anchors[at] < 0))
    .map(([from, to]): SceneLink => ({ from, to, kind: 'path', name: '', oneWay: false }));
  return { ...frame, anchors, scales, links: [...frame.links, ...paths] };
}
