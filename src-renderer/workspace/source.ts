import type { ProjectSource } from '../../src-main/engine/project/source';

/** Unsaved texts over the files on disk. Gives `previous` itself where nothing differs from it. */
export function overlaySource(
  disk: ProjectSource,
  unsaved: [file: string, text: string][],
  previous?: ProjectSource,
): ProjectSource {
  const relevant = unsaved.filter(([file]) => Object.hasOwn(disk.files, file) || /\.pddl$/i.test(file));
  const source = { ...disk, files: { ...disk.files, ...Object.fromEntries(relevant) } };
  return previous && isSame(previous, source) ? previous : source;
}

function isSame(a: ProjectSource, b: ProjectSource): boolean {
  const files = Object.keys(a.files);
  return (
    a.bare?.domain === b.bare?.domain &&
    a.bare?.problem === b.bare?.problem &&
    files.length === Object.keys(b.files).length &&
    files.every((file) => a.files[file] === b.files[file])
  );
}
