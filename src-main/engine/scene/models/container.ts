/** The two ways of storing glTF, and the files that one names. */
import { type Gltf, gltfSchema } from './gltf-schema';
import { ModelFault } from './model';

// Node and browsers both have these.
declare const TextDecoder: new (encoding: string) => { decode(bytes: Uint8Array): string };
declare function atob(text: string): string;

const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942, headerBytes: 12 };

export interface Container {
  gltf: Gltf;
  /** The buffer inside a .glb. */
  binary?: Uint8Array;
}

/** The content tells a .glb from a .gltf, whatever the file is called. */
export function openContainer(bytes: Uint8Array): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < GLB.headerBytes || view.getUint32(0, true) !== GLB.magic) return { gltf: parsed(bytes) };
  if (view.getUint32(4, true) !== 2) throw new ModelFault('only glTF 2 is read');
  const end = view.getUint32(8, true);
  if (end > bytes.length) throw new ModelFault('it is cut short');
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB.headerBytes; at + 8 <= end && chunks.size < 2; ) {
    const next = at + 8 + view.getUint32(at, true);
    if (next > end) throw new ModelFault('it is cut short');
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + 8, next));
    at = next;
  }
  return { gltf: parsed(chunks.get(GLB.json) ?? new Uint8Array()), binary: chunks.get(GLB.binary) };
}

function parsed(bytes: Uint8Array): Gltf {
  const encoding =
    bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : 'utf-8';
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch {
    throw new ModelFault('it is neither a .glb file nor the JSON of a .gltf file');
  }
  const { data, error } = gltfSchema.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new ModelFault(`it is not valid glTF${path.length > 0 ? ` at ${path.join('.')}` : ''} (${message})`);
}

/** The bytes that a `uri` of the model at `file` holds, or names among the project's files. */
export function bytesAt(uri: string, file: string, binaries: Record<string, Uint8Array>): Uint8Array {
  if (!uri.startsWith('data:')) {
    const path = pathOf(uri, file);
    if (path === undefined) throw new ModelFault(`it names "${uri}", which is outside the project's folder`);
    if (!Object.hasOwn(binaries, path)) throw new ModelFault(`it needs the file "${path}", which is missing`);
    return binaries[path];
  }
  try {
    const text = atob(uri.slice(uri.indexOf(',') + 1));
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch {
    throw new ModelFault('its embedded data is not base64');
  }
}

/** Undefined for an address, an absolute path, or one that leaves the project's folder. */
function pathOf(uri: string, file: string): string | undefined {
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

/** The buffers and pictures that a model names, as paths from the project's folder. None for a broken model. */
export function filesBesideModel(file: string, bytes: Uint8Array): string[] {
  try {
    const { buffers, images } = openContainer(bytes).gltf;
    return [...buffers, ...images].flatMap(({ uri }) => (uri && pathOf(uri, file)) || []);
  } catch (fault) {
    if (fault instanceof ModelFault) return [];
    throw fault;
  }
}
