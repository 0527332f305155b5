import { visit } from 'jsonc-parser';
import { PROJECT_FILE, type ProjectSource } from './source';

export const WORLD_KINDS = ['planning', 'crowd', 'traffic', 'units'] as const;

export type WorldKind = (typeof WORLD_KINDS)[number];

/** Also of a half-typed alibi.json. One that names no known kind counts as planning, whose loader says so. */
export function kindOf({ files, bare }: ProjectSource): WorldKind {
  let written: unknown;
  try {
    visit(bare ? '' : (files[PROJECT_FILE] ?? ''), {
      onLiteralValue: (value, _offset, _length, _line, _column, pathOf) => {
        if (typeof value === 'string' && pathOf().join() === 'kind') written = value;
      },
    });
  } catch {
    // Nested too deeply to walk, which the loader reports.
  }
  return WORLD_KINDS.find((kind) => kind === written) ?? 'planning';
}
