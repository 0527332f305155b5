import { Box3, type Color, Sphere, Vector3 } from 'three';
import type { Model, ModelPart, ModelSurface, Models } from '../../../../../src-main/engine/scene/model';
import type { SceneryItem } from '../../../../../src-main/engine/scene/scene';

/**
 * A patch whose models have more triangles than this is not merged when it is near. Each model is then drawn by itself.
 */
const MOST_MERGED_TRIANGLES = 40_000;

export type Instance = SceneryItem & { color?: Color };

/**
 * A patch is a group of static models that stand close together. They are merged into one mesh, because without a GPU
 * each instance costs as much as a draw call of its own.
 */
export class Patch {
  readonly bounds: Sphere;
  /** The mean width of its models. */
  readonly usualSize: number;
  readonly canMergeInDetail: boolean;
  /** The instances whose model cannot be drawn. */
  readonly undrawable: Instance[];
  readonly copies: [Instance, Model][];
  private readonly merged = new Map<boolean, ModelPart[]>();

  constructor(copies: readonly Instance[], models: Models) {
    this.undrawable = copies.filter(({ model = '' }) => !models.has(model));
    this.copies = copies.flatMap((copy): [Instance, Model][] => {
      const model = models.get(copy.model ?? '');
      return model ? [[copy, model]] : [];
    });
    this.bounds = new Box3().setFromPoints(copies.map(({ at }) => new Vector3(...at))).getBoundingSphere(new Sphere());
    this.bounds.radius += this.copies.reduce(
      (most, [{ size }, { height }]) => Math.max(most, size * Math.max(1, height)),
      1,
    );
    this.usualSize = copies.reduce((sum, { size }) => sum + size, 0) / copies.length;
    const vertices = this.copies.flatMap(([, { parts }]) => parts).reduce((sum, { tints }) => sum + tints.length, 0);
    this.canMergeInDetail = vertices <= MOST_MERGED_TRIANGLES * 3;
  }

  /** Returns the merged geometry, with a part for each material. Its origin is the centre of the patch's bounds. */
  parts(isDetailed: boolean): ModelPart[] {
    const parts = this.merged.get(isDetailed) ?? this.merge(isDetailed);
    this.merged.set(isDetailed, parts);
    return parts;
  }

  /** Drops the detailed geometry, and returns its parts so that the caller can free them. */
  forgetDetail(): ModelPart[] {
    const parts = this.merged.get(true) ?? [];
    this.merged.delete(true);
    return parts;
  }

  private merge(isDetailed: boolean): ModelPart[] {
    const bySurface = new Map<ModelSurface, [Instance, ModelPart][]>();
    for (const [copy, { parts, distant }] of this.copies) {
      for (const part of isDetailed ? parts : [distant])
        if (!bySurface.get(part.surface)?.push([copy, part])) bySurface.set(part.surface, [[copy, part]]);
    }
    return [...bySurface].map(([surface, pieces]) => mergedPart(pieces, surface, this.bounds.center));
  }
}

function mergedPart(pieces: [Instance, ModelPart][], surface: ModelSurface, origin: Vector3): ModelPart {
  const count = pieces.reduce((sum, [, { tints }]) => sum + tints.length, 0);
  const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(count * 3));
  const uvs = surface.image && new Float32Array(count * 2);
  let start = 0;
  for (const [{ at: foot, turn, size, color }, part] of pieces) {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const place = (into: Float32Array, from: Float32Array, scale: number, [x, y, z]: number[]): void => {
      for (let at = 0; at < from.length; at += 3) {
        into[start * 3 + at] = (from[at] * cos + from[at + 2] * sin) * scale + x;
        into[start * 3 + at + 1] = from[at + 1] * scale + y;
        into[start * 3 + at + 2] = (from[at + 2] * cos - from[at] * sin) * scale + z;
      }
    };
    place(positions, part.positions, size, [foot[0] - origin.x, foot[1] - origin.y, foot[2] - origin.z]);
    place(normals, part.normals, 1, [0, 0, 0]);
    const tint = color?.toArray();
    const painted =
      tint && part.colors.map((value, at) => (part.tints[Math.floor(at / 3)] ? value * tint[at % 3] : value));
    colors.set(painted ?? part.colors, start * 3);
    if (part.uvs) uvs?.set(part.uvs, start * 2);
    start += part.tints.length;
  }
  const isTwoSided = pieces.some(([, part]) => part.isTwoSided);
  return { positions, normals, colors, tints: new Float32Array(count), isTwoSided, surface, uvs };
}

/** Groups instances into patches by the square, `metres` wide, in which they stand. */
export function patchesOf(copies: readonly Instance[], models: Models, metres: number): Patch[] {
  const squares = new Map<string, Instance[]>();
  for (const copy of copies) {
    const key = `${Math.floor(copy.at[0] / metres)} ${Math.floor(copy.at[2] / metres)}`;
    if (!squares.get(key)?.push(copy)) squares.set(key, [copy]);
  }
  return [...squares.values()].map((square) => new Patch(square, models));
}
