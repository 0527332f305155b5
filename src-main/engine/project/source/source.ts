import { visit } from 'jsonc-parser';

export const PROJECT_FILE = 'alibi.json';

/** A project as text, which is all that the engine sees of a folder. */
export interface ProjectSource {
  /** The text of each file, keyed by its path from the project's folder, with `/` between the parts. */
  files: Record<string, string>;
  /** The bytes of the pictures, models and packed files that alibi.json names, keyed in the same way. */
  binaries?: Record<string, Uint8Array>;
  /** Why a model among the binaries cannot be drawn, by its path. A host that has called `surveyModels` sets it. */
  modelFaults?: Record<string, string>;
  /** The names of the animations of each model that can be drawn. It is set with `modelFaults`. */
  modelClips?: Record<string, string[]>;
  /** This is set if there is no alibi.json. It names the files that make up a project with one level. */
  bare?: { domain: string; problem?: string };
}

export function isBinaryFile(file: string): boolean {
  return /\.(png|bmp|jpe?g|webp|glb|gltf|bin|gz)$/i.test(file);
}

export function isModelFile(file: string): boolean {
  return /\.(gltf|glb)$/i.test(file);
}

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
