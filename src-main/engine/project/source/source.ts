export const PROJECT_FILE = 'alibi.json';

/** A project as text, which is all that the engine sees of a folder. */
export interface ProjectSource {
  /** Decoded text by path from the project's folder, with `/` between its parts. */
  files: Record<string, string>;
  /** Likewise the bytes of the pictures and models that alibi.json names. */
  binaries?: Record<string, Uint8Array>;
  /** Why a model among the binaries cannot be drawn, by its path. A host that has called `readModels` sets it. */
  modelFaults?: Record<string, string>;
  /** Set where there is no alibi.json: the files that make a one-level project. */
  bare?: { domain: string; problem?: string };
}

export function isBinaryFile(file: string): boolean {
  return /\.(png|bmp|jpe?g|webp|glb|gltf|bin)$/i.test(file);
}

export function isModelFile(file: string): boolean {
  return /\.(gltf|glb)$/i.test(file);
}
