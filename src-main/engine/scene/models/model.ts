/** Triangles that share one texture, or have none. Every three vertices make one. */
export interface ModelPart {
  positions: Float32Array;
  normals: Float32Array;
  /** Linear red, green and blue. */
  colors: Float32Array;
  /** 1 for a vertex that takes the colour of the object that the model stands for. */
  tints: Float32Array;
  /** `image` is a PNG, JPEG or WebP file. */
  texture?: { image: Uint8Array; uvs: Float32Array };
}

/** A glTF file as it is drawn: 1 wide, centred on the vertical axis, standing on y = 0 and facing +z. */
export interface Model {
  parts: ModelPart[];
  /** The longer side of its footprint in the file, in metres. */
  width: number;
  /** As a share of its width. */
  height: number;
}

/** By path from the project's folder. */
export type Models = Map<string, Model>;

/** Why a model cannot be drawn, as the end of a sentence about it. */
export class ModelFault extends Error {}
