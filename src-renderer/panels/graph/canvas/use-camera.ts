import { useState } from 'react';
import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { type Camera, confined, type Framing, framed, pointOf, showsAll } from '../drawing/camera';
import type { Size } from '../drawing/shapes';

/** A camera, with what it was set for. */
interface Shot {
  camera: Camera;
  view: GraphView;
  framing: Framing;
  size: Size;
  /** The designer has moved it since the framing. */
  isMoved: boolean;
}

/** Keeps a camera that obeys each new framing, and that the designer can move meanwhile. It is absent without a size. */
export function useCamera(view: GraphView, framing: Framing, size: Size): [Camera | undefined, (to: Camera) => void] {
  const [shot, setShot] = useState<Shot>();
  const move = (camera: Camera): void =>
    setShot({ camera: confined(camera, view, size), view, framing, size, isMoved: true });
  if (size.width === 0 || size.height === 0) return [undefined, move];
  if (shot?.view === view && shot.framing === framing && shot.size === size) return [shot.camera, move];
  const kept = shot && carriedOver(shot, view, size);
  const isMoved = shot?.framing === framing && shot.isMoved;
  // A resized canvas frames the same states again, unless the designer has moved away from them.
  const isFramedAgain = shot?.framing !== framing || (shot.size !== size && !isMoved);
  const camera = kept && !isFramedAgain ? kept : framed(view, framing, size, kept);
  setShot({ camera, view, framing, size, isMoved });
  return [camera, move];
}

/** A camera that showed the whole graph goes on doing so. Any other leaves the selected state, or the start, in place. */
function carriedOver(shot: Shot, view: GraphView, size: Size): Camera {
  const { camera } = shot;
  if (showsAll(camera, shot.view.nodes, shot.size)) return framed(view, {}, size);
  const id = String(view.selection?.state ?? 0);
  const [before, after] = [shot.view, view].map(({ nodes }) => nodes.find((node) => node.id === id));
  if (!before || !after) return confined(camera, view, size);
  const [from, to] = [pointOf(camera, before), pointOf(camera, after)];
  return confined({ ...camera, x: camera.x + from.x - to.x, y: camera.y + from.y - to.y }, view, size);
}
