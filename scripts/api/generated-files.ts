import { execFileSync } from 'node:child_process';
import { methodsSource } from './methods-source';
import { referencePage } from './reference-page';

/** By path, the text of each file that is made from the table of calls, as the formatter leaves it. */
export function generatedFiles(): Map<string, string> {
  const files = { 'src-main/library/methods.ts': methodsSource(), 'docs/reference/calls.md': referencePage() };
  return new Map(Object.entries(files).map(([path, text]) => [path, formatted(path, text)]));
}

function formatted(path: string, input: string): string {
  const biome = ['node_modules/@biomejs/biome/bin/biome', 'format', `--stdin-file-path=${path}`];
  return execFileSync(process.execPath, biome, { input, encoding: 'utf8' });
}
