import type { Models } from '../../../../../src-main/engine/scene/model';
import type { SceneLayout, SceneryItem } from '../../../../../src-main/engine/scene/scene';
import { type Instance, type Patch, patchesOf } from '../meshes/patches';
import { colorOf } from './site-shapes';

/** The side of a patch, in widths of a usual model. */
const PATCH_WIDTHS = 30;

const known = new WeakMap<object, Patch[]>();

function patched(key: object, models: Models, list: () => readonly Instance[], widths: number): Patch[] {
  const made = known.get(key);
  if (made) return made;
  const copies = list();
  const patches = patchesOf(copies, models, (widths * copies.reduce((sum, { size }) => sum + size, 0)) / copies.length);
  known.set(key, patches);
  return patches;
}

export function sceneryPatches(scenery: readonly SceneryItem[], models: Models): Patch[] {
  return patched(scenery, models, () => scenery, PATCH_WIDTHS);
}

/**
 * Returns the patches that draw a site while another is the chosen one: its scenery, and its places that have a model.
 */
export function sitePatches(scene: SceneLayout): Patch[] {
  const places = (): Instance[] =>
    scene.objects.flatMap(({ role, model, home: [x, z], size, color }): Instance[] =>
      role === 'place' && model
        ? [{ model: model.file, turn: model.turn, at: [x, 0, z], size, color: colorOf(color) }]
        : [],
    );
  return patched(scene, scene.models, () => [...places(), ...scene.scenery], PATCH_WIDTHS * 10);
}
