import { BoxGeometry, BufferAttribute, type BufferGeometry, CylinderGeometry, IcosahedronGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Look } from '../../../../src-main/engine/regions/map/views';

const PERSON_HEIGHT = 1.72;

/** A piece of a body's shape, and its brightness relative to the body's colour. */
type Part = [geometry: BufferGeometry, shade: number];

export function heightOf({ shape, length, width }: Look): number {
  return shape === 'person' ? PERSON_HEIGHT : shape === 'car' ? width * 0.8 : Math.min(length, width) * 0.7;
}

/** Each shape about fills a one-metre cube, stands on the ground and faces along x. */
const PARTS: Record<Look['shape'], () => Part[]> = {
  person: () => [
    [new CylinderGeometry(0.5, 0.36, 0.4, 6, 1, true).scale(0.75, 1, 1.05).translate(0, 0.2, 0), 0.3],
    [new CylinderGeometry(0.68, 0.52, 0.38, 6).scale(0.68, 1, 1).translate(0, 0.59, 0), 0.95],
    [new IcosahedronGeometry(0.44).scale(1, 0.26, 1).translate(0.08, 0.89, 0), 1.45],
  ],
  car: () => [
    [box(1, 0.42, 1, 0, 0.16), 1],
    [box(0.52, 0.36, 0.88, -0.07, 0.58), 0.1],
    [box(0.42, 0.06, 0.86, -0.09, 0.94), 1],
    [box(0.78, 0.2, 1.02, 0, 0), 0.04],
  ],
  unit: () => [
    [box(0.84, 0.3, 0.74, 0, 0), 0.15],
    [box(0.76, 0.32, 0.56, 0, 0.24), 1],
    [new CylinderGeometry(0.17, 0.22, 0.3, 6).translate(-0.05, 0.7, 0), 1.3],
    [box(0.42, 0.1, 0.07, 0.29, 0.66), 0.5],
  ],
};

export function geometryOf(look: Look): BufferGeometry {
  const pieces = PARTS[look.shape]().map(([geometry, shade]) => {
    const piece = geometry.index ? geometry.toNonIndexed() : geometry;
    return piece.setAttribute(
      'color',
      new BufferAttribute(new Float32Array(piece.attributes.position.count * 3).fill(shade), 3),
    );
  });
  const geometry = mergeGeometries(pieces).scale(look.length, heightOf(look), look.width);
  geometry.computeVertexNormals();
  // The light is baked in: bright from above, and a little from the front.
  const { normal, color } = geometry.attributes;
  for (let corner = 0; corner < color.count; corner++) {
    const shade = color.getX(corner) * (0.72 + 0.3 * normal.getY(corner) + 0.16 * normal.getX(corner));
    color.setXYZ(corner, shade, shade, shade);
  }
  return geometry.deleteAttribute('normal').deleteAttribute('uv');
}

function box(length: number, height: number, width: number, ahead: number, base: number): BufferGeometry {
  return new BoxGeometry(length, height, width).translate(ahead, base + height / 2, 0);
}
