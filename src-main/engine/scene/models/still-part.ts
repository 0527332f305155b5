import { Matrix3, Matrix4, Vector3 } from 'three';
import type { ModelPart } from '../model';

/** Moves a part's vertices as its joints say. `matrices` holds 16 numbers for each joint, as `poseRig` writes them. */
export function stillPart(part: ModelPart, matrices: Float32Array): ModelPart {
  if (!part.skin) return part;
  const { skin } = part;
  const [positions, normals] = [skin.positions.slice(), skin.normals.slice()];
  const [blend, normalMatrix, vector] = [new Matrix4(), new Matrix3(), new Vector3()];
  for (let vertex = 0; vertex < part.tints.length; vertex++) {
    blend.elements.fill(0);
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++)
      for (let at = 0; at < 16; at++) blend.elements[at] += skin.weights[slot] * matrices[skin.joints[slot] * 16 + at];
    vector
      .fromArray(positions, vertex * 3)
      .applyMatrix4(blend)
      .toArray(positions, vertex * 3);
    vector
      .fromArray(normals, vertex * 3)
      .applyNormalMatrix(normalMatrix.getNormalMatrix(blend))
      .toArray(normals, vertex * 3);
  }
  return { ...part, positions, normals };
}
