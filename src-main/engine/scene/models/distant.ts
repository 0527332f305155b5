import { Triangle, Vector3 } from 'three';
import type { ModelPart } from '../model';
import type { ScenePoint } from '../scene';

/** A model lower than this share of its width is a slab from afar. */
const FLATTEST = 0.2;
/** The share of the height at which walls give way to a roof, or a trunk to a crown. */
const WAIST = 0.45;
const CORNERS = [
  [-1, 1],
  [1, 1],
  [1, -1],
  [-1, -1],
];

/** Four walls under a pointed roof, each in the colour that covers most of that part of the model. */
export function distantPart(parts: ModelPart[], height: number): ModelPart {
  const part = parts.reduce((most, each) => (each.tints.length > most.tints.length ? each : most));
  if (part.tints.length <= 12 * 3 && parts.length === 1) return part;
  const waist = height * (height < FLATTEST ? 0.99 : WAIST);
  const { reach, below, above } = survey(part, waist);
  const ring = (y: number): ScenePoint[] => CORNERS.map(([x, z]) => [x * reach[0], y, z * reach[1]]);
  const [feet, eaves] = [ring(0), ring(waist)];
  const faces = CORNERS.flatMap((_, at): [ScenePoint[], number][] => {
    const next = (at + 1) % 4;
    return [
      [[feet[at], feet[next], eaves[next]], below],
      [[feet[at], eaves[next], eaves[at]], below],
      [[eaves[at], eaves[next], [0, height, 0]], height < FLATTEST ? below : above],
    ];
  });
  const copied = (values: Float32Array, width: number): Float32Array =>
    Float32Array.from(
      faces.flatMap(([corners, vertex]) =>
        corners.flatMap(() => [...values.subarray(vertex * width, (vertex + 1) * width)]),
      ),
    );
  return {
    positions: Float32Array.from(faces.flatMap(([corners]) => corners.flat())),
    normals: Float32Array.from(
      faces.flatMap(([corners]) => corners.flatMap(() => triangleOf(corners).getNormal(new Vector3()).toArray())),
    ),
    colors: copied(part.colors, 3),
    tints: copied(part.tints, 1),
    isTwoSided: false,
    surface: part.surface,
    uvs: part.uvs && copied(part.uvs, 2),
  };
}

/** How far the part reaches along x and z, and a vertex of the commonest paint on each side of the waist. */
function survey(part: ModelPart, waist: number): { reach: number[]; below: number; above: number } {
  const paints = [new Map<string, [number, number]>(), new Map<string, [number, number]>()];
  const reach = [0, 0];
  for (let vertex = 0; vertex < part.tints.length; vertex += 3) {
    const corners = [0, 1, 2].map((corner) => pointAt(part.positions, vertex + corner));
    for (const [x, , z] of corners) [reach[0], reach[1]] = [Math.max(reach[0], x * 0.8), Math.max(reach[1], z * 0.8)];
    const band = paints[Number(corners[0][1] + corners[1][1] + corners[2][1] > waist * 3)];
    const paint = [...pointAt(part.colors, vertex), ...(part.uvs?.subarray(vertex * 2, vertex * 2 + 2) ?? [])]
      .map((value) => Math.round(value * 32))
      .join();
    band.set(paint, [(band.get(paint)?.[0] ?? 0) + triangleOf(corners).getArea(), vertex]);
  }
  const [below, above] = paints.map((band) => [...band.values()].sort(([one], [other]) => other - one).at(0)?.[1]);
  return { reach, below: below ?? above ?? 0, above: above ?? below ?? 0 };
}

function triangleOf(corners: ScenePoint[]): Triangle {
  return new Triangle(...corners.map((corner) => new Vector3(...corner)));
}

function pointAt(numbers: Float32Array, vertex: number): ScenePoint {
  return [numbers[vertex * 3], numbers[vertex * 3 + 1], numbers[vertex * 3 + 2]];
}
