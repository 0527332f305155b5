import { bytesAt, type Container } from './container';
import type { Gltf } from './gltf-schema';
import { ModelFault } from './model';
import { checkedTexture } from './texture';

interface Component {
  bytes: number;
  /** The value that stands for 1 where an accessor is normalised. */
  full: number;
  read(view: DataView, at: number): number;
}

const COMPONENTS = new Map<number, Component>([
  [5120, { bytes: 1, full: 127, read: (view, at) => view.getInt8(at) }],
  [5121, { bytes: 1, full: 255, read: (view, at) => view.getUint8(at) }],
  [5122, { bytes: 2, full: 32_767, read: (view, at) => view.getInt16(at, true) }],
  [5123, { bytes: 2, full: 65_535, read: (view, at) => view.getUint16(at, true) }],
  [5125, { bytes: 4, full: 1, read: (view, at) => view.getUint32(at, true) }],
  [5126, { bytes: 4, full: 1, read: (view, at) => view.getFloat32(at, true) }],
]);

const TYPES = ['SCALAR', 'VEC2', 'VEC3', 'VEC4'];

/** Of all the accessors of one file together. */
export const MAX_MODEL_NUMBERS = 12_000_000;

interface Layout {
  bufferView: number;
  byteOffset: number;
  componentType: number;
  count: number;
  normalized?: boolean;
}

export function entryOf<Entry>(list: readonly Entry[], index: number, kind: string): Entry {
  if (index >= list.length) throw new ModelFault(`it has no ${kind} ${index}`);
  return list[index];
}

/** The numbers and pictures that a glTF file stores, each read once and checked against its buffer. */
export class GltfData {
  readonly gltf: Gltf;
  private readonly buffers: Uint8Array[] = [];
  private readonly accessors = new Map<string, Float32Array>();
  private numbersRead = 0;

  constructor(
    private readonly container: Container,
    private readonly file: string,
    private readonly binaries: Record<string, Uint8Array>,
  ) {
    this.gltf = container.gltf;
  }

  /** The first `width` numbers of each element. */
  numbers(index: number, width: number): Float32Array {
    const numbers = this.accessors.get(`${index} ${width}`) ?? this.readAccessor(index, width);
    this.accessors.set(`${index} ${width}`, numbers);
    return numbers;
  }

  image(index: number): Uint8Array {
    const { uri, bufferView } = entryOf(this.gltf.images, index, 'image');
    if (bufferView !== undefined) return checkedTexture(this.viewBytes(bufferView), index).slice();
    if (uri === undefined) throw new ModelFault(`image ${index} has no data`);
    return checkedTexture(bytesAt(uri, this.file, this.binaries), index);
  }

  private readAccessor(index: number, width: number): Float32Array {
    const { bufferView, sparse, type, ...layout } = entryOf(this.gltf.accessors, index, 'accessor');
    const stored = TYPES.indexOf(type) + 1;
    if (stored < width) throw new ModelFault(`accessor ${index} should be a ${TYPES[width - 1]}, not a ${type}`);
    this.numbersRead += (layout.count + (sparse?.count ?? 0)) * width;
    if (this.numbersRead > MAX_MODEL_NUMBERS)
      throw new ModelFault(`it holds more than ${MAX_MODEL_NUMBERS.toLocaleString('en')} numbers`);
    const numbers =
      bufferView === undefined
        ? new Float32Array(layout.count * width)
        : this.read({ ...layout, bufferView }, stored, width);
    if (!sparse) return numbers;
    const values = this.read({ ...layout, ...sparse.values, count: sparse.count }, stored, width);
    for (const [at, element] of this.read({ ...sparse.indices, count: sparse.count }, 1, 1).entries()) {
      if (!(element >= 0 && element <= layout.count - 1))
        throw new ModelFault(`accessor ${index} has no element ${element}`);
      numbers.set(values.subarray(at * width, (at + 1) * width), element * width);
    }
    return numbers;
  }

  private read(
    { bufferView, byteOffset, componentType, count, normalized }: Layout,
    stored: number,
    width: number,
  ): Float32Array {
    const component = COMPONENTS.get(componentType);
    if (!component) throw new ModelFault(`${componentType} is no component type`);
    const bytes = this.viewBytes(bufferView);
    const stride = this.gltf.bufferViews[bufferView].byteStride || stored * component.bytes;
    if (byteOffset + (count - 1) * stride + stored * component.bytes > bytes.length)
      throw new ModelFault(`buffer view ${bufferView} is too short for its ${count} elements`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return new Float32Array(count * width).map((_, at) => {
      const value = component.read(view, byteOffset + Math.floor(at / width) * stride + (at % width) * component.bytes);
      return normalized ? Math.max(-1, value / component.full) : value;
    });
  }

  private viewBytes(index: number): Uint8Array {
    const { buffer, byteOffset, byteLength } = entryOf(this.gltf.bufferViews, index, 'buffer view');
    const { uri } = entryOf(this.gltf.buffers, buffer, 'buffer');
    this.buffers[buffer] ??=
      uri === undefined ? (this.container.binary ?? new Uint8Array()) : bytesAt(uri, this.file, this.binaries);
    if (byteOffset + byteLength > this.buffers[buffer].length) throw new ModelFault(`buffer ${buffer} is cut short`);
    return this.buffers[buffer].subarray(byteOffset, byteOffset + byteLength);
  }
}
