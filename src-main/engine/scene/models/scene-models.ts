import { nearestName } from '../../base/nearest-name';
import type { SceneSettings } from '../../project/settings/scene-schema';
import type { SettingPath } from '../../project/settings/settings-file';
import type { ProjectSource } from '../../project/source/source';
import { ModelFault, type Models } from './model';
import { readModel } from './read-model';

/** Of all the models of a project together. */
export const MAX_SCENE_TRIANGLES = 1_000_000;

export interface SceneModels {
  models: Models;
  /** One for each place in alibi.json that names a model which cannot be drawn. */
  faults: { path: SettingPath; message: string }[];
}

/** Reads the models that the `scene` key names. */
export function readSceneModels(scene: SceneSettings, { binaries = {} }: ProjectSource): SceneModels {
  const models: Models = new Map();
  const causes = new Map<string, string>();
  const mentions = mentionsIn(scene);
  let triangles = 0;
  for (const file of new Set(mentions.map((mention) => mention.file))) {
    try {
      if (!Object.hasOwn(binaries, file)) throw new ModelFault(whyMissing(file, Object.keys(binaries)));
      if (triangles > MAX_SCENE_TRIANGLES)
        throw new ModelFault(
          `the models before it have more than ${MAX_SCENE_TRIANGLES.toLocaleString('en')} triangles`,
        );
      const model = readModel(file, binaries);
      for (const { tints } of model.parts) triangles += tints.length / 3;
      models.set(file, model);
    } catch (fault) {
      if (!(fault instanceof ModelFault)) throw fault;
      causes.set(file, fault.message);
    }
  }
  const faults = mentions.flatMap(({ path, file }) =>
    causes.has(file) ? [{ path, message: `the model "${file}" cannot be drawn: ${causes.get(file)}` }] : [],
  );
  return { models, faults };
}

function whyMissing(file: string, known: string[]): string {
  if (!/\.(gltf|glb)$/i.test(file)) return 'a model is a .gltf or .glb file';
  const nearest = nearestName(file, known);
  return `there is no such file in the project's folder${nearest ? `; did you mean "${nearest}"?` : ''}`;
}

function mentionsIn({ types, objects, scenery, land }: SceneSettings): { path: SettingPath; file: string }[] {
  const named = (path: SettingPath, model: string | string[] = []): { path: SettingPath; file: string }[] =>
    typeof model === 'string'
      ? [{ path: ['scene', ...path, 'model'], file: model }]
      : model.map((file, at) => ({ path: ['scene', ...path, 'model', at], file }));
  return [
    ...Object.entries(types).flatMap(([name, { model }]) => named(['types', name], model)),
    ...Object.entries(objects).flatMap(([name, { model }]) => named(['objects', name], model)),
    ...scenery.flatMap(({ model }, at) => named(['scenery', at], model)),
    ...named(['land', 'traveller'], land.traveller.model),
  ];
}
