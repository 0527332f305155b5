import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from './route';
import { C_FOLDER, pathOf, quickJsRoot, ROOT } from './tools';

const SOURCES = 'integrations/c/src';

/** Compiles files of `runners/c` into a program in `folder`, and gives its path. */
export async function compile(files: string[], folder: string, more: string[] = []): Promise<string> {
  const program = join(folder, 'program');
  const sources = files.map((file) => `tests/engines/runners/c/${file}`);
  const options = ['-O1', '-g', '-Wall', '-Wextra', '-Werror', '-pthread', '-Iintegrations/c'];
  await outputOf(pathOf('cc'), [...options, '-o', program, ...sources, ...more, '-lm']);
  return program;
}

/** Links to the C library as a game gets it. */
export const BUILT_LIBRARY = [`-L${C_FOLDER}`, `-Wl,-rpath,${C_FOLDER}`, '-lalibi'];

/** Compiles the C library in, so that the program fails on a leak, a bad access or undefined behaviour. */
export function sanitizedLibrary(): string[] {
  const sources = readdirSync(join(ROOT, SOURCES)).filter((file) => file.endsWith('.c'));
  return [
    '-fsanitize=address,undefined',
    '-fno-sanitize-recover=all',
    // Some kernels load a position-independent program where the sanitizer of GCC 12 keeps its own memory.
    '-no-pie',
    `-isystem${quickJsRoot()}/include/quickjs`,
    ...sources.map((file) => `${SOURCES}/${file}`),
    `${C_FOLDER}/libalibi_bytecode.a`,
    `${quickJsRoot()}/lib/quickjs/libquickjs.a`,
  ];
}

/** The sanitizer then looks for leaks. It keeps short traces and little freed memory, since QuickJS allocates all the time. */
export const SANITIZER = { ASAN_OPTIONS: 'detect_leaks=1:malloc_context_size=2:quarantine_size_mb=4' };
