import { nearestName } from '../../base/nearest-name';
import { ROOT_TYPE } from '../../pddl/model';
import type { Level } from '../project';
import { USUAL_CLIPS } from '../settings/clip-names';
import { foldName, moverName, type SceneSettings } from '../settings/scene-schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';
import { isModelFile, type ProjectSource } from '../source/source';

/** Warns of each model that cannot be drawn. A plain shape stands in for it. */
export function checkModels(file: SettingsFile, scene: SceneSettings, source: ProjectSource): void {
  const { binaries = {}, modelFaults = {} } = source;
  for (const { path, file: model } of mentionsIn(scene)) {
    const isThere = isModelFile(model) && Object.hasOwn(binaries, model);
    const cause = isThere ? modelFaults[model] : whyMissing(model, Object.keys(binaries));
    if (cause)
      file.report(file.placeOf(path), 'bad-model', `the model "${model}" cannot be drawn: ${cause}`, 'warning');
  }
}

function whyMissing(file: string, known: string[]): string {
  if (!isModelFile(file)) return 'a model is a .gltf or .glb file';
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

/** Warns of each name under `scene` that no level has. The world still runs: only its look is at stake. */
export function checkScene(file: SettingsFile, scene: SceneSettings, levels: Level[]): void {
  const namesIn = (pick: (level: Level) => { name: string }[]): string[] =>
    levels.flatMap(pick).map(({ name }) => name);
  const unary = namesIn(({ domain }) => domain.predicates.filter(({ parameters }) => parameters.length === 1));
  const known = {
    object: new Set([
      ...namesIn(({ domain, problem }) => [...domain.constants, ...problem.objects]),
      ...unary.map(moverName),
    ]),
    'type or unary predicate': new Set([ROOT_TYPE, ...namesIn(({ domain }) => domain.types), ...unary]),
    'action or unary predicate': new Set([...USUAL_CLIPS, ...namesIn(({ domain }) => domain.actions), ...unary]),
    'predicate or function': new Set(namesIn(({ domain }) => [...domain.predicates, ...domain.functions])),
  };
  const check = (path: SettingPath, name: string, kind: keyof typeof known): void => {
    if (known[kind].has(foldName(name))) return;
    const nearest = nearestName(foldName(name), known[kind]);
    const message = `no level has the ${kind} "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`;
    file.report(path.at(-1) === name ? file.placeOfKey(path) : file.placeOf(path), 'unknown-name', message, 'warning');
  };
  const records = [
    ['positions', 'object'],
    ['objects', 'object'],
    ['types', 'type or unary predicate'],
    ['predicates', 'predicate or function'],
  ] as const;
  for (const [key, kind] of records)
    for (const name of Object.keys(scene[key])) check(['scene', key, name], name, kind);
  for (const key of ['types', 'objects'] as const)
    for (const [owner, { animations = {} }] of Object.entries(scene[key]))
      for (const name of Object.keys(animations))
        check(['scene', key, owner, 'animations', name], name, 'action or unary predicate');
  for (const [at, name] of scene.places?.entries() ?? [])
    check(['scene', 'places', at], name, 'type or unary predicate');
}
