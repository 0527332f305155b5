import { Box3, Color, Triangle, Vector3 } from 'three';
import type { Piece } from './solids';

/** The corners of a solid's faces, less those without area and those that lie on the ground. */
function cornersOf([solid]: Piece): Vector3[] {
  const points = (solid.index ? solid.toNonIndexed() : solid).getAttribute('position');
  return Array.from({ length: points.count / 3 }, (_, face) =>
    [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(points, face * 3 + corner)),
  )
    .filter(([a, b, c]) => new Triangle(a, b, c).getArea() > 1e-6 && Math.max(a.y, b.y, c.y) > 1e-4)
    .flat();
}

function chunk(kind: string, bytes: Buffer): Buffer {
  const header = Buffer.alloc(8);
  header.writeUInt32LE(bytes.length);
  header.write(kind, 4, 'latin1');
  return Buffer.concat([header, bytes]);
}

/** A binary glTF file with a flat-shaded primitive for each paint. */
export function glbOf(pieces: Piece[]): Buffer {
  const paints = [...new Set(pieces.map(([, paint]) => paint))];
  const corners = paints.map((paint) => pieces.filter((piece) => piece[1] === paint).flatMap(cornersOf));
  const binary = Buffer.from(Float32Array.from(corners.flat().flatMap((point) => point.toArray())).buffer);
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: paints.map((_, at) => ({ attributes: { POSITION: at }, material: at })) }],
    materials: paints.map((name) => ({
      name,
      pbrMetallicRoughness: {
        baseColorFactor: [
          ...new Color(name === 'tint' ? '#ffffff' : name).toArray().map((value) => +value.toFixed(4)),
          1,
        ],
        metallicFactor: 0,
      },
    })),
    accessors: corners.map((points, at) => {
      const { min, max } = new Box3().setFromPoints(points);
      const layout = { bufferView: 0, byteOffset: corners.slice(0, at).flat().length * 12, count: points.length };
      return { ...layout, componentType: 5126, type: 'VEC3', min: min.toArray(), max: max.toArray() };
    }),
    bufferViews: [{ buffer: 0, byteLength: binary.length, byteStride: 12 }],
    buffers: [{ byteLength: binary.length }],
  });
  const body = Buffer.concat([
    chunk('JSON', Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4))),
    chunk('BIN\0', binary),
  ]);
  const header = Buffer.from('glTF\x02\0\0\0\0\0\0\0', 'latin1');
  header.writeUInt32LE(header.length + body.length, 8);
  return Buffer.concat([header, body]);
}
