/** Triangles that share one texture, or have none. Every three vertices make one. */
export interface ModelPart {
  positions: Float32Array;
  normals: Float32Array;
  /** Linear red, green and blue. */
  colors: Float32Array;
  /** 1 for a vertex that takes the colour of the object that the model stands for. */
  tints: Float32Array;
  /** Whether its faces show from behind too. */
  isTwoSided: boolean;
  /** `image` is a PNG, JPEG or WebP file. */
  texture?: { image: Uint8Array; uvs: Float32Array };
}

/** A glTF file as it is drawn: 1 wide, centred on the vertical axis, standing on y = 0 and facing +z. */
export interface Model {
  parts: ModelPart[];
  /** A few triangles of much the same outline and colours, for where it is only a few pixels wide. */
  distant: ModelPart;
  /** The longer side of its footprint in the file, in metres. */
  width: number;
  /** As a share of its width. */
  height: number;
}

/** By path from the project's folder. */
export type Models = Map<string, Model>;

/** Why a model cannot be drawn, as the end of a sentence about it. */
export class ModelFault extends Error {}
