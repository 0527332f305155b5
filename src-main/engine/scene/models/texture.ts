import { ModelFault } from './model';

/** Pixels. */
export const MAX_TEXTURE_SIDE = 8192;

/** Refuses, from its header alone, a picture that the window could not or should not decode. */
export function checkedTexture(bytes: Uint8Array, index: number): Uint8Array {
  const sides = bytes.length >= 30 ? sidesOf(new DataView(bytes.buffer, bytes.byteOffset, bytes.length)) : undefined;
  if (!sides) throw new ModelFault(`image ${index} is no PNG, JPEG or WebP picture`);
  if (Math.max(...sides) > MAX_TEXTURE_SIDE)
    throw new ModelFault(`image ${index} is ${sides.join(' × ')} pixels, and the limit is ${MAX_TEXTURE_SIDE} a side`);
  return bytes;
}

function sidesOf(view: DataView): number[] | undefined {
  const tag = (at: number): string => String.fromCharCode(...[0, 1, 2, 3].map((step) => view.getUint8(at + step)));
  if (tag(0) === '\x89PNG') return [view.getUint32(16), view.getUint32(20)];
  if (view.getUint16(0) === 0xffd8) return jpegSides(view);
  if (tag(8) !== 'WEBP') return undefined;
  if (tag(12) === 'VP8X') return [23, 26].map((at) => (view.getUint32(at, true) >>> 8) + 1);
  if (tag(12) === 'VP8L') return [0, 14].map((shift) => ((view.getUint32(21, true) >>> shift) & 0x3fff) + 1);
  return [26, 28].map((at) => view.getUint16(at, true) & 0x3fff);
}

/** The size stands in the first frame header, which is one of the markers C0 to C3. */
function jpegSides(view: DataView): number[] | undefined {
  for (let at = 2; at + 9 <= view.byteLength; ) {
    const marker = view.getUint16(at);
    if ((marker & 0xfffc) === 0xffc0) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    at += marker === 0xffff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}
