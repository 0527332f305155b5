import { parse } from 'jsonc-parser';
import type { ProjectSource, WorldKind } from '../../../src-main/engine/project/source/source';

type Binaries = Record<string, Uint8Array>;

/** Lays unsaved texts over the files on disk. Returns `previous` itself if nothing differs from it. */
export function overlaySource(
  disk: ProjectSource,
  unsaved: [file: string, text: string][],
  previous?: ProjectSource,
): ProjectSource {
  const relevant = unsaved.filter(([file]) => Object.hasOwn(disk.files, file) || /\.pddl$/i.test(file));
  const source = { ...disk, files: { ...disk.files, ...Object.fromEntries(relevant) } };
  if (previous?.binaries && haveSameBytes(previous.binaries, disk.binaries ?? {})) source.binaries = previous.binaries;
  return previous && isSame(previous, source) ? previous : source;
}

/** Remembers which earlier binaries each reading of the disk was found to equal, so that typing compares no bytes. */
const equals = new WeakMap<Binaries, Binaries>();

function haveSameBytes(known: Binaries, read: Binaries): boolean {
  if (known === read || equals.get(read) === known) return true;
  const isSameFile = ([file, bytes]: [string, Uint8Array]): boolean => {
    const other = known[file];
    if (other?.length !== bytes.length) return false;
    for (let index = 0; index < bytes.length; index++) if (bytes[index] !== other[index]) return false;
    return true;
  };
  const isEqual = Object.keys(known).length === Object.keys(read).length && Object.entries(read).every(isSameFile);
  if (isEqual) equals.set(read, known);
  return isEqual;
}

function isSame(a: ProjectSource, b: ProjectSource): boolean {
  const files = Object.keys(a.files);
  return (
    a.binaries === b.binaries &&
    a.bare?.domain === b.bare?.domain &&
    a.bare?.problem === b.bare?.problem &&
    files.length === Object.keys(b.files).length &&
    files.every((file) => a.files[file] === b.files[file])
  );
}

const KINDS: WorldKind[] = ['planning', 'crowd', 'traffic', 'units'];

/** Returns the kind that alibi.json names. That is undefined if it names no known kind, as while it is being typed. */
export function writtenKind({ files, bare }: ProjectSource): WorldKind | undefined {
  if (bare) return 'planning';
  try {
    const { kind } = parse(files['alibi.json'].replace(/[^\S\r\n]/g, ' '));
    return KINDS.find((known) => known === kind);
  } catch {
    return undefined;
  }
}
