/** Each function here makes one undoable edit to the `scene` key of alibi.json. */

import type { Occluder } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { GroundPoint } from '../../../../../src-main/engine/scene/scene';
import { showError } from '../../../../shell/ui/toast';
import { setSetting } from '../../../../shell/workspace/edits';
import { currentScene, currentViewpoint, usePreview } from './store';

let writing = 0;

export function isWritingScene(): boolean {
  return writing > 0;
}

export function rounded(metres: number): number {
  return Math.round(metres * 10) / 10;
}

export function setPosition(name: string, position: GroundPoint): void {
  const { placement, site } = currentScene() ?? {};
  if (!placement || !site) {
    write(['positions', name], position);
    return;
  }
  const [x, z] = [position[0] - site.centre[0], position[1] - site.centre[1]];
  const [cos, sin] = [Math.cos(placement.turn), Math.sin(placement.turn)];
  write(
    ['positions', name],
    [placement.pivot[0] + x * cos - z * sin, placement.pivot[1] + z * cos + x * sin].map(rounded),
  );
}

export function clearPositions(): void {
  write(['positions'], undefined);
}

export function changeOccluder<Key extends keyof Occluder>(index: number, key: Key, value: Occluder[Key]): void {
  write(['occluders', index, key], value);
}

/** Adds a wall half way to the observer, which hides one half of the site. */
export function addOccluder(): void {
  const [scene, viewpoint] = [currentScene(), currentViewpoint()];
  if (!scene || !viewpoint) return;
  const { centre, radius, height } = scene.site;
  const [x, z] = [viewpoint.at[0] - centre[0], viewpoint.at[2] - centre[1]];
  const angle = Math.atan2(x, z);
  const width = Math.ceil(radius * 0.7);
  const occluder: Occluder = {
    shape: 'box',
    at: [
      rounded(centre[0] + (x + Math.cos(angle) * width) / 2),
      rounded(centre[1] + (z - Math.sin(angle) * width) / 2),
    ],
    size: [width, Math.ceil(viewpoint.at[1] * 0.65 + height), 2],
    turn: Math.round((angle * 180) / Math.PI),
  };
  usePreview.setState({ selectedOccluder: scene.occluders.length });
  write(['occluders', scene.occluders.length], occluder);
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
