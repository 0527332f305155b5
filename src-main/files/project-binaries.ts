import { statSync } from 'node:fs';
import { isModelFile } from '../engine/project/source/source';
import { filesBesideModel } from '../engine/scene/models/model-files';
import { fileInside } from './confine';
import { FileError } from './file-error';
import { readBytes } from './read';

const MAX_TOTAL_BYTES = 256 * 2 ** 20;

/** The named pictures and models that lie in the folder, with the buffers and textures that each .gltf refers to. */
export function readBinaries(root: string, named: string[]): Record<string, Uint8Array> {
  const binaries = new Map<string, Uint8Array>();
  let total = 0;
  const read = (file: string): Uint8Array | undefined => {
    const path = binaries.has(file) ? undefined : fileInside(root, file);
    if (!path) return undefined;
    total += statSync(path).size;
    if (total > MAX_TOTAL_BYTES) {
      throw new FileError(path, `the project's pictures and models pass the limit of ${MAX_TOTAL_BYTES / 2 ** 20} MB`);
    }
    // A plain array of its own: a small Buffer shares its memory with others.
    binaries.set(file, new Uint8Array(readBytes(path)));
    return binaries.get(file);
  };
  for (const file of named) {
    const bytes = read(file);
    if (bytes && isModelFile(file)) for (const part of filesBesideModel(file, bytes)) read(part);
  }
  return Object.fromEntries(binaries);
}
