/** The buffers and pictures that a model keeps in files of their own. */
import { z } from 'zod';
import { decodeText } from '../../base/decode-text';

const GLB_MAGIC = 'glTF';
/** In a .glb file, the length of the JSON stands in the four bytes at 12, and the JSON begins at 20. */
const [JSON_LENGTH_AT, JSON_AT] = [12, 20];

const references = z.array(z.object({ uri: z.string().optional() })).default([]);
const referencesSchema = z.object({ buffers: references, images: references });

/** The content tells a .glb from a .gltf, whatever the file is called. */
export function isGlb(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === GLB_MAGIC;
}

/** The path from the project's folder of what the model at `file` calls `uri`. Undefined if it lies outside. */
export function pathInProject(uri: string, file: string): string | undefined {
  const written = unescaped(uri).normalize().replaceAll('\\', '/');
  if (/^([a-z][a-z\d+.-]*:|\/)/i.test(written)) return undefined;
  const parts = file.split('/').slice(0, -1);
  for (const part of written.split('/')) {
    if (part === '..' && parts.pop() === undefined) return undefined;
    if (!['..', '.', ''].includes(part)) parts.push(part);
  }
  return parts.join('/');
}

/** Some exporters leave a `%` in a name as it is. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/**
 * The files that a model names, as paths from the project's folder, or none if the model is broken.
 * It looks into the JSON itself, because a folder is read in one synchronous call and the glTF library has none.
 */
export function filesBesideModel(file: string, bytes: Uint8Array): string[] {
  try {
    const jsonLength = new DataView(bytes.buffer, bytes.byteOffset).getUint32(JSON_LENGTH_AT, true);
    const { text } = decodeText(isGlb(bytes) ? bytes.subarray(JSON_AT, JSON_AT + jsonLength) : bytes);
    const { buffers, images } = referencesSchema.parse(JSON.parse(text));
    return [...buffers, ...images].flatMap(({ uri }) => (uri && pathInProject(uri, file)) || []);
  } catch {
    return [];
  }
}
