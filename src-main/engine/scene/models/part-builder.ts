import { type Material, Primitive, type TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { Matrix3, type Matrix4, Triangle, Vector2, Vector3 } from 'three';
import { ModelFault, type ModelPart, type ModelSurface } from '../model';

export const MAX_MODEL_TRIANGLES = 200_000;
export const MAX_MODEL_PIECES = 20_000;

/** A material of this name takes the colour of the object. Blender numbers its copies. */
const TINTED = /^tint(\.\d+)?$/i;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

type Attribute = 'positions' | 'normals' | 'colors' | 'tints' | 'uvs' | 'joints' | 'weights';
type Vertices = Record<Attribute, number[]> & { isTwoSided?: boolean };

/** Where a mesh stands. */
export interface Placing {
  /** In a model with a rig, it counts from the joint. */
  matrix: Matrix4;
  isMirrored: boolean;
  /** In a model with a rig, the joint that carries the whole mesh, or else the joints of its skin. */
  joints?: number | number[];
}

/** Gathers a model's primitives, moved to where its nodes put them, into one list of triangles for each surface. */
export class PartBuilder {
  private readonly bySurface = new Map<ModelSurface, Vertices>();
  private triangles = 0;
  private pieces = 0;

  constructor(private readonly surfaceOf: (material: Material | null, hasUvs: boolean) => ModelSurface) {}

  /** Points and lines are left out. */
  add(primitive: Primitive, { matrix, isMirrored, joints }: Placing): void {
    if (++this.pieces > MAX_MODEL_PIECES)
      throw new ModelFault(`it has more than ${MAX_MODEL_PIECES.toLocaleString('en')} pieces`);
    const positions = primitive.getAttribute('POSITION');
    if (!positions || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode())) return;
    const material = primitive.getMaterial();
    const mapping = material?.getBaseColorTextureInfo();
    const names = ['NORMAL', 'COLOR_0', `TEXCOORD_${mapping?.getTexCoord()}`, 'JOINTS_0', 'WEIGHTS_0'];
    const [normals, colors, uvs, bones, weights] = names.map((name) => {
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
        if (typeof joints === 'number') bind(into, [joints], [0], [1]);
        else if (joints)
          bind(into, joints, bones?.getElement(vertex, []) ?? [0], weights?.getElement(vertex, []) ?? [1]);
        if (uvs) into.uvs.push(...new Vector2().fromArray(uvs.getElement(vertex, [])).applyMatrix3(uvMatrix));
      }
    }
  }

  parts(): ModelPart[] {
    return [...this.bySurface]
      .filter(([, { tints }]) => tints.length > 0)
      .map(([surface, { positions, normals, colors, tints, uvs, joints, weights, isTwoSided = false }]) => ({
        surface,
        isTwoSided,
        positions: Float32Array.from(positions),
        normals: Float32Array.from(normals),
        colors: Float32Array.from(colors),
        tints: Float32Array.from(tints),
        uvs: surface.image && Float32Array.from(uvs),
        skin:
          joints.length === 0
            ? undefined
            : {
                positions: Float32Array.from(positions),
                normals: Float32Array.from(normals),
                joints: Uint16Array.from(joints),
                weights: Float32Array.from(weights),
              },
      }));
  }

  private verticesOf(surface: ModelSurface): Vertices {
    const vertices = this.bySurface.get(surface) ?? {
      positions: [],
      normals: [],
      colors: [],
      tints: [],
      uvs: [],
      joints: [],
      weights: [],
    };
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

/** Adds a vertex's four joints, which `bones` pick from `joints`. Exporters round weights, so they are made to add up. */
function bind(into: Vertices, joints: number[], bones: number[], weights: number[]): void {
  const total = weights.slice(0, 4).reduce((sum, weight) => sum + weight, 0);
  for (let slot = 0; slot < 4; slot++) {
    const weight = total > 0 ? (weights[slot] ?? 0) / total : Number(slot === 0);
    const joint = weight === 0 ? 0 : joints[bones[slot]];
    if (joint === undefined) throw new ModelFault(`a skin has no joint ${bones[slot]}`);
    into.joints.push(joint);
    into.weights.push(weight);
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
