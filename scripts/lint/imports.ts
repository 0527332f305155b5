/** Reads which source file imports which, with the parser that Vite builds the app with. */

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { parseSync, Visitor } from 'vite';

/** One import of a file of the project. Paths are relative to the project's root, with `/` between their parts. */
export interface Import {
  from: string;
  line: number;
  to: string;
  /** The statement is `import type` or `export type`, so the bundle does not load the file. */
  isTypeOnly: boolean;
}

/** The endings that an import may leave out. */
const ENDINGS = ['', '.ts', '.tsx', '/index.ts'];

/** Lists the TypeScript files under some folders of `root`. */
export function sourceFiles(root: string, folders: readonly string[]): string[] {
  return folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map(
        (path) => `${folder}/${path.replaceAll(sep, '/')}`,
      ),
    )
    .filter((path) => /\.tsx?$/.test(path))
    .sort();
}

/** Lists the relative imports of `files`, including those of types. Throws if a file does not parse. */
export function readImports(root: string, files: readonly string[]): Import[] {
  const known = new Set(files);
  return files.flatMap((from) => {
    const text = readFileSync(join(root, from), 'utf8');
    const { program, errors } = parseSync(from, text);
    if (errors.length > 0) throw new Error(`${from}: ${errors[0].message}`);
    const imports: Import[] = [];
    const add = ({ value, start }: { value: unknown; start: number }, isTypeOnly: boolean): void => {
      if (typeof value !== 'string' || !value.startsWith('.')) return;
      // Vite's suffixes, as in `./plan.worker?modulePath`, are not part of the path.
      const path = posix.join(posix.dirname(from), value.replace(/\?.*/, ''));
      const to = ENDINGS.map((ending) => path + ending).find((each) => known.has(each)) ?? path;
      imports.push({ from, line: text.slice(0, start).split('\n').length, to, isTypeOnly });
    };
    new Visitor({
      ImportDeclaration: (node) => add(node.source, node.importKind === 'type'),
      ExportAllDeclaration: (node) => add(node.source, node.exportKind === 'type'),
      ExportNamedDeclaration: (node) => void (node.source && add(node.source, node.exportKind === 'type')),
      ImportExpression: (node) => void (node.source.type === 'Literal' && add(node.source, false)),
      TSImportType: (node) => add(node.source, true),
    }).visit(program);
    return imports;
  });
}
