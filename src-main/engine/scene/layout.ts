import type { Project } from '../project/project';
import type { SceneLayout } from './scene';

/** Lays a world out from its PDDL and its `scene` key. The same project always gives the same layout. */
export function layOutScene(project: Project): SceneLayout {
  const { scene, observer } = project.settings;
  return {
    objects: [],
    site: { centre: [0, 0], radius: 20, height: 4 },
    unit: 1,
    occluders: scene.occluders,
    observer: { at: scene.observer.at ?? [0, 30, observer.proximityRange], lookAt: scene.observer.lookAt ?? [0, 0, 0] },
  };
}
