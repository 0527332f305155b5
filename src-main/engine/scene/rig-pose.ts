import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Clip, Rig, Track } from './model';

const [place, turn, nextTurn, stretch] = [new Vector3(), new Quaternion(), new Quaternion(), new Vector3()];
const [fit, matrix] = [new Matrix4(), new Matrix4()];
const worlds: Matrix4[] = [];

/**
 * Writes 16 numbers for each joint of a rig, from `start` on: the matrix that takes the joint's vertices to where they
 * are `seconds` into a clip. The clip repeats. Without one, the nodes stand as the file has them.
 */
export function poseRig(rig: Rig, clip: Clip | undefined, seconds: number, into: Float32Array, start = 0): void {
  const nodes = rig.nodes.map((node) => ({ ...node }));
  const time = clip?.seconds ? seconds % clip.seconds : 0;
  for (const track of clip?.tracks ?? []) nodes[track.node][track.path] = valueAt(track, time);
  fit.fromArray(rig.fit);
  for (const [at, { parent, translation, rotation, scale }] of nodes.entries()) {
    worlds[at] ??= new Matrix4();
    worlds[at]
      .compose(place.fromArray(translation), turn.fromArray(rotation).normalize(), stretch.fromArray(scale))
      .premultiply(parent < 0 ? fit : worlds[parent]);
  }
  for (const [at, { node, inverseBind }] of rig.joints.entries())
    matrix
      .fromArray(inverseBind)
      .premultiply(node < 0 ? fit : worlds[node])
      .toArray(into, start + at * 16);
}

/** Before its first key and after its last, a track keeps that key's value. */
function valueAt({ path, interpolation, times, values }: Track, time: number): number[] {
  let [key, next] = [0, times.length - 1];
  if (time <= times[key]) next = key;
  else if (time >= times[next]) key = next;
  while (next - key > 1) {
    const middle = (key + next) >> 1;
    if (times[middle] <= time) key = middle;
    else next = middle;
  }
  const span = times[next] - times[key];
  const share = span > 0 && interpolation !== 'STEP' ? (time - times[key]) / span : 0;
  const axes = path === 'rotation' ? [0, 1, 2, 3] : [0, 1, 2];
  const element = (index: number, axis: number): number => values[index * axes.length + axis];
  if (interpolation === 'CUBICSPLINE') {
    // Each key holds three elements: the slope into it, its value, and the slope out of it.
    const rest = 1 - share;
    return axes.map(
      (axis) =>
        rest * rest * ((1 + 2 * share) * element(key * 3 + 1, axis) + share * span * element(key * 3 + 2, axis)) +
        share * share * ((1 + 2 * rest) * element(next * 3 + 1, axis) - rest * span * element(next * 3, axis)),
    );
  }
  if (path !== 'rotation') return axes.map((axis) => element(key, axis) * (1 - share) + element(next, axis) * share);
  return turn
    .fromArray(values, key * 4)
    .slerp(nextTurn.fromArray(values, next * 4), share)
    .toArray();
}
