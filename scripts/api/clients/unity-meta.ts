import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';

export const PACKAGE = 'integrations/csharp';

const IMPORTERS: [RegExp, string][] = [
  [/\.cs$/, 'MonoImporter'],
  [/\.asmdef$/, 'AssemblyDefinitionImporter'],
  [/\/package\.json$/, 'PackageManifestImporter'],
  [/\.(md|json|txt)$/, 'TextScriptImporter'],
];

/**
 * By path, the .meta file of each file and folder of the package. Unity cannot add them to a package that came from
 * git, and ignores whatever has none. An id follows from its path, so scenes that use a script survive an update.
 */
export function unityMetaFiles(folder = PACKAGE): [path: string, text: string][] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !/^\.|~$|\.meta$/.test(name))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      const guid = createHash('sha256').update(path).digest('hex').slice(0, 32);
      const importer = IMPORTERS.find(([pattern]) => pattern.test(path))?.[1] ?? 'DefaultImporter';
      const text = `fileFormatVersion: 2\nguid: ${guid}\n${entry.isDirectory() ? 'folderAsset: yes\n' : ''}${importer}:\n  externalObjects: {}\n`;
      return [[`${path}.meta`, text], ...(entry.isDirectory() ? unityMetaFiles(path) : [])];
    });
}
