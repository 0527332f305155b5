import { atan2, cos, hypot, sin } from '../../base/maths';
import { distance } from '../arrangement';
import type { GroundPoint } from '../scene';
import type { FloorPlan } from './floor-plan';

/** With this many paths between stated positions, those are a part of a map, and not some objects that were moved. */
const FEWEST_PATHS = 100;

/**
 * Where the project states a part of its map, scales, turns and moves the plan to fit that part, so that the other
 * places continue it. Gives nothing where it states all of the map, or too little of it.
 */
export function fitToStatedMap(
  { spots, paths }: FloorPlan,
  stated: ReadonlyMap<string, GroundPoint>,
): { metres: number; homes: Map<string, GroundPoint> } | undefined {
  const known = paths.filter(([from, to]) => stated.has(from) && stated.has(to));
  if (known.length < FEWEST_PATHS || known.length === paths.length) return undefined;
  const names = [...new Set(known.flat())];
  const pointIn = (points: ReadonlyMap<string, GroundPoint>, name: string): GroundPoint => points.get(name) ?? [0, 0];
  const lengthIn = (points: ReadonlyMap<string, GroundPoint>): number =>
    known.reduce((sum, [from, to]) => sum + distance(pointIn(points, from), pointIn(points, to)), 0);
  const meanIn = (points: ReadonlyMap<string, GroundPoint>, axis: number): number =>
    names.reduce((sum, name) => sum + pointIn(points, name)[axis], 0) / names.length;
  const metres = lengthIn(stated) / lengthIn(spots);
  if (!(metres > 0 && Number.isFinite(metres))) return undefined;
  const [fromX, fromZ, toX, toZ] = [meanIn(spots, 0), meanIn(spots, 1), meanIn(stated, 0), meanIn(stated, 1)];

  // The plan may be a mirror image of the stated map, so the best turn is found for both.
  const [plain, mirrored] = [1, -1].map((mirror) => {
    let [along, across] = [0, 0];
    for (const name of names) {
      const [[planX, planZ], [wantedX, wantedZ]] = [pointIn(spots, name), pointIn(stated, name)];
      const [x, z] = [planX - fromX, mirror * (planZ - fromZ)];
      along += x * (wantedX - toX) + z * (wantedZ - toZ);
      across += x * (wantedZ - toZ) - z * (wantedX - toX);
    }
    return { mirror, angle: atan2(across, along), fit: hypot(along, across) };
  });
  const { mirror, angle } = plain.fit >= mirrored.fit ? plain : mirrored;
  const [cosine, sine] = [metres * cos(angle), metres * sin(angle)];
  const homes = new Map<string, GroundPoint>();
  for (const [name, spot] of spots) {
    const [x, z] = [spot[0] - fromX, mirror * (spot[1] - fromZ)];
    homes.set(name, [toX + x * cosine - z * sine, toZ + x * sine + z * cosine]);
  }
  return { metres, homes };
}
