/** People as they look from close by: with a face, hair, and arms and legs that swing as they walk. */
import { BoxGeometry, BufferAttribute, type BufferGeometry, MeshBasicMaterial } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Look } from '../../../../src-main/engine/regions/map/views';
import type { Wardrobe } from '../../map/preview/body-meshes';
import { geometryOf } from '../../map/preview/body-shapes';

/** What decides a part's colour: the body's own, or one of a few skins, hairs or trousers. */
const [COAT, SKIN, HAIR, TROUSERS] = [0, 1, 2, 3];

/** A box by its size and its middle, in metres ahead, up and to the side. Its foot swings ahead by `swing` metres. */
type Part = [size: [number, number, number], middle: [number, number, number], cloth: number, swing: number];

const PARTS: Part[] = [
  [[0.22, 0.62, 0.36], [0, 1.13, 0], COAT, 0],
  [[0.19, 0.22, 0.17], [0.015, 1.57, 0], SKIN, 0],
  [[0.19, 0.17, 0.19], [-0.015, 1.635, 0], HAIR, 0],
  ...[-1, 1].flatMap((side): Part[] => [
    [[0.15, 0.84, 0.14], [0, 0.42, side * 0.09], TROUSERS, side * 0.24],
    [[0.11, 0.58, 0.08], [0, 1.13, side * 0.225], COAT, side * -0.15],
  ]),
];

/**
 * The stride follows from where a body is, so it needs no state and stops when the body does. Skin, hair and trousers
 * follow from the colour of the coat. Somebody who is about to walk through the camera is left out.
 */
const DRESSING = `
  float luck = fract(dot(instanceColor.rgb, vec3(173.3, 419.7, 281.1)));
  vec3 own = cloth.x < 1.5 ? mix(vec3(0.87, 0.6, 0.44), vec3(0.25, 0.12, 0.06), luck * luck)
    : cloth.x < 2.5 ? mix(vec3(0.02, 0.012, 0.01), vec3(0.4, 0.22, 0.07), pow(fract(luck * 7.0), 3.0))
    : mix(vec3(0.03, 0.045, 0.09), vec3(0.16, 0.12, 0.08), fract(luck * 13.0));
  if (cloth.x > 0.5) vColor.rgb = color.rgb * own;
  vec2 ahead = abs(instanceMatrix[0].xz);
  transformed.x += cloth.y * sin(4.4 * (ahead.x > ahead.y ? instanceMatrix[3].x : instanceMatrix[3].z));
  if (length((modelViewMatrix * instanceMatrix[3]).xyz) < 2.55) transformed *= 0.0;`;

export function townWardrobe(): Wardrobe {
  const material = new MeshBasicMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    const dressed = `#include <begin_vertex>\n#ifdef USE_INSTANCING_COLOR${DRESSING}\n#endif`;
    shader.vertexShader = `attribute vec2 cloth;\n${shader.vertexShader.replace('#include <begin_vertex>', dressed)}`;
  };
  return { material, geometryOf: (look) => (look.shape === 'person' ? personGeometry() : plainGeometry(look)) };
}

function plainGeometry(look: Look): BufferGeometry {
  const geometry = geometryOf(look);
  return geometry.setAttribute(
    'cloth',
    new BufferAttribute(new Float32Array(geometry.attributes.position.count * 2), 2),
  );
}

function personGeometry(): BufferGeometry {
  const pieces = PARTS.map(([size, middle, cloth, swing]) => {
    const piece = new BoxGeometry(...size).translate(...middle);
    const { position, normal } = piece.attributes;
    const corners = [...Array(position.count).keys()];
    const shades = corners.flatMap((at) => Array(3).fill(0.74 + 0.3 * normal.getY(at) + 0.2 * normal.getX(at)));
    const cloths = corners.flatMap((at) => [cloth, position.getY(at) < middle[1] ? swing : 0]);
    return piece
      .deleteAttribute('normal')
      .deleteAttribute('uv')
      .setAttribute('color', new BufferAttribute(Float32Array.from(shades), 3))
      .setAttribute('cloth', new BufferAttribute(Float32Array.from(cloths), 2));
  });
  return mergeGeometries(pieces);
}
