import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { fileInside } from './confine';
import { FileError } from './file-error';
import { readBytes } from './read';

const MAX_TOTAL_BYTES = 256 * 2 ** 20;

export function isBinaryFile(file: string): boolean {
  return /\.(png|bmp|jpe?g|webp|glb|gltf|bin)$/i.test(file);
}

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
    if (bytes && /\.gltf$/i.test(file)) for (const part of partsOfModel(file, bytes)) read(part);
  }
  return Object.fromEntries(binaries);
}

/** Nothing for a model that cannot be made out, which its reader reports. */
function partsOfModel(file: string, bytes: Uint8Array): string[] {
  try {
    const { buffers = [], images = [] } = JSON.parse(new TextDecoder().decode(bytes));
    return [...buffers, ...images]
      .map(({ uri }) => uri)
      .filter((uri) => typeof uri === 'string' && !/^[a-z][\w+.-]*:/i.test(uri))
      .map((uri) => posix.join(posix.dirname(file), unescaped(uri).replaceAll('\\', '/')).normalize());
  } catch {
    return [];
  }
}

/** Some exporters leave a `%` as it is. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
