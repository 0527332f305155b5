import { withJsonValue } from '../json-edit';
import { withPlainSpaces } from '../settings/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../source/source';
import { settingsText } from './load';

/** An edit of a project: new texts for some PDDL files, and then a list of changes to alibi.json. */
export interface ProjectEdit {
  files: { file: string; text: string }[];
  /** A change without a value removes its key. `insert` puts the value before an array's element. */
  settings: { path: (string | number)[]; value: unknown; insert?: boolean }[];
}

export const NO_EDIT: ProjectEdit = { files: [], settings: [] };

/** Applies an edit. The comments and layout of alibi.json are kept. A bare domain and problem gain an alibi.json. */
export function edited(source: ProjectSource, { files, settings }: ProjectEdit): ProjectSource {
  const settingsFile = settings.reduce(
    (text, { path, value, insert }) => withJsonValue(text, path, value, insert),
    withPlainSpaces(settingsText(source)),
  );
  return {
    ...(source.binaries && { binaries: source.binaries }),
    files: {
      ...source.files,
      ...Object.fromEntries(files.map(({ file, text }) => [file, text])),
      [PROJECT_FILE]: settingsFile,
    },
  };
}

export function followedBy(first: ProjectEdit, second: ProjectEdit): ProjectEdit {
  return { files: [...first.files, ...second.files], settings: [...first.settings, ...second.settings] };
}

/** Returns the rest of an edit that begins with `first`. */
export function after(first: ProjectEdit, whole: ProjectEdit): ProjectEdit {
  return { files: whole.files.slice(first.files.length), settings: whole.settings.slice(first.settings.length) };
}

export function settingAllowExtra(predicates: string[]): ProjectEdit {
  return { files: [], settings: [{ path: ['allowExtra'], value: predicates }] };
}
