/** Each function here makes one undoable edit to the `scene` key of alibi.json. */

import type { Occluder } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { GroundPoint } from '../../../../../src-main/engine/scene/scene';
import { currentView, showView } from '../../../../run/camera';
import { useWorld } from '../../../../run/store';
import { showError } from '../../../../shell/ui/toast';
import { setSetting } from '../../../../shell/workspace/edits';
import { inSiteCoordinates, newOccluder, rounded } from './site-spots';
import { currentScene, currentViewpoint, usePreview } from './store';

let writing = 0;

export function isWritingScene(): boolean {
  return writing > 0;
}

export function setPosition(name: string, position: GroundPoint): void {
  const scene = currentScene();
  if (scene) write(['positions', name], inSiteCoordinates(scene, position));
}

export function clearPositions(): void {
  write(['positions'], undefined);
}

export function changeOccluder<Key extends keyof Occluder>(index: number, key: Key, value: Occluder[Key]): void {
  write(['occluders', index, key], value);
}

/** Adds a wall and selects it. Without `at` it stands between the site and the observer, and the camera frames it with the site. */
export function addOccluder(at?: GroundPoint): void {
  const [scene, viewpoint] = [currentScene(), currentViewpoint()];
  if (!scene || !viewpoint) return;
  useWorld.getState().selectObject(undefined);
  usePreview.setState({ selectedOccluder: scene.occluders.length });
  write(['occluders', scene.occluders.length], newOccluder(scene, viewpoint.at, at));
  if (!at) showView(currentView() === 'overview' && !scene.placement ? 'overview' : 'site');
}

export function hasSelectedOccluder(): boolean {
  return currentScene()?.occluders[usePreview.getState().selectedOccluder ?? -1] !== undefined;
}

export function removeSelectedOccluder(): void {
  const index = usePreview.getState().selectedOccluder;
  if (index === undefined || !hasSelectedOccluder()) return;
  usePreview.setState({ selectedOccluder: undefined });
  write(['occluders', index], undefined);
}

export function startObserverHere(): void {
  const viewpoint = currentViewpoint();
  if (viewpoint) write(['observer'], { at: viewpoint.at.map(rounded), lookAt: viewpoint.lookAt.map(rounded) });
}

function write(path: (string | number)[], value: unknown): void {
  writing++;
  setSetting(['scene', ...path], value)
    .catch((error) => {
      usePreview.setState({ draft: undefined });
      showError(error);
    })
    .finally(() => writing--);
}
