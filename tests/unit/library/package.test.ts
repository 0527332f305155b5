import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readProject } from '../../../src-main/library/node';
import { temporaryFolder } from '../support/temporary-folder';
import { VALLEY } from '../support/valley';

function run(command: string, args: string[], input?: string) {
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', input });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test('the game loop runs on the built package', () => {
  const output = run(process.execPath, ['resources/embedding/game-loop.mjs']);
  expect(output).toMatch(
    /Ashford goes from level \d to 3\n.*hero buys an apple from ann\n.*had the ring.*Restored at/s,
  );
});

test('the Python client runs against alibi serve', () => {
  const output = run('python3', ['resources/embedding/client.py', process.execPath, 'out/cli/alibi.cjs']);
  expect(output).toMatch(/nell reaches Abbey.*^Abbey .*Refused: .*Restored at 600 s/ms);
});

test("the built library runs with only a browser's globals, and imports only its own files", () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { createContext, runInContext, SourceTextModule } from 'node:vm';
    const context = createContext({ performance: { now: () => performance.now() }, TextDecoder, TextEncoder });
    const load = (name) => new SourceTextModule(readFileSync('out/library/' + name, 'utf8'), { context });
    const library = load('index.js');
    await library.link(load);
    await library.evaluate();
    Object.assign(context, { library: library.namespace, text: readFileSync(0, 'utf8') });
    console.log(runInContext(\`
      const world = library.openWorld(JSON.parse(text));
      world.advance(600);
      world.observe([{ site: 'Abbey', observability: 1 }]);
      JSON.stringify([typeof process, typeof Buffer, Object.keys(library), world.sites().map((site) => site.level)]);
    \`, context));`;
  const args = ['--experimental-vm-modules', '--input-type=module', '-e', script];
  expect(JSON.parse(run(process.execPath, args, JSON.stringify(readProject(VALLEY))))).toEqual([
    'undefined',
    'undefined',
    ['AlibiError', 'checkProject', 'gatherProject', 'openSpatialWorld', 'openWorld'],
    [1, 1, 3],
  ]);
});

test('its declarations check a game that is written in TypeScript', () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/alibi-studio'), 'junction');
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', lib: ['es2022'], types: [] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['game.mts'] }));
  writeFileSync(
    join(folder, 'game.mts'),
    `import { openSpatialWorld, openWorld, type WorldEvent } from 'alibi-studio';
    import { readProject } from 'alibi-studio/node';
    export const events: WorldEvent[] = openWorld(readProject('.')).advance(1);
    export const x: Float32Array = openSpatialWorld({}).frame().bodies.x;
    // @ts-expect-error
    openWorld({}).advance('1');`,
  );
  run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder]);
});

test.skipIf(process.platform === 'win32')(
  'the Python client finds alibi.cmd where it takes the system for Windows',
  () => {
    const command = `#!/bin/sh\nexec '${process.execPath}' out/cli/alibi.cjs "$@"\n`;
    const folder = temporaryFolder({ 'alibi.cmd': command });
    chmodSync(join(folder, 'alibi.cmd'), 0o755);
    const script = `import os, pathlib, json, shutil, subprocess, sys, types
os.environ["PATH"] = sys.argv.pop()
sys.modules["sys"] = types.SimpleNamespace(platform="win32", argv=sys.argv)
exec(open("resources/embedding/client.py").read(), {"__file__": "resources/embedding/client.py"})`;
    expect(run('python3', ['-c', script, folder])).toContain('Restored at 600 s');
  },
);
