import { openContainer } from './container';
import { distantPart } from './distant';
import { entryOf, GltfData } from './gltf-data';
import type { Gltf, Primitive, TextureTransform } from './gltf-schema';
import { type Model, ModelFault, type ModelPart } from './model';
import {
  faceNormal,
  forNormals,
  IDENTITY,
  isMirror,
  pointAt,
  type Transform,
  transformed,
  transformOf,
} from './transform';

export const MAX_MODEL_TRIANGLES = 200_000;
export const MAX_MODEL_PIECES = 20_000;
const MODES = { triangles: 4, strip: 5, fan: 6 };

/** A material of this name takes the colour of the object. Blender numbers its copies. */
const TINTED = /^tint(\.\d+)?$/i;

/** A file that requires any other extension stores its meshes or pictures in a way that is not read. */
const HARMLESS_EXTENSIONS = /^KHR_(materials_|lights_|texture_transform$|mesh_quantization$)/;

type Vertices = Record<'positions' | 'normals' | 'colors' | 'tints' | 'uvs', number[]> & { isTwoSided?: boolean };

/** Reads the still meshes of a .gltf or .glb among `binaries`, with their base colours. Throws a `ModelFault`. */
export function readModel(file: string, binaries: Record<string, Uint8Array>): Model {
  const data = new GltfData(openContainer(binaries[file]), file, binaries);
  const unread = data.gltf.extensionsRequired.find((name) => !HARMLESS_EXTENSIONS.test(name));
  if (unread) throw new ModelFault(`it needs the extension ${unread}; export it without that`);
  const builder = new PartBuilder(data);
  for (const [mesh, transform] of placedMeshes(data.gltf))
    for (const primitive of entryOf(data.gltf.meshes, mesh, 'mesh').primitives) builder.add(primitive, transform);
  return normalised(builder.parts().filter(({ tints }) => tints.length > 0));
}

function* placedMeshes({ scenes, scene, nodes }: Gltf): Generator<[mesh: number, Transform]> {
  const children = new Set(nodes.flatMap((node) => node.children));
  const roots =
    scenes.length > 0 ? entryOf(scenes, scene, 'scene').nodes : [...nodes.keys()].filter((at) => !children.has(at));
  const parents = new Map(roots.map((root) => [root, IDENTITY]));
  for (const [index, parent] of parents) {
    const node = entryOf(nodes, index, 'node');
    const transform = transformOf(node, parent);
    if (node.mesh !== undefined) yield [node.mesh, transform];
    for (const child of node.children) {
      if (parents.has(child)) throw new ModelFault(`node ${child} has two parents, or is inside itself`);
      parents.set(child, transform);
    }
  }
}

class PartBuilder {
  private readonly byImage = new Map<number | undefined, Vertices>();
  private triangles = 0;
  private primitives = 0;

  constructor(private readonly data: GltfData) {}

  /** Points and lines are left out. */
  add(primitive: Primitive, transform: Transform): void {
    const { attributes, mode } = primitive;
    if (++this.primitives > MAX_MODEL_PIECES)
      throw new ModelFault(`it has more than ${MAX_MODEL_PIECES.toLocaleString('en')} pieces`);
    if (!Object.values(MODES).includes(mode) || attributes.POSITION === undefined) return;
    const positions = this.data.numbers(attributes.POSITION, 3);
    const attribute = (name: string, width: number): Float32Array | undefined => {
      const numbers = attributes[name] === undefined ? undefined : this.data.numbers(attributes[name], width);
      if (numbers && numbers.length / width !== positions.length / 3)
        throw new ModelFault(`a mesh has not as many of ${name} as of POSITION`);
      return numbers;
    };
    const { materials, textures } = this.data.gltf;
    const material = primitive.material === undefined ? undefined : entryOf(materials, primitive.material, 'material');
    const { baseColorFactor: factor = [1, 1, 1], baseColorTexture: texture } = material?.pbrMetallicRoughness ?? {};
    const uvs = texture && attribute(`TEXCOORD_${texture.texCoord}`, 2);
    const [normals, colors] = [attribute('NORMAL', 3), attribute('COLOR_0', 3)];
    const into = this.verticesOf(texture && uvs && entryOf(textures, texture.index, 'texture').source);
    into.isTwoSided ||= material?.doubleSided;
    const [tint, normalTransform] = [Number(TINTED.test(material?.name ?? '')), forNormals(transform)];
    for (const corners of this.trianglesOf(primitive, positions.length / 3)) {
      if (isMirror(transform)) corners.reverse();
      const points = corners.map((vertex) => transformed(transform, pointAt(positions, vertex)));
      for (const [corner, vertex] of corners.entries()) {
        const normal = normals ? transformed(normalTransform, pointAt(normals, vertex)) : faceNormal(points);
        const length = Math.hypot(...normal) || 1;
        into.positions.push(...points[corner]);
        into.normals.push(...normal.map((value) => value / length));
        for (const channel of [0, 1, 2]) into.colors.push(factor[channel] * (colors?.[vertex * 3 + channel] ?? 1));
        into.tints.push(tint);
        if (texture && uvs)
          into.uvs.push(...moved(uvs[vertex * 2], uvs[vertex * 2 + 1], texture.extensions.KHR_texture_transform));
      }
    }
  }

  parts(): ModelPart[] {
    return [...this.byImage].map(([image, { positions, normals, colors, tints, uvs, isTwoSided = false }]) => ({
      isTwoSided,
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals),
      colors: Float32Array.from(colors),
      tints: Float32Array.from(tints),
      texture: image === undefined ? undefined : { image: this.data.image(image), uvs: Float32Array.from(uvs) },
    }));
  }

  private verticesOf(image: number | undefined): Vertices {
    const vertices = this.byImage.get(image) ?? { positions: [], normals: [], colors: [], tints: [], uvs: [] };
    this.byImage.set(image, vertices);
    return vertices;
  }

  private *trianglesOf({ indices, mode }: Primitive, vertexCount: number): Generator<number[]> {
    const order = indices === undefined ? undefined : this.data.numbers(indices, 1);
    const length = order?.length ?? vertexCount;
    const count = mode === MODES.triangles ? Math.floor(length / 3) : Math.max(0, length - 2);
    this.triangles += count;
    if (this.triangles > MAX_MODEL_TRIANGLES)
      throw new ModelFault(`it has more than ${MAX_MODEL_TRIANGLES.toLocaleString('en')} triangles`);
    for (let at = 0; at < count; at++) {
      const inStrip = [at, at + 1 + (at % 2), at + 2 - (at % 2)];
      const slots =
        mode === MODES.triangles
          ? [at * 3, at * 3 + 1, at * 3 + 2]
          : mode === MODES.fan
            ? [0, at + 1, at + 2]
            : inStrip;
      const corners = slots.map((slot) => order?.[slot] ?? slot);
      const stray = corners.find((vertex) => !Number.isInteger(vertex) || vertex < 0 || vertex >= vertexCount);
      if (stray !== undefined) throw new ModelFault(`a mesh has no vertex ${stray}`);
      yield corners;
    }
  }
}

function moved(u: number, v: number, { offset, rotation, scale }: TextureTransform): number[] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [offset[0] + u * scale[0] * cos + v * scale[1] * sin, offset[1] - u * scale[0] * sin + v * scale[1] * cos];
}

function normalised(parts: ModelPart[]): Model {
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
  return { parts, distant: distantPart(parts, height), width, height };
}
