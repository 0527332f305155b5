import { visit } from 'jsonc-parser';
import { PROJECT_FILE, type ProjectSource } from './source';

export const WORLD_KINDS = ['planning', 'crowd', 'traffic', 'units'] as const;

export type WorldKind = (typeof WORLD_KINDS)[number];

/** A project that names no known kind counts as planning, whose loader says what is wrong. */
export function kindOf(source: ProjectSource): WorldKind {
  const named = namedKind(source);
  return WORLD_KINDS.find((kind) => kind === named) ?? 'planning';
}

/** The text that alibi.json gives as its `kind`. It is also found in a half-typed file. */
export function namedKind({ files, bare }: ProjectSource): string | undefined {
  let written: string | undefined;
  try {
    visit(bare ? '' : (files[PROJECT_FILE] ?? ''), {
      onLiteralValue: (value, _offset, _length, _line, _column, pathOf) => {
        if (typeof value === 'string' && pathOf().join() === 'kind') written = value;
      },
    });
  } catch {
    // Nested too deeply to walk, which the loader reports.
  }
  return written;
}
