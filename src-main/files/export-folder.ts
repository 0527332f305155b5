import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { ProjectSettings } from '../engine/project/settings/schema';
import { pathWithin, resolveLinks } from './confine';
import { FileError, fileError } from './file-error';
import { saveFile } from './save';

/** Writes texts by name into a folder, which is made if need be, unless one would replace a file of the project. */
export async function saveExport(
  folder: string,
  texts: Record<string, string>,
  { root, settings }: { root: string; settings: ProjectSettings },
): Promise<void> {
  const named = [
    settings.problem,
    ...(settings.sites ?? []).flatMap(({ problem }) => problem ?? []),
    ...settings.levels.flatMap(({ domain, projection }) => [domain, projection ?? domain]),
  ];
  await saveTexts(folder, texts, root, named);
}

/** The same for a project of any kind, whose files are `named` from `root`. */
export async function saveTexts(
  folder: string,
  texts: Record<string, string>,
  root: string,
  named: string[],
): Promise<void> {
  const own = new Set(named.map((file) => resolveLinks(resolve(root, file))));
  const clash = Object.keys(texts).find((name) => own.has(resolveLinks(resolve(folder, name))));
  if (clash) throw new FileError(join(folder, clash), "this is one of the project's own files; choose another folder");
  const files = Object.entries(texts).map(([name, text]) => [pathWithin(folder, name), text]);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw fileError(folder, error);
  });
  for (const [path, text] of files) await saveFile(path, text);
}
