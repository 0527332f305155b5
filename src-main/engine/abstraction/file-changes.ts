import { applyEdits, modify } from 'jsonc-parser';
import { settingsText } from '../project/load';
import { PROJECT_FILE, type ProjectSource } from '../project/source';

export interface FileChange {
  file: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
}

const JSON_LAYOUT = { insertSpaces: true, tabSize: 2, eol: '\n' };

/** The project with its own alibi.json, which a bare domain and problem lack. */
export function withSettingsFile(source: ProjectSource): ProjectSource {
  if (!source.bare) return source;
  const settings = `${JSON.stringify(JSON.parse(settingsText(source)), null, 2)}\n`;
  return { files: { ...source.files, [PROJECT_FILE]: settings } };
}

/** Sets, or with `undefined` removes, one value of alibi.json, and leaves the rest of its text alone. */
export function withSetting(
  source: ProjectSource,
  path: (string | number)[],
  value: unknown,
  how: 'set' | 'insert' = 'set',
): ProjectSource {
  const { files } = withSettingsFile(source);
  const text = files[PROJECT_FILE];
  const edits = modify(text, path, value, { formattingOptions: JSON_LAYOUT, isArrayInsertion: how === 'insert' });
  return { files: { ...files, [PROJECT_FILE]: applyEdits(text, edits) } };
}

/** With alibi.json last, so that it never names a file that is not yet written. */
export function changesBetween(before: ProjectSource, after: ProjectSource): FileChange[] {
  return Object.entries(after.files)
    .map(([file, text]) => ({
      file,
      before: Object.hasOwn(before.files, file) ? before.files[file] : undefined,
      after: text,
    }))
    .filter((change) => change.before !== change.after)
    .sort((first, second) => Number(first.file === PROJECT_FILE) - Number(second.file === PROJECT_FILE));
}
