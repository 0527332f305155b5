import { mkdir } from 'node:fs/promises';
import { pathWithin } from './confine';
import { fileError } from './file-error';
import { kindByName, type NamedFile, requireNoLoss } from './outputs';
import { saveFile } from './save';

/** Returns the path of each name in an export's folder. Throws if writing one of them would lose something. */
export function exportPaths(folder: string, names: string[], inputs: NamedFile[]): string[] {
  const outputs = names.map((name) => ({ path: pathWithin(folder, name), role: name, kind: kindByName(name) }));
  requireNoLoss(outputs, inputs);
  return outputs.map(({ path }) => path);
}

/** Writes texts by name into a folder, which is made if need be, and returns their paths. */
export async function saveExport(
  folder: string,
  texts: Record<string, string>,
  inputs: NamedFile[],
): Promise<string[]> {
  const paths = exportPaths(folder, Object.keys(texts), inputs);
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw fileError(folder, error);
  });
  for (const [index, text] of Object.values(texts).entries()) await saveFile(paths[index], text);
  return paths;
}
