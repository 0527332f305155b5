import {
  Box3,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshDepthMaterial,
  MeshPhongMaterial,
  type Raycaster,
  Vector3,
} from 'three';
import type { Shape } from '../../../../../src-main/engine/project/settings/scene-schema';
import type { Clip, Model, ModelPart, PartSkin } from '../../../../../src-main/engine/scene/model';
import { JointTexture } from './joint-texture';
import { geometryOf, PartMaterials, skinnedGeometryOf, tinted } from './part-meshes';
import type { Patch } from './patches';
import { buildShape, type Prop } from './shapes';

type Form = Shape | Prop | ModelPart;

/** A model that is narrower than this, in pixels, is drawn in its simplified form. */
const NARROWEST_DETAILED = 11;
/** A patch's detailed geometry is freed once this many pictures have not used it. */
const PICTURES_KEPT = 120;

/** The most models that play a clip in one picture. */
export const MOST_PLAYING = 200;

/** A moment of a clip. */
export interface Playing {
  clip: Clip;
  seconds: number;
}

interface Batch {
  mesh: InstancedMesh;
  /** For each instance, this holds the index of its object, or -1. */
  owners: number[];
}

/** These forms lie flat, so they receive shadows and cast none. */
const FLAT: ReadonlySet<Form> = new Set(['pad', 'tile', 'road', 'arrow', 'field', 'halo']);

/** Draws any number of shapes with one draw call for each form. It is refilled for every picture. */
export class ShapePool extends Group {
  private readonly batches = new Map<Form | PartSkin, Batch>();
  private readonly joints = new JointTexture();
  private readonly skinnedDepth = this.joints.skinned(new MeshDepthMaterial());
  private playingCount = 0;
  private readonly material = tinted(new MeshPhongMaterial({ vertexColors: true, shininess: 24, specular: 0x181818 }));
  private readonly partMaterials: PartMaterials;
  /** For each patch, this holds the number of the last picture in which it was drawn in detail. */
  private readonly detailed = new Map<Patch, number>();
  private pictures = 0;

  /** `onChange` is called when a model's texture has become ready. */
  constructor(onChange = (): void => {}) {
    super();
    this.partMaterials = new PartMaterials(this.joints, onChange);
  }

  empty(): void {
    this.pictures++;
    this.joints.empty();
    this.playingCount = 0;
    for (const [patch, last] of this.detailed) if (this.pictures - last > PICTURES_KEPT) this.forget(patch);
    for (const { mesh, owners } of this.batches.values()) {
      owners.length = 0;
      mesh.count = 0;
      mesh.visible = false;
    }
  }

  put(shape: Form, matrix: Matrix4, color: Color, owner = -1): void {
    this.putIn(this.batchWithRoom(shape), matrix, color, owner);
  }

  /** Puts a model as it is at a moment of a clip. Returns false, and puts nothing, if too many play already. */
  putPlaying({ parts, rig }: Model, { clip, seconds }: Playing, matrix: Matrix4, color: Color, owner = -1): boolean {
    const first = rig && this.playingCount < MOST_PLAYING ? this.joints.add(rig, clip, seconds) : undefined;
    if (first === undefined) return false;
    this.playingCount++;
    for (const part of parts) {
      const batch = this.batchWithRoom(part, part.skin);
      batch.mesh.geometry.getAttribute('firstJoint').setX(batch.mesh.count, first).needsUpdate = true;
      this.putIn(batch, matrix, color, owner);
    }
    return true;
  }

  putModel(model: Model, pixels: number, matrix: Matrix4, color: Color, owner?: number): void {
    if (pixels < NARROWEST_DETAILED) this.put(model.distant, matrix, color, owner);
    else for (const part of model.parts) this.put(part, matrix, color, owner);
  }

  putPatch(patch: Patch, isDetailed: boolean): void {
    const placing = new Matrix4().setPosition(patch.bounds.center);
    for (const part of patch.parts(isDetailed)) this.put(part, placing, this.material.color);
    if (isDetailed) this.detailed.set(patch, this.pictures);
  }

  /** Returns a shape's height as a share of its width. That is known once the shape has been drawn. */
  heightOf(shape: Shape): number {
    return this.batches.get(shape)?.mesh.geometry.boundingBox?.max.y ?? 1;
  }

  /**
   * Returns the nearest object whose bounding box the ray meets. With boxes, a click between a rover's wheels still
   * hits it.
   */
  pick({ ray }: Raycaster): { object: number; distance: number } | undefined {
    let nearest: { object: number; distance: number } | undefined;
    const [matrix, bounds, point] = [new Matrix4(), new Box3(), new Vector3()];
    for (const { mesh, owners } of this.batches.values()) {
      for (const [instance, object] of owners.entries()) {
        if (object < 0 || !mesh.geometry.boundingBox) continue;
        mesh.getMatrixAt(instance, matrix);
        if (!ray.intersectBox(bounds.copy(mesh.geometry.boundingBox).applyMatrix4(matrix), point)) continue;
        const distance = point.distanceTo(ray.origin);
        if (!nearest || distance < nearest.distance) nearest = { object, distance };
      }
    }
    return nearest;
  }

  /** Frees what was built for the forms drawn so far. The pool can still be used. */
  release(): void {
    for (const form of this.batches.keys()) this.drop(form);
    this.detailed.clear();
    this.material.dispose();
    this.skinnedDepth.dispose();
    this.joints.release();
    this.partMaterials.release();
  }

  private putIn({ mesh, owners }: Batch, matrix: Matrix4, color: Color, owner: number): void {
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, color);
    owners.push(owner);
    mesh.visible = true;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  private forget(patch: Patch): void {
    for (const part of patch.forgetDetail()) this.drop(part);
    this.detailed.delete(patch);
  }

  private drop(form: Form | PartSkin): void {
    const mesh = this.batches.get(form)?.mesh;
    mesh?.geometry.dispose();
    mesh?.removeFromParent().dispose();
    this.batches.delete(form);
  }

  /** With `skin`, it is the batch of a part's copies that play a clip. */
  private batchWithRoom(shape: Form, skin?: PartSkin): Batch {
    const old = this.batches.get(skin ?? shape);
    if (old && old.mesh.count < old.mesh.instanceMatrix.count) return old;
    const isPart = typeof shape !== 'string';
    const mesh = new InstancedMesh(
      old?.mesh.geometry ?? (isPart ? (skin ? skinnedGeometryOf(shape, skin) : geometryOf(shape)) : buildShape(shape)),
      isPart ? this.partMaterials.of(shape, skin !== undefined) : this.material,
      skin ? MOST_PLAYING : (old?.mesh.count ?? 8) * 2,
    );
    if (skin) {
      mesh.geometry.setAttribute('firstJoint', new InstancedBufferAttribute(new Float32Array(MOST_PLAYING), 1));
      mesh.customDepthMaterial = this.skinnedDepth;
    }
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.frustumCulled = false;
    mesh.receiveShadow = FLAT.has(shape) || isPart;
    mesh.castShadow = !FLAT.has(shape) && shape !== 'eye';
    if (old?.mesh.instanceColor) {
      mesh.setColorAt(0, this.material.color);
      mesh.instanceColor?.array.set(old.mesh.instanceColor.array);
      mesh.instanceMatrix.array.set(old.mesh.instanceMatrix.array);
      old.mesh.removeFromParent().dispose();
    }
    mesh.count = old?.mesh.count ?? 0;
    const batch = { mesh, owners: old?.owners ?? [] };
    this.batches.set(skin ?? shape, batch);
    this.add(mesh);
    return batch;
  }
}
