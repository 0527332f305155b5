import { type Document, type Material, type Mesh, type Node, TextureInfo } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { findClip } from '../../project/settings/clip-names';
import { isModelFile, type ProjectSource } from '../../project/source/source';
import { type Model, ModelFault, type ModelPart, type ModelSurface, type Models, type Rig } from '../model';
import { poseRig } from '../rig-pose';
import { distantPart } from './distant';
import { GltfReader } from './gltf-reader';
import { PartBuilder, type Placing } from './part-builder';
import { RigReader } from './rig-reader';
import { stillPart } from './still-part';

/** The most triangles that all the models of a project may have together. */
export const MAX_SCENE_TRIANGLES = 1_000_000;

/**
 * Reads every .gltf and .glb file among a project's binaries. `faults` says, by file, why one cannot be drawn.
 * It is asynchronous only because the glTF library is: it waits for nothing outside itself.
 */
export async function readModels(
  binaries: Record<string, Uint8Array> = {},
): Promise<{ models: Models; faults: Record<string, string> }> {
  const models: Models = new Map();
  const faults: Record<string, string> = {};
  const surfaces: ModelSurface[] = [];
  let triangles = 0;
  for (const file of Object.keys(binaries).filter(isModelFile)) {
    try {
      if (triangles > MAX_SCENE_TRIANGLES)
        throw new ModelFault(
          `the models before it have more than ${MAX_SCENE_TRIANGLES.toLocaleString('en')} triangles`,
        );
      const model = await readModel(new GltfReader(file, binaries), surfaces);
      for (const { tints } of model.parts) triangles += tints.length / 3;
      models.set(file, model);
    } catch (error) {
      // The library trusts a file's indices, so damage can come out as an error of any kind.
      const { message } = error as Error;
      faults[file] = error instanceof ModelFault ? message : `it is not valid glTF (${message})`;
    }
  }
  return { models, faults };
}

/** Gives the same models again for as long as the files hold the same bytes. */
export class ModelCache {
  private last: { binaries: Record<string, Uint8Array>; models: Models } | undefined;

  async read(binaries: Record<string, Uint8Array> = {}): Promise<Models> {
    if (!this.last || !haveSameBytes(this.last.binaries, binaries))
      this.last = { binaries, models: (await readModels(binaries)).models };
    return this.last.models;
  }
}

function haveSameBytes(known: Record<string, Uint8Array>, read: Record<string, Uint8Array>): boolean {
  const files = Object.keys(read);
  return (
    files.length === Object.keys(known).length &&
    files.every((file) => {
      const [old, bytes] = [known[file], read[file]];
      return old?.length === bytes.length && bytes.every((byte, at) => byte === old[at]);
    })
  );
}

/** What `checkModels` needs to know of a project's models, as fields of its source. */
export async function surveyModels(
  binaries?: Record<string, Uint8Array>,
): Promise<Pick<ProjectSource, 'modelFaults' | 'modelClips'>> {
  const { models, faults } = await readModels(binaries);
  const clips = [...models].map(([file, { rig }]) => [file, rig?.clips.map(({ name }) => name) ?? []]);
  return { modelFaults: faults, modelClips: Object.fromEntries(clips) };
}

/** Reads meshes, base colours and animations. Equal surfaces are shared through `surfaces`, across models. */
async function readModel(reader: GltfReader, surfaces: ModelSurface[]): Promise<Model> {
  const builder = new PartBuilder((material, hasUvs) => {
    const texture = hasUvs ? material?.getBaseColorTexture() : undefined;
    const surface = surfaceOf(material, texture ? reader.imageOf(texture) : undefined);
    const keys = Object.keys(surface) as (keyof ModelSurface)[];
    const equal = surfaces.find((known) => keys.every((key) => known[key] === surface[key]));
    if (!equal) surfaces.push(surface);
    return equal ?? surface;
  });
  const gltf = await reader.readDocument();
  const nodes = nodesOf(gltf);
  const rigReader = new RigReader(gltf, nodes);
  for (const [mesh, placing] of placedMeshes(nodes, rigReader))
    for (const primitive of mesh.listPrimitives()) builder.add(primitive, placing);
  if (!rigReader.isNeeded) return normalised(builder.parts());
  const rig = rigReader.rig();
  const matrices = new Float32Array(rig.joints.length * 16);
  const names = rig.clips.map(({ name }) => name);
  poseRig(rig, rig.clips[findClip(names, 'idle')], 0, matrices);
  const parts = builder.parts().map((part) => stillPart(part, matrices));
  return rig.clips.length > 0
    ? normalised(parts, rig)
    : normalised(parts.map((part) => ({ ...part, skin: undefined })));
}

function surfaceOf(material: Material | null, image: Uint8Array | undefined): ModelSurface {
  const mode = material?.getAlphaMode() ?? 'OPAQUE';
  const sampler = image && material?.getBaseColorTextureInfo();
  return {
    image,
    wrapS: sampler?.getWrapS() ?? TextureInfo.WrapMode.REPEAT,
    wrapT: sampler?.getWrapT() ?? TextureInfo.WrapMode.REPEAT,
    isPixelated: sampler?.getMagFilter() === TextureInfo.MagFilter.NEAREST,
    opacity: material && mode !== 'OPAQUE' ? material.getAlpha() : 1,
    alphaCutoff: material && mode === 'MASK' ? material.getAlphaCutoff() : 0,
    isBlended: mode === 'BLEND',
  };
}

/** The nodes of the file's scene, each after its parent. */
function nodesOf(gltf: Document): Node[] {
  const root = gltf.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const nodes = new Set(scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode()));
  for (const node of nodes) for (const child of node.listChildren()) nodes.add(child);
  return [...nodes];
}

/** Each mesh, once for every place at which it stands. */
function* placedMeshes(nodes: Node[], rig: RigReader): Generator<[Mesh, Placing]> {
  // A node is carried by the nearest animated one at or above it, and its matrix counts from there.
  const placed = new Map<Node | null, { matrix: Matrix4; isMirrored: boolean; carrier?: Node }>();
  const { isNeeded } = rig;
  for (const node of nodes) {
    const parent = placed.get(node.getParentNode()) ?? { matrix: new Matrix4(), isMirrored: false };
    const own = new Matrix4().fromArray(node.getMatrix());
    const isMirrored = parent.isMirrored !== own.determinant() < 0;
    const carrier = rig.isAnimated(node) ? node : parent.carrier;
    const matrix = carrier === node ? new Matrix4() : own.premultiply(parent.matrix);
    placed.set(node, { matrix, isMirrored, carrier });
    const [mesh, skin] = [node.getMesh(), node.getSkin()];
    if (!mesh?.listPrimitives().length) continue;
    // A skinned mesh goes where its bones are, wherever its own node is.
    if (skin) yield [mesh, { matrix: new Matrix4(), isMirrored: false, joints: rig.jointsOfSkin(skin) }];
    else
      for (const instance of instancesOf(node))
        yield [
          mesh,
          {
            isMirrored: isMirrored !== instance.determinant() < 0,
            matrix: instance.premultiply(matrix),
            joints: isNeeded ? rig.jointOfNode(carrier) : undefined,
          },
        ];
  }
}

/** Where a node's copies of its mesh stand within it. A plain node has one copy, at its origin. */
function* instancesOf(node: Node): Generator<Matrix4> {
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  for (let at = 0; at < (batch?.listAttributes().at(0)?.getCount() ?? 1); at++) {
    const read = (name: string, usual: number[]): number[] => batch?.getAttribute(name)?.getElement(at, usual) ?? usual;
    yield new Matrix4().compose(
      new Vector3().fromArray(read('TRANSLATION', [0, 0, 0])),
      new Quaternion().fromArray(read('ROTATION', [0, 0, 0, 1])),
      new Vector3().fromArray(read('SCALE', [1, 1, 1])),
    );
  }
}

/** Makes the model one unit wide, centres it and stands it on the ground. */
function normalised(parts: ModelPart[], rig?: Rig): Model {
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  for (const { positions } of parts) {
    for (const [at, value] of positions.entries()) {
      if (!Number.isFinite(value)) throw new ModelFault('a vertex is not at a finite position');
      low[at % 3] = Math.min(low[at % 3], value);
      high[at % 3] = Math.max(high[at % 3], value);
    }
  }
  const width = Math.max(high[0] - low[0], high[2] - low[2]);
  if (!(width > 1e-9)) throw new ModelFault('it has no triangles to draw');
  const foot = [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2];
  for (const part of parts) part.positions = part.positions.map((value, at) => (value - foot[at % 3]) / width);
  const height = (high[1] - low[1]) / width;
  const fit = new Matrix4()
    .makeScale(1 / width, 1 / width, 1 / width)
    .multiply(new Matrix4().makeTranslation(-foot[0], -foot[1], -foot[2]));
  return { parts, distant: distantPart(parts, height), width, height, rig: rig && { ...rig, fit: fit.toArray() } };
}
