import { getLocation } from 'jsonc-parser';
import type { Diagnostic } from '../../../pddl/diagnostic';
import { LineIndex } from '../../../pddl/syntax/line-index';
import { loadProject, soundProject } from '../../../project/loading/load';
import { edited, followedBy, NO_EDIT, type ProjectEdit } from '../../../project/loading/project-edit';
import type { Project } from '../../../project/project';
import type { ProjectSettings } from '../../../project/settings/schema';
import type { SettingPath } from '../../../project/settings/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../../../project/source/source';

/** A project without its coarsest levels. */
export interface FinerLevels {
  source: ProjectSource;
  project: Project;
  /** The edit that turns the whole project into this one. It deletes no file. */
  edit: ProjectEdit;
  /** The settings that were dropped too, because only the removed levels could state them, such as `weights.travel`. */
  dropped: string[];
}

/** Takes the first `count` levels out. Throws the first error of what is left. */
export function finerLevels(whole: ProjectSource, { sites = [] }: ProjectSettings, count: number): FinerLevels {
  if (count === 0) return { source: whole, project: soundProject(whole), edit: NO_EDIT, dropped: [] };
  let edit: ProjectEdit = {
    files: [],
    settings: [
      ...Array.from({ length: count }, () => removal(['levels', 0])),
      removal(['levels', 0, 'observability']),
      ...sites.flatMap(({ level }, index) =>
        level === undefined
          ? []
          : [{ path: ['sites', index, 'level'], value: level > count ? level - count : undefined }],
      ),
    ],
  };
  const dropped: string[] = [];
  for (let source = edited(whole, edit); ; source = edited(whole, edit)) {
    const { project, diagnostics } = loadProject(source);
    const orphans = orphanedSettings(source.files[PROJECT_FILE], diagnostics);
    if (orphans.length === 0) return { source, project: project ?? soundProject(source), edit, dropped };
    edit = followedBy(edit, { files: [], settings: orphans.map(removal) });
    dropped.push(...orphans.map((path) => path.join('.')));
  }
}

function removal(path: SettingPath): ProjectEdit['settings'][number] {
  return { path, value: undefined };
}

/** The entries of lists and tables that name what no level has, the last first so that removing one moves no other. */
function orphanedSettings(text: string, diagnostics: Diagnostic[]): SettingPath[] {
  const lines = new LineIndex(text, PROJECT_FILE);
  const paths = diagnostics
    .filter(({ file, severity, code }) => file === PROJECT_FILE && (severity === 'error' || code === 'unknown-name'))
    .map(({ line, column }) => lines.offset(line, column))
    .sort((first, second) => second - first)
    .map((offset) => entryOf(getLocation(text, offset + 1).path))
    .filter((path) => path.length > 1 && path[0] !== 'levels' && path[0] !== 'sites' && path.at(-1) !== '');
  return [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
}

/** The element of a list, or else the member of a table, that holds a value. */
function entryOf(path: SettingPath): SettingPath {
  const element = path.findIndex((part) => typeof part === 'number');
  return path.slice(0, element >= 0 ? element + 1 : path[0] === 'scene' ? 3 : 2);
}
