import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ENGINE = 'src-main/engine/base';
const RENDERER = 'src-renderer/panel';

/** A folder, a file's text, and the rule that must refuse it, if any. */
const CASES = [
  [ENGINE, "export { app } from 'electron';", 'noRestrictedImports'],
  [ENGINE, "export { saveFile } from '../../files/save';", 'noRestrictedImports'],
  [ENGINE, "import fs from 'node:fs';\nexport const x = fs;", 'noNodejsModules'],
  [ENGINE, 'export const x = document.title;', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = Date.now();', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = performance.now();', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = Math.random();', 'noJsRestrictedProperties'],
  [ENGINE, "import { y } from '../pddl/model';\nexport const x = Math.abs(y);", undefined],
  [RENDERER, "import { y } from '../../src-main/engine/a';\nexport const x = y;", 'plugin'],
  [RENDERER, "// Why.\nimport { type T, y } from '../../src-preload/a';\nexport const x: T = y;", 'plugin'],
  [RENDERER, "export { y } from '../../src-main/engine/a';", 'plugin'],
  [RENDERER, "export const x = import('../../src-main/engine/a');", 'plugin'],
  [RENDERER, 'export const x = window.bridge;', 'noJsRestrictedProperties'],
  [RENDERER, "// Why.\nimport type { T } from '../../src-main/engine/a';\nexport type U = T;", undefined],
  [RENDERER, "import { y } from '../../src-main/engine/project/json-edit';\nexport const x = y;", undefined],
  ['src-main/app', "import { ipcMain } from 'electron';\nexport const x = ipcMain;", 'noRestrictedImports'],
  ['src-main/app', "import { app } from 'electron';\nexport const x = app;", undefined],
] as const;

const folder = mkdtempSync(join(tmpdir(), 'alibi-lint-'));
let report: string[];

beforeAll(() => {
  for (const path of ['biome.json', '.gitignore', 'scripts/lint'])
    cpSync(path, join(folder, path), { recursive: true });
  CASES.forEach(([place, text], index) => {
    const path = join(folder, place, `case-${index}.ts`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  });
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--reporter=github', '--max-diagnostics=none', '.'];
  report = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }).stdout.split('\n');
});

afterAll(() => rmSync(folder, { recursive: true }));

test.each(CASES.map(([place, text, rule], index) => ({ place, text, rule, index })))(
  'in $place, $text breaks $rule',
  ({ rule, index }) => {
    const errors = report.filter((line) => line.startsWith('::error') && line.includes(`case-${index}.ts`));
    expect(errors).toEqual(rule ? [expect.stringContaining(rule)] : []);
  },
);
