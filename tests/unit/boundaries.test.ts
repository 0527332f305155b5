import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const ENGINE = 'src-main/engine/base';
const RENDERER = 'src-renderer/panel';

/** A folder, a file's text, and the rule that must refuse it, if any. */
const CASES = [
  [ENGINE, "export { app } from 'electron';", 'noRestrictedImports'],
  [ENGINE, "import fs from 'node:fs';\nexport const x = fs;", 'noNodejsModules'],
  [ENGINE, 'export const x = document.title;', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = Date.now();', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = performance.now();', 'noRestrictedGlobals'],
  [ENGINE, 'export const x = Math.random();', 'noJsRestrictedProperties'],
  [ENGINE, 'export const x = Math.abs(-1);', undefined],
  [RENDERER, 'export const x = window.bridge;', 'noJsRestrictedProperties'],
  ['src-main/app', "import { ipcMain } from 'electron';\nexport const x = ipcMain;", 'noRestrictedImports'],
  ['src-main/app', "import { app } from 'electron';\nexport const x = app;", undefined],
] as const;

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${text}\n`);
}

const folder = mkdtempSync(join(tmpdir(), 'alibi-lint-'));
let report: string[];

beforeAll(() => {
  for (const path of ['biome.json', '.gitignore', 'scripts/lint/portable-powers.grit'])
    cpSync(path, join(folder, path));
  for (const [index, [place, text]] of CASES.entries()) write(join(folder, place, `case-${index}.ts`), text);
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

describe('the check of layers', () => {
  const typeFrom = (path: string): string => `import type { T } from '${path}';`;
  const valueFrom = (path: string): string => `import { x } from '${path}';`;

  /** Files that keep every rule. A path without `src-` lies in the engine. */
  const SOUND = {
    'base/a.ts': '',
    'pddl/a.ts': valueFrom('../base/a'),
    'pddl/reading/a.ts': valueFrom('../a'),
    'project/json-edit.ts': '',
    'src-main/app/a.ts': `${valueFrom('../engine/pddl/a')} import path from '../workers/a.worker?modulePath';`,
    'src-main/workers/a.worker.ts': '',
    'src-preload/a.ts': '',
    'src-renderer/a.tsx': `${typeFrom('../src-main/engine/pddl/a')} export const view = <p>{1 as number}</p>;`,
    'src-renderer/panels/a.ts': valueFrom('../shell/ui/a'),
    'src-renderer/shell/ui/a.ts': '',
    'src-renderer/b.ts': `${valueFrom('../src-main/engine/project/json-edit')} import './b.css';`,
  };

  /** More files, each with the rule that must be reported for it, if any. */
  const FAULTY: [path: string, text: string, rule?: string][] = [
    ['base/up.ts', valueFrom('../pddl/a'), 'layer-order'],
    ['base/up-for-type.ts', typeFrom('../pddl/a'), 'layer-order'],
    ['base/up-inline.ts', "export type U = import('../pddl/a').T;", 'layer-order'],
    ['base/to-host.ts', "export * from '../../app/a';", 'layer-order'],
    ['base/to-tests.ts', valueFrom('../../../tests/a'), 'layer-order'],
    ['stray/a.ts', '', 'layer-order'],
    ['task/a.ts', typeFrom('./b'), 'file-circle'],
    ['task/b.ts', valueFrom('./a')],
    // Three sibling folders form a ring, though no files do.
    ['tools/one/a.ts', `${valueFrom('../two/deep/b')} ${valueFrom('../two/deep/c')}`],
    ['tools/two/a.ts', `${valueFrom('../three/b')} ${valueFrom('../three/c')}`],
    ['tools/three/a.ts', typeFrom('../one/b'), 'folder-circle'],
    // A folder's own files both use a subfolder and are used by it.
    ['search/a.ts', `${valueFrom('./inner/b')} ${valueFrom('./inner/c')}`],
    ['search/inner/a.ts', valueFrom('../b'), 'folder-circle'],
    ['src-renderer/run/upward.ts', typeFrom('../panels/a'), 'layer-order'],
    ['src-renderer/panels/value.ts', valueFrom('../../src-main/engine/base/a'), 'types-only'],
    ['src-renderer/value.ts', valueFrom('../src-main/engine/base/a'), 'types-only'],
    ['src-renderer/inline.ts', "import { type T } from '../src-preload/a';", 'types-only'],
    ['src-renderer/export.ts', "export { x } from '../src-main/engine/base/a';", 'types-only'],
    ['src-renderer/dynamic.ts', "export const x = import('../src-main/engine/base/a');", 'types-only'],
  ];

  const pathOf = (path: string): string => (path.startsWith('src-') ? path : `src-main/engine/${path}`);

  function check(name: string, files: Record<string, string>): { status: number | null; faults: string[] } {
    const cwd = join(folder, name);
    for (const [path, text] of Object.entries(files)) write(join(cwd, pathOf(path)), text);
    const args = ['node_modules/tsx/dist/cli.mjs', 'scripts/lint/layers.ts'].map((path) => resolve(path));
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
    const lines = stderr.split('\n').filter(Boolean);
    return { status, faults: lines.map((line) => line.replace(/:\d+ ([\w-]+):.*/, ' $1')).sort() };
  }

  test('passes files that keep every rule', () => {
    expect(check('sound', SOUND)).toEqual({ status: 0, faults: [] });
  });

  test('fails, and names the file and the rule, for each kind of violation', () => {
    const files = { ...SOUND, ...Object.fromEntries(FAULTY.map(([path, text]) => [path, text])) };
    const faults = FAULTY.flatMap(([path, , rule]) => (rule ? [`${pathOf(path)} ${rule}`] : []));
    expect(check('faulty', files)).toEqual({ status: 1, faults: faults.sort() });
  });
});
