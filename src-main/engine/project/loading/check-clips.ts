import { TypeHierarchy } from '../../pddl/type-hierarchy';
import type { Level } from '../project';
import { findClip } from '../settings/clip-names';
import { foldName, type ObjectLook, type SceneSettings } from '../settings/scene-schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';
import type { ProjectSource } from '../source/source';

const MOST_LISTED = 12;

interface NamedLook extends ObjectLook {
  path: SettingPath;
}

/** Warns of each clip under `animations` that a model which has to play it lacks. The next usual clip stands in. */
export function checkClips(
  file: SettingsFile,
  scene: SceneSettings,
  levels: Level[],
  { modelClips }: ProjectSource,
): void {
  const [types, objects] = (['types', 'objects'] as const).map(
    (key) =>
      new Map(
        Object.entries(scene[key]).map(([name, look]): [string, NamedLook] => [
          foldName(name),
          { ...look, path: ['scene', key, name] },
        ]),
      ),
  );
  const finest = levels.at(-1);
  if (!finest || !modelClips || ![...types.values(), ...objects.values()].some(({ animations }) => animations)) return;
  const { domain, problem } = finest;
  const hierarchy = new TypeHierarchy(domain);
  const looksOf = (type: string): NamedLook[] => [...hierarchy.lineage(type)].flatMap((each) => types.get(each) ?? []);
  // Each list holds the looks that apply to one type or object, the narrowest first.
  const lists = [
    ...[...types].map(([type, look]) => [look, ...looksOf(type)]),
    ...[...domain.constants, ...problem.objects].flatMap(({ name, types: own }) => {
      const look = objects.get(name);
      return look ? [[look, ...own.flatMap(looksOf)]] : [];
    }),
  ];
  const reported = new Set<string>();
  for (const looks of lists) {
    const { model = [] } = looks.find((look) => look.model ?? look.shape) ?? {};
    const settings = looks
      .toReversed()
      .flatMap(({ animations = {}, path }) =>
        Object.entries(animations).map(
          ([key, clip]) => [foldName(key), { clip, path: path.concat('animations', key) }] as const,
        ),
      );
    for (const { clip, path } of new Map(settings).values())
      for (const name of [model].flat()) {
        const clips = Object.hasOwn(modelClips, name) ? modelClips[name] : undefined;
        const key = JSON.stringify([path, name]);
        if (!clips || findClip(clips, clip) >= 0 || reported.has(key)) continue;
        reported.add(key);
        file.report(
          file.placeOf(path),
          'bad-model',
          `the model "${name}" has no clip "${clip}"; ${listed(clips)}`,
          'warning',
        );
      }
  }
}

function listed(clips: string[]): string {
  if (clips.length === 0) return 'it has no animations';
  const more = clips.length > MOST_LISTED ? ` and ${clips.length - MOST_LISTED} more` : '';
  return `it has ${clips
    .slice(0, MOST_LISTED)
    .map((name) => `"${name}"`)
    .join(', ')}${more}`;
}
