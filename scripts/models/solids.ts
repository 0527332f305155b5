import { BoxGeometry, type BufferGeometry, CylinderGeometry, IcosahedronGeometry } from 'three';

/** A solid and its colour as `#rrggbb`, or `tint` for the colour of the object that the model stands for. */
export type Piece = [solid: BufferGeometry, paint: string];
type Triple = [number, number, number];

/** Each of these stands with the middle of its base at `at`. */
export function box(paint: string, [width, height, depth]: Triple, at: Triple = [0, 0, 0]): Piece {
  return [new BoxGeometry(width, height, depth).translate(at[0], at[1] + height / 2, at[2]), paint];
}

export function drum(paint: string, [foot, top, height]: Triple, sides: number, at: Triple = [0, 0, 0]): Piece {
  return [new CylinderGeometry(top, foot, height, sides).translate(at[0], at[1] + height / 2, at[2]), paint];
}

export function lump(paint: string, [width, height, depth]: Triple, at: Triple = [0, 0, 0]): Piece {
  const solid = new IcosahedronGeometry(0.5).rotateZ(0.55).scale(width, height, depth);
  return [solid.translate(at[0], at[1] + height / 2, at[2]), paint];
}

/** A prism whose ridge runs along x. */
export function ridge(paint: string, size: Triple, at: Triple = [0, 0, 0]): Piece {
  const [solid] = box(paint, size);
  const points = solid.getAttribute('position');
  for (let vertex = 0; vertex < points.count; vertex++) if (points.getY(vertex) > size[1] / 2) points.setZ(vertex, 0);
  return [solid.translate(...at), paint];
}

/** Turns pieces about the vertical by degrees, then moves them. */
export function moved(pieces: Piece[], x: number, z: number, degrees = 0, y = 0): Piece[] {
  return pieces.map(([solid, paint]) => [solid.rotateY((degrees * Math.PI) / 180).translate(x, y, z), paint]);
}

/** Leans pieces about the z axis. */
export function rolled(pieces: Piece[], degrees: number): Piece[] {
  return pieces.map(([solid, paint]) => [solid.rotateZ((degrees * Math.PI) / 180), paint]);
}
