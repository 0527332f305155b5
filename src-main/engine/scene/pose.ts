import type { Project } from '../project/project';
import type { Snapshot } from '../worlds/views';
import type { Frame, SceneLayout } from './scene';

/** Gives the function that turns a state of any level into what is drawn. */
export function createPoser(_project: Project, layout: SceneLayout): (snapshot: Snapshot) => Frame {
  const count = layout.objects.length;
  return (snapshot) => ({
    level: snapshot.level,
    anchors: new Int32Array(count).fill(-1),
    offsets: new Float32Array(count * 3),
    scales: new Float32Array(count).fill(1),
    holders: new Int32Array(count).fill(-1),
    links: [],
    gauges: [],
    flags: [],
  });
}
