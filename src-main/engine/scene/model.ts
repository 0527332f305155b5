/** What a part is painted with, apart from its vertex colours. Parts that look alike share one such object. */
export interface ModelSurface {
  /** A PNG, JPEG or WebP file. */
  image: Uint8Array | undefined;
  /** How the image goes on past its edges, across and down, by glTF's codes. */
  wrapS: number;
  wrapT: number;
  /** Whether the image's pixels show as squares from close by. */
  isPixelated: boolean;
  /** From 0 to 1. It multiplies the image's alpha. */
  opacity: number;
  /** Where the alpha is below this, nothing is drawn. */
  alphaCutoff: number;
  /** Whether what lies behind shows through. */
  isBlended: boolean;
}

/** Triangles that share one surface. Every three vertices make one. */
export interface ModelPart {
  surface: ModelSurface;
  positions: Float32Array;
  normals: Float32Array;
  /** Linear red, green and blue. */
  colors: Float32Array;
  /** 1 for a vertex that takes the colour of the object that the model stands for. */
  tints: Float32Array;
  /** Whether its faces show from behind too. */
  isTwoSided: boolean;
  /** Where each vertex lies in the surface's image, if it has one. */
  uvs?: Float32Array;
  /** Present in a model that has a rig. */
  skin?: PartSkin;
}

/** A part's vertices before its joints have moved them. Each has four joints, with weights that add up to 1. */
export interface PartSkin {
  positions: Float32Array;
  normals: Float32Array;
  joints: Uint16Array;
  weights: Float32Array;
}

/** How one property of one node changes. `times` are in seconds, and `values` are laid out as in glTF. */
export interface Track {
  node: number;
  path: 'translation' | 'rotation' | 'scale';
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
}

/** One named animation. */
export interface Clip {
  name: string;
  seconds: number;
  tracks: Track[];
}

/** A bone, or a node that carries rigid pieces. Its `node` is -1 if it never moves. */
export interface Joint {
  node: number;
  inverseBind: number[];
}

/** What moves in a model. Matrices are 16 numbers, column by column. */
export interface Rig {
  /** Each comes after its parent, which is -1 at the top. */
  nodes: ({ parent: number } & Record<Track['path'], number[]>)[];
  joints: Joint[];
  clips: Clip[];
  /** Takes the file's metres to the model as it is drawn. */
  fit: number[];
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
  /** Present if the file has animations. `parts` then stand as at the start of the clip `idle`, if there is one. */
  rig?: Rig;
}

/** The models, keyed by their path from the project's folder. */
export type Models = Map<string, Model>;

/** Why a model cannot be drawn, as the end of a sentence about it. */
export class ModelFault extends Error {}
