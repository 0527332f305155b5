import { type Material, Primitive, type TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { Matrix3, type Matrix4, Triangle, Vector2, Vector3 } from 'three';
import { ModelFault, type ModelPart, type ModelSurface } from '../model';

export const MAX_MODEL_TRIANGLES = 200_000;
export const MAX_MODEL_PIECES = 20_000;

/** A material of this name takes the colour of the object. Blender numbers its copies. */
const TINTED = /^tint(\.\d+)?$/i;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

type Vertices = Record<'positions' | 'normals' | 'colors' | 'tints' | 'uvs', number[]> & { isTwoSided?: boolean };

/** Gathers a model's primitives, moved to where its nodes put them, into one list of triangles for each surface. */
export class PartBuilder {
  private readonly bySurface = new Map<ModelSurface, Vertices>();
  private triangles = 0;
  private pieces = 0;

  constructor(private readonly surfaceOf: (material: Material | null, hasUvs: boolean) => ModelSurface) {}

  /** Points and lines are left out. */
  add(primitive: Primitive, matrix: Matrix4): void {
    if (++this.pieces > MAX_MODEL_PIECES)
      throw new ModelFault(`it has more than ${MAX_MODEL_PIECES.toLocaleString('en')} pieces`);
    const positions = primitive.getAttribute('POSITION');
    if (!positions || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode())) return;
    const material = primitive.getMaterial();
    const mapping = material?.getBaseColorTextureInfo();
    const [normals, colors, uvs] = ['NORMAL', 'COLOR_0', `TEXCOORD_${mapping?.getTexCoord()}`].map((name) => {
      const attribute = primitive.getAttribute(name);
      if (attribute && attribute.getCount() !== positions.getCount())
        throw new ModelFault(`a mesh has not as many of ${name} as of POSITION`);
      return attribute;
    });
    const into = this.verticesOf(this.surfaceOf(material, uvs !== null));
    into.isTwoSided ||= material?.getDoubleSided();
    const factor = material?.getBaseColorFactor() ?? [1, 1, 1];
    const tint = Number(TINTED.test(material?.getName() ?? ''));
    const [normalMatrix, uvMatrix] = [new Matrix3().getNormalMatrix(matrix), uvMatrixOf(mapping)];
    const isMirrored = matrix.determinant() < 0;
    for (const corners of this.trianglesOf(primitive, positions.getCount())) {
      if (isMirrored) corners.reverse();
      const points = corners.map((vertex) =>
        new Vector3().fromArray(positions.getElement(vertex, [])).applyMatrix4(matrix),
      );
      const normal = new Triangle(...points).getNormal(new Vector3());
      for (const [corner, vertex] of corners.entries()) {
        if (normals) normal.fromArray(normals.getElement(vertex, [])).applyNormalMatrix(normalMatrix);
        const color = colors?.getElement(vertex, [1, 1, 1]) ?? [1, 1, 1];
        into.positions.push(...points[corner]);
        into.normals.push(...normal);
        into.colors.push(factor[0] * color[0], factor[1] * color[1], factor[2] * color[2]);
        into.tints.push(tint);
        if (uvs) into.uvs.push(...new Vector2().fromArray(uvs.getElement(vertex, [])).applyMatrix3(uvMatrix));
      }
    }
  }

  parts(): ModelPart[] {
    return [...this.bySurface]
      .filter(([, { tints }]) => tints.length > 0)
      .map(([surface, { positions, normals, colors, tints, uvs, isTwoSided = false }]) => ({
        surface,
        isTwoSided,
        positions: Float32Array.from(positions),
        normals: Float32Array.from(normals),
        colors: Float32Array.from(colors),
        tints: Float32Array.from(tints),
        uvs: surface.image && Float32Array.from(uvs),
      }));
  }

  private verticesOf(surface: ModelSurface): Vertices {
    const vertices = this.bySurface.get(surface) ?? { positions: [], normals: [], colors: [], tints: [], uvs: [] };
    this.bySurface.set(surface, vertices);
    return vertices;
  }

  /** The three vertices of each triangle, whether the primitive stores a list, a strip or a fan. */
  private *trianglesOf(primitive: Primitive, vertexCount: number): Generator<number[]> {
    const [indices, mode] = [primitive.getIndices(), primitive.getMode()];
    const length = indices?.getCount() ?? vertexCount;
    const count = mode === TRIANGLES ? Math.floor(length / 3) : Math.max(0, length - 2);
    this.triangles += count;
    if (this.triangles > MAX_MODEL_TRIANGLES)
      throw new ModelFault(`it has more than ${MAX_MODEL_TRIANGLES.toLocaleString('en')} triangles`);
    for (let at = 0; at < count; at++) {
      const inStrip = [at, at + 1 + (at % 2), at + 2 - (at % 2)];
      const slots =
        mode === TRIANGLES ? [at * 3, at * 3 + 1, at * 3 + 2] : mode === TRIANGLE_FAN ? [0, at + 1, at + 2] : inStrip;
      const corners = slots.map((slot) => indices?.getScalar(slot) ?? slot);
      const stray = corners.find((vertex) => !Number.isInteger(vertex) || vertex < 0 || vertex >= vertexCount);
      if (stray !== undefined) throw new ModelFault(`a mesh has no vertex ${stray}`);
      yield corners;
    }
  }
}

/** glTF scales a texture's coordinates, then turns them clockwise, then shifts them. */
function uvMatrixOf(mapping: TextureInfo | null | undefined): Matrix3 {
  const transform = mapping?.getExtension<Transform>('KHR_texture_transform');
  if (!transform) return new Matrix3();
  return new Matrix3()
    .makeTranslation(...transform.getOffset())
    .multiply(new Matrix3().makeRotation(-transform.getRotation()))
    .multiply(new Matrix3().makeScale(...transform.getScale()));
}
