import type { GroundPoint, SceneLayout } from '../../../../../src-main/engine/scene/scene';
import { selectWithCard } from '../../../../run/card';
import { followPointer } from '../../../../shell/ui/pointer';
import { changeOccluder, setPosition } from '../model/scene-edits';
import { rounded } from '../model/site-spots';
import { currentScene, currentViewpoint, usePreview } from '../model/store';
import { facingSite } from '../model/viewpoint';
import { placeObserver } from './flight';

export type Handle = { kind: 'observer' } | { kind: 'object' | 'occluder'; index: number };

/** Returns where a pointer is on the ground, in metres, or undefined if it is above the horizon. */
export type Locator = (event: MouseEvent) => GroundPoint | undefined;

const FARTHEST = 5000;

export function select(handle: Handle | undefined): void {
  const name = handle?.kind === 'object' ? currentScene()?.objects[handle.index].name : undefined;
  usePreview.setState({ selectedOccluder: handle?.kind === 'occluder' ? handle.index : undefined });
  selectWithCard(name);
}

/**
 * Drags the observer, an object or an occluder. Dropping either of the last two is one edit of alibi.json, unless `drop`
 * is given to deal with the object.
 */
export function drag(handle: Handle, press: MouseEvent, locate: Locator, drop?: (spot: GroundPoint) => void): void {
  const [scene, viewpoint, grip] = [currentScene(), currentViewpoint(), locate(press)];
  if (!scene || !viewpoint) return;
  const origin =
    handle.kind === 'observer'
      ? [viewpoint.at[0], viewpoint.at[2]]
      : handle.kind === 'object'
        ? scene.objects[handle.index].home
        : scene.occluders[handle.index].at;
  let spot: GroundPoint | undefined;
  followPointer(press, {
    move(event) {
      const pointer = locate(event);
      if (!pointer || !grip || Math.hypot(pointer[0] - grip[0], pointer[1] - grip[1]) > FARTHEST) return;
      spot = [rounded(origin[0] + pointer[0] - grip[0]), rounded(origin[1] + pointer[1] - grip[1])];
      if (handle.kind === 'observer') placeObserver(facingSite([spot[0], viewpoint.at[1], spot[1]], scene.site));
      else usePreview.setState({ draft: withMoved(scene, handle.kind, handle.index, spot) });
    },
    end() {
      if (handle.kind === 'observer') return;
      select(handle);
      if (spot && drop) drop(spot);
      else if (spot && handle.kind === 'object') setPosition(scene.objects[handle.index].name, spot);
      else if (spot) changeOccluder(handle.index, 'at', spot);
    },
    cancel: () => (handle.kind === 'observer' ? placeObserver(viewpoint) : usePreview.setState({ draft: undefined })),
  });
}

function withMoved(scene: SceneLayout, kind: 'object' | 'occluder', index: number, spot: GroundPoint): SceneLayout {
  return kind === 'object'
    ? { ...scene, objects: scene.objects.with(index, { ...scene.objects[index], home: spot }) }
    : { ...scene, occluders: scene.occluders.with(index, { ...scene.occluders[index], at: spot }) };
}
