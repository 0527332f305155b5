import {
  Accessor,
  BufferUtils,
  type Document,
  GLB_BUFFER,
  ImageUtils,
  type JSONDocument,
  Logger,
  PlatformIO,
  type Texture,
} from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTTextureWebP,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { decodeText } from '../../base/decode-text';
import { ModelFault } from '../model';
import { isGlb, pathInProject } from './model-files';

/** The most numbers that all the accessors of one file may hold together. */
export const MAX_MODEL_NUMBERS = 50_000_000;
/** The longest side that a texture may have, in pixels. */
export const MAX_TEXTURE_SIDE = 8192;

const EXTENSIONS = [EXTMeshGPUInstancing, EXTTextureWebP, KHRMeshQuantization, KHRTextureTransform];
/** These change only the shading, so a model that requires one is still drawn. */
const IGNORED_EXTENSIONS = /^KHR_(materials|lights)_/;

/** Gives glTF Transform one model and the files that it names, from the project's bytes and from nowhere else. */
export class GltfReader extends PlatformIO {
  constructor(
    private readonly file: string,
    private readonly binaries: Record<string, Uint8Array>,
  ) {
    super();
    // A missing picture is a fault only if it is drawn, which a normal map, for one, is not.
    this.setStrictResources(false).setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  }

  async readDocument(): Promise<Document> {
    const stored = await this.readAsJSON(this.file).catch((error) => {
      if (error instanceof ModelFault) throw error;
      const isBinary = isGlb(this.binaries[this.file]);
      throw new ModelFault(
        isBinary ? 'it is cut short or damaged' : 'it is neither a .glb file nor the JSON of a .gltf file',
      );
    });
    const { json } = stored;
    json.extensionsRequired = json.extensionsRequired?.filter((name) => !IGNORED_EXTENSIONS.test(name));
    requireReadable(stored);
    return this.readJSON(stored);
  }

  /** The file of a texture. One that the window could not or should not decode is refused, from its header alone. */
  imageOf(texture: Texture): Uint8Array {
    const image = texture.getImage() ?? this.bytesAt(this.resolve(this.file, texture.getURI()));
    const name = `its picture "${texture.getURI() || texture.getName() || 'without a name'}"`;
    const sides = ImageUtils.getSize(image, ImageUtils.getMimeType(image) ?? '');
    if (!sides) throw new ModelFault(`${name} is no PNG, JPEG or WebP file`);
    if (Math.max(...sides) > MAX_TEXTURE_SIDE)
      throw new ModelFault(`${name} is ${sides.join(' × ')} pixels, and the limit is ${MAX_TEXTURE_SIDE} a side`);
    return image;
  }

  protected readURI(path: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(path: string, type: 'text'): Promise<string>;
  protected async readURI(path: string): Promise<Uint8Array | string> {
    const bytes = this.bytesAt(path);
    if (path !== this.file) return bytes;
    // The library needs a .glb to be aligned in memory, and a .gltf to be UTF-8.
    return isGlb(bytes) ? new Uint8Array(bytes) : BufferUtils.encodeText(decodeText(bytes).text);
  }

  protected resolve(file: string, uri: string): string {
    const path = pathInProject(uri, file);
    if (path === undefined) throw new ModelFault(`it names "${uri}", which is outside the project's folder`);
    return path;
  }

  /** The library only hands this back to `resolve`, which takes the file itself. */
  protected dirname(file: string): string {
    return file;
  }

  private bytesAt(path: string): Uint8Array {
    if (!Object.hasOwn(this.binaries, path)) throw new ModelFault(`it needs the file "${path}", which is missing`);
    return this.binaries[path];
  }
}

/** Names the usual faults in a designer's words, and bounds the memory that reading will take. */
function requireReadable({ json, resources }: JSONDocument): void {
  if (json.asset?.version !== '2.0') throw new ModelFault('only glTF 2 is read');
  const unread = json.extensionsRequired?.find((name) => !EXTENSIONS.some((each) => each.EXTENSION_NAME === name));
  if (unread) throw new ModelFault(`it needs the extension ${unread}; export it without that`);
  for (const [index, { uri = GLB_BUFFER, byteLength }] of json.buffers?.entries() ?? [])
    if ((resources[uri]?.length ?? 0) < byteLength) throw new ModelFault(`buffer ${index} is cut short`);
  const sizes = json.accessors?.map(({ count, type }) => Math.abs(count) * Accessor.getElementSize(type)) ?? [];
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_MODEL_NUMBERS)
    throw new ModelFault(`it holds more than ${MAX_MODEL_NUMBERS.toLocaleString('en')} numbers`);
}
