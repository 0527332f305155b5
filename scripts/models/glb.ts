import { Document, NodeIO } from '@gltf-transform/core';
import { Color, Triangle, Vector3 } from 'three';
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

/** A binary glTF file with a flat-shaded primitive for each paint. */
export function glbOf(pieces: Piece[]): Promise<Uint8Array> {
  const gltf = new Document();
  const [buffer, mesh] = [gltf.createBuffer(), gltf.createMesh()];
  for (const paint of new Set(pieces.map(([, each]) => each))) {
    const corners = pieces.filter(([, each]) => each === paint).flatMap(cornersOf);
    const numbers = Float32Array.from(corners.flatMap((point) => point.toArray()));
    const positions = gltf.createAccessor('', buffer).setType('VEC3').setArray(numbers);
    const [r, g, b] = new Color(paint === 'tint' ? '#ffffff' : paint).toArray().map((value) => +value.toFixed(4));
    const material = gltf.createMaterial(paint).setBaseColorFactor([r, g, b, 1]).setMetallicFactor(0);
    mesh.addPrimitive(gltf.createPrimitive().setAttribute('POSITION', positions).setMaterial(material));
  }
  gltf.getRoot().setDefaultScene(gltf.createScene().addChild(gltf.createNode().setMesh(mesh)));
  return new NodeIO().writeBinary(gltf);
}
