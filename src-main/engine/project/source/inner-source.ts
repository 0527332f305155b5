import { PROJECT_FILE, type ProjectSource } from './source';

/** Returns the folder of a file with a `/` at its end, or nothing for a file at the top. */
export function folderOf(file: string): string {
  return file.slice(0, file.lastIndexOf('/') + 1);
}

/** The project within a project whose settings are in `file`. Its paths start from that file's folder. */
export function innerSource({ files, binaries = {} }: ProjectSource, file: string): ProjectSource {
  const folder = folderOf(file);
  const within = <Content>(all: Record<string, Content>): Record<string, Content> =>
    Object.fromEntries(
      Object.entries(all).flatMap(([path, content]) =>
        path.startsWith(folder) ? [[path.slice(folder.length), content]] : [],
      ),
    );
  return { files: { ...within(files), [PROJECT_FILE]: files[file] }, binaries: within(binaries) };
}

/** The path in the outer project of a file of the inner one. */
export function outerPath(path: string, file: string): string {
  return path === PROJECT_FILE ? file : folderOf(file) + path;
}
