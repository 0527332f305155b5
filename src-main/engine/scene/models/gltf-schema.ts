import { z } from 'zod';

const index = z.int().min(0);
const offset = index.default(0);
const vector = (length: number): z.ZodArray<z.ZodNumber> => z.array(z.number()).length(length);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const stored = { bufferView: index, byteOffset: offset };

const accessor = z.object({
  ...stored,
  bufferView: index.optional(),
  componentType: z.int(),
  normalized: z.boolean().default(false),
  count: index,
  type: z.string(),
  sparse: z
    .object({ count: index, indices: z.object({ ...stored, componentType: z.int() }), values: z.object(stored) })
    .optional(),
});

const textureTransform = z.object({
  offset: vector(2).default([0, 0]),
  rotation: z.number().default(0),
  scale: vector(2).default([1, 1]),
});

const material = z.object({
  name: z.string().default(''),
  doubleSided: z.boolean().default(false),
  pbrMetallicRoughness: z
    .object({
      baseColorFactor: vector(4).default([1, 1, 1, 1]),
      baseColorTexture: z
        .object({
          index,
          texCoord: offset,
          extensions: z.object({ KHR_texture_transform: textureTransform.prefault({}) }).prefault({}),
        })
        .optional(),
    })
    .prefault({}),
});

const primitive = z.object({
  attributes: z.record(z.string(), index),
  indices: index.optional(),
  material: index.optional(),
  mode: z.int().default(4),
});

const node = z.object({
  children: listOf(index),
  mesh: index.optional(),
  matrix: vector(16).optional(),
  translation: vector(3).default([0, 0, 0]),
  rotation: vector(4).default([0, 0, 0, 1]),
  scale: vector(3).default([1, 1, 1]),
});

/** The part of glTF 2.0 that a still, lit model needs. */
export const gltfSchema = z.object({
  asset: z.object({ version: z.string().regex(/^2\./, 'only glTF 2 is read') }),
  extensionsRequired: listOf(z.string()),
  scene: offset,
  scenes: listOf(z.object({ nodes: listOf(index) })),
  nodes: listOf(node),
  meshes: listOf(z.object({ primitives: z.array(primitive) })),
  materials: listOf(material),
  textures: listOf(z.object({ source: index.optional() })),
  images: listOf(z.object({ uri: z.string().optional(), bufferView: index.optional() })),
  accessors: listOf(accessor),
  bufferViews: listOf(z.object({ buffer: index, byteOffset: offset, byteLength: index, byteStride: index.optional() })),
  buffers: listOf(z.object({ uri: z.string().optional() })),
});

export type Gltf = z.infer<typeof gltfSchema>;
export type GltfNode = z.infer<typeof node>;
export type Primitive = z.infer<typeof primitive>;
export type TextureTransform = z.infer<typeof textureTransform>;
