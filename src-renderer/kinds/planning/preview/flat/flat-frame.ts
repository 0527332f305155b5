import { useRef } from 'react';
import type { GroundPoint, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { useCamera } from '../../../../run/camera';
import { useWorld } from '../../../../run/store';
import { fits, usePreview } from '../model/store';
import { footOf, nearerFrame } from '../site/figure-animator';

/** The square that the flat map shows. `reach` is half of its side, in metres. */
interface FlatFrame {
  middle: GroundPoint;
  reach: number;
}

/** Frames the site with the selected occluder, or else the object that the camera was asked to show. */
export function useFlatFrame(scene: SceneLayout, isWanted: boolean): FlatFrame | undefined {
  const camera = useCamera((state) => state.camera);
  const frame = useWorld(({ pose }) => (camera.subject && pose && fits(pose, scene) ? nearerFrame(pose) : undefined));
  const chosen = usePreview((state) => state.selectedOccluder) ?? -1;
  // The stored occluder is framed, and not the one being dragged, so that the map stands still under the pointer.
  const occluder = useWorld((state) => state.scene?.occluders[chosen]);
  const last = useRef<{ camera: unknown; frame: FlatFrame }>(undefined);
  if (!isWanted) return undefined;
  const index = scene.objects.findIndex(({ name }) => name === camera.subject?.name);
  if (frame && frame.anchors[index] >= 0 && (camera.subject?.follows || last.current?.camera !== camera)) {
    const { x, z } = footOf(index, frame, scene.objects);
    last.current = { camera, frame: { middle: [x, z], reach: scene.objects[index].size / 2 + scene.unit * 3 } };
  }
  if (last.current?.camera === camera) return last.current.frame;
  const { centre, radius } = scene.site;
  const farthest = occluder
    ? Math.hypot(occluder.at[0] - centre[0], occluder.at[1] - centre[1]) + occluder.size[0] * 0.7
    : 0;
  return { middle: centre, reach: 1.08 * Math.max(radius, farthest) };
}
