import { execFileSync } from 'node:child_process';
import { clientFiles } from './clients/client-files';
import { methodsSource } from './methods-source';
import { referencePage } from './reference-page';

/**
 * Each file that is made from the table of calls, with its path, as the formatter leaves it. The later ones are made
 * from the earlier ones on disk, so write each before you ask for the next.
 */
export function* generatedFiles(): Generator<[path: string, text: string]> {
  const files = { 'src-main/library/methods.ts': methodsSource(), 'docs/reference/calls.md': referencePage() };
  for (const [path, text] of Object.entries(files)) yield [path, formatted(path, text)];
  yield* clientFiles();
}

function formatted(path: string, input: string): string {
  const biome = ['node_modules/@biomejs/biome/bin/biome', 'format', `--stdin-file-path=${path}`];
  return execFileSync(process.execPath, biome, { input, encoding: 'utf8' });
}
