import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  OctahedronGeometry,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Shape } from '../../../../../src-main/engine/project/settings/scene-schema';

/** Shapes that stand for facts. All other shapes stand for objects. */
export type Prop = 'road' | 'arrow' | 'barrier' | 'pennant' | 'fence' | 'halo' | 'marker' | 'field' | 'eye';

/**
 * A piece of a shape, and its colour. A number is a brightness of the object's own colour, and a string is a fixed
 * colour.
 */
type ShapePart = [geometry: BufferGeometry, paint: number | string];

const [DARK, STEEL, WHITE, GLASS] = ['#262b36', '#9aa4b5', '#eef1f6', '#8fe3ff'];
const SIDES = [-1, 1];

function box(width: number, height: number, depth: number, x: number, y: number, z: number): BufferGeometry {
  return new BoxGeometry(width, height, depth).translate(x, y, z);
}

function softBox(width: number, height: number, depth: number, x: number, y: number, z: number): BufferGeometry {
  return new RoundedBoxGeometry(width, height, depth, 1, Math.min(width, height, depth) * 0.18).translate(x, y, z);
}

/** Returns an upright cylinder whose base is at `y`. */
function post(radius: number, height: number, x: number, y: number, z: number, sides = 10): BufferGeometry {
  return new CylinderGeometry(radius, radius, height, sides).translate(x, y + height / 2, z);
}

function ball(radius: number, x: number, y: number, z: number): BufferGeometry {
  return new SphereGeometry(radius, 16, 10).translate(x, y, z);
}

function hoop(radius: number, thickness: number, y: number): BufferGeometry {
  return new TorusGeometry(radius, thickness, 4, 48).rotateX(Math.PI / 2).translate(0, y, 0);
}

function wheels(radius: number, track: number, axles: number[]): ShapePart[] {
  const disc = (size: number, width: number, x: number, z: number): BufferGeometry =>
    new CylinderGeometry(size, size, width, 12).rotateZ(Math.PI / 2).translate(x, radius, z);
  return axles.flatMap((z) =>
    SIDES.flatMap((side): ShapePart[] => [
      [disc(radius, 0.13, side * track, z), DARK],
      [disc(radius / 2, 0.145, side * track, z), STEEL],
    ]),
  );
}

/** Each shape is about 1 wide, stands on y = 0 and faces +z. */
const PARTS: Record<Shape | Prop, () => ShapePart[]> = {
  pad: () => [
    [new CylinderGeometry(0.48, 0.5, 0.034, 40).translate(0, 0.017, 0), 0.6],
    [post(0.455, 0.037, 0, 0, 0, 40), 1.7],
    [post(0.44, 0.04, 0, 0, 0, 40), 1],
  ],
  tile: () => [[box(1, 0.04, 1, 0, 0.02, 0), 1]],
  rover: () => [
    [softBox(0.58, 0.24, 0.9, 0, 0.34, 0), 1],
    [box(0.5, 0.04, 0.5, 0, 0.48, -0.17), DARK],
    [post(0.03, 0.34, 0, 0.45, 0.3), STEEL],
    [softBox(0.3, 0.15, 0.16, 0, 0.84, 0.31), WHITE],
    [box(0.22, 0.06, 0.02, 0, 0.845, 0.39), DARK],
    [box(0.4, 0.05, 0.02, 0, 0.35, 0.45), GLASS],
    ...wheels(0.14, 0.37, [-0.33, 0, 0.33]),
  ],
  truck: () => [
    [box(0.56, 0.14, 1, 0, 0.29, 0), 0.55],
    [softBox(0.56, 0.44, 0.36, 0, 0.46, 0.33), 1],
    [box(0.57, 0.14, 0.24, 0, 0.54, 0.395), DARK],
    ...wheels(0.13, 0.29, [-0.3, 0.3]),
  ],
  drone: () => [
    [softBox(0.36, 0.2, 0.5, 0, 0.92, 0), 1],
    [ball(0.08, 0, 0.86, 0.25), DARK],
    ...[1, 3, 5, 7].flatMap((eighth): ShapePart[] => [
      [box(0.05, 0.04, 0.45, 0, 0.94, 0.25).rotateY((eighth * Math.PI) / 4), DARK],
      [post(0.19, 0.02, 0, 0.97, 0.46, 16).rotateY((eighth * Math.PI) / 4), STEEL],
    ]),
  ],
  robot: () => [
    [softBox(0.6, 0.5, 0.52, 0, 0.46, 0), 1],
    [softBox(0.5, 0.36, 0.44, 0, 0.94, 0), WHITE],
    [box(0.38, 0.14, 0.03, 0, 0.95, 0.22), DARK],
    [post(0.1, 0.1, 0, 0.7, 0), DARK],
    ...SIDES.flatMap((side): ShapePart[] => [
      [softBox(0.2, 0.24, 0.66, side * 0.24, 0.12, 0), DARK],
      [softBox(0.12, 0.34, 0.16, side * 0.37, 0.48, 0.03), STEEL],
      [box(0.06, 0.06, 0.03, side * 0.09, 0.95, 0.23), GLASS],
    ]),
  ],
  person: () => [
    [new CapsuleGeometry(0.2, 0.3, 4, 14).translate(0, 0.72, 0), 1],
    [ball(0.16, 0, 1.23, 0), WHITE],
    [box(0.2, 0.06, 0.08, 0, 1.25, 0.12), DARK],
    ...SIDES.flatMap((side): ShapePart[] => [
      [new CapsuleGeometry(0.08, 0.36, 3, 8).translate(side * 0.1, 0.26, 0), DARK],
      [new CapsuleGeometry(0.06, 0.32, 3, 8).translate(side * 0.26, 0.74, 0), 0.8],
    ]),
  ],
  box: () => [[new RoundedBoxGeometry(1, 1, 1, 1, 0.07).translate(0, 0.5, 0), 1]],
  sphere: () => [[ball(0.5, 0, 0.5, 0), 1]],
  cylinder: () => [
    [post(0.42, 1.08, 0, 0, 0, 16), 1],
    [post(0.43, 0.16, 0, 0.7, 0, 16), DARK],
    [post(0.18, 0.12, 0, 1.08, 0), STEEL],
  ],
  cone: () => [[new ConeGeometry(0.5, 1.2, 18).translate(0, 0.6, 0), 1]],
  crystal: () => [
    [new OctahedronGeometry(0.42).scale(1, 1.7, 1).translate(0, 0.6, 0), 1],
    [new OctahedronGeometry(0.24).scale(1, 1.7, 1).rotateZ(-0.6).translate(0.32, 0.28, 0.1), 0.75],
  ],
  beacon: () => [
    [post(0.46, 0.14, 0, 0, 0, 6), DARK],
    [new CylinderGeometry(0.09, 0.26, 1.4, 6).translate(0, 0.84, 0), STEEL],
    [new OctahedronGeometry(0.36).translate(0, 1.84, 0), 1.3],
  ],
  coins: () =>
    [
      [-0.22, -0.12, 6],
      [0.24, -0.1, 4],
      [0.02, 0.28, 2],
    ].flatMap(([x, z, count]) =>
      Array.from(
        { length: count },
        (_, at): ShapePart => [post(0.24, 0.11, x + (at % 2) * 0.03, at * 0.115, z), at % 2 ? 1.3 : 0.9],
      ),
    ),
  loaf: () => [
    [new CapsuleGeometry(0.26, 0.48, 3, 10).rotateZ(Math.PI / 2).translate(0, 0.24, 0), 1],
    ...[-0.22, 0, 0.22].map((x): ShapePart => [box(0.06, 0.06, 0.26, x, 0.48, 0), 1.8]),
  ],
  sack: () => [
    [new SphereGeometry(0.48, 10, 6).scale(1, 0.95, 0.85).translate(0, 0.42, 0), 1],
    [post(0.15, 0.08, 0, 0.84, 0), 0.35],
    [new CylinderGeometry(0.24, 0.12, 0.2, 7).translate(0, 1, 0), 1],
  ],
  barrel: () => [
    [new CylinderGeometry(0.48, 0.38, 0.55, 12).translate(0, 0.275, 0), 1],
    [new CylinderGeometry(0.38, 0.48, 0.55, 12).translate(0, 0.825, 0), 1],
    ...[0.22, 0.81].map((y): ShapePart => [post(0.45, 0.07, 0, y, 0, 12), DARK]),
  ],
  logs: () =>
    [
      [-0.17, 0.17],
      [0.17, 0.17],
      [0, 0.46],
    ].flatMap(([x, y]): ShapePart[] => [
      [
        post(0.17, 1, 0, -0.5, 0, 8)
          .rotateX(Math.PI / 2)
          .translate(x, y, 0),
        1,
      ],
      [
        post(0.12, 1.02, 0, -0.51, 0, 8)
          .rotateX(Math.PI / 2)
          .translate(x, y, 0),
        2.6,
      ],
    ]),
  key: () => [
    [new TorusGeometry(0.22, 0.07, 5, 12).translate(0, 1, 0), 1],
    [post(0.07, 0.8, 0, 0, 0, 6), 1],
    ...[0.08, 0.3].map((y): ShapePart => [box(0.26, 0.12, 0.1, 0.16, y, 0), 1]),
  ],
  road: () => [[box(1, 1, 1, 0, 0.5, 0), 1]],
  arrow: () =>
    SIDES.map((side) => [
      box(0.2, 0.1, 0.75, side * -0.05, 0.05, -0.32)
        .rotateY(side * -0.75)
        .translate(0, 0, 0.25),
      1,
    ]),
  barrier: () => [
    ...[-2, -1, 0, 1, 2].map(
      (stripe): ShapePart => [box(0.2, 0.24, 0.09, stripe * 0.2, 0.42, 0), stripe % 2 ? WHITE : 1],
    ),
    ...SIDES.flatMap((side): ShapePart[] => [
      [box(0.07, 0.34, 0.07, side * 0.36, 0.17, 0), STEEL],
      [box(0.12, 0.06, 0.34, side * 0.36, 0.03, 0), DARK],
    ]),
  ],
  pennant: () => [
    [post(0.025, 1.2, 0, 0, 0), STEEL],
    [
      new ConeGeometry(0.17, 0.55, 4)
        .scale(1, 1, 0.15)
        .rotateZ(-Math.PI / 2)
        .translate(0.28, 1.02, 0),
      1,
    ],
  ],
  fence: () => [
    [hoop(0.48, 0.02, 0.16), 1],
    ...[0, 1, 2, 3, 4, 5, 6, 7].map(
      (at): ShapePart => [post(0.018, 0.16, 0.48, 0, 0).rotateY((at * Math.PI) / 4), WHITE],
    ),
  ],
  halo: () => [[hoop(0.5, 0.022, 0.02), 1.6]],
  // The white rim sets it off from any ground.
  marker: () => [
    [new OctahedronGeometry(0.5).translate(0, 0.5, 0), 1.9],
    [new CylinderGeometry(0.66, 0.66, 0.04, 4).translate(0, 0.48, 0), WHITE],
  ],
  field: () => [[post(0.5, 1, 0, 0, 0, 56), 1]],
  eye: () => [
    [ball(0.5, 0, 0, 0), WHITE],
    [new CylinderGeometry(0.3, 0.34, 0.24, 20).rotateX(Math.PI / 2).translate(0, 0, 0.42), DARK],
    [ball(0.2, 0, 0, 0.46), 1.4],
    [hoop(0.62, 0.06, 0), 1],
  ],
};

/**
 * Builds one geometry with a `color` attribute, and a `tint` attribute that says how much of the instance's colour each
 * vertex takes.
 */
export function buildShape(shape: Shape | Prop): BufferGeometry {
  const pieces = PARTS[shape]().map(([source, paint]) => {
    const geometry = source.index ? source.toNonIndexed() : source;
    const { count } = geometry.getAttribute('position');
    const color = typeof paint === 'number' ? [paint, paint, paint] : new Color(paint).toArray();
    geometry.setAttribute('color', new Float32BufferAttribute(Array.from({ length: count }, () => color).flat(), 3));
    geometry.setAttribute(
      'tint',
      new Float32BufferAttribute(new Array(count).fill(typeof paint === 'number' ? 1 : 0), 1),
    );
    return geometry;
  });
  const merged = mergeGeometries(pieces);
  merged.computeBoundingBox();
  return merged;
}
