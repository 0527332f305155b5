/** The library in Node and its single file in a bare QuickJS give the same run, to the last bit of what it saves. */
import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { newQuickJSWASMModuleFromVariant } from 'quickjs-emscripten-core';
import { expect, test } from 'vitest';
import { readProject } from '../../../src-main/library/node';
import { hamlet, TWO_HAMLETS } from '../support/hamlet';

/** Walks the observer about, and gives the saved run. Both engines get this source text. */
const PLAY = `(library, { open, files, seconds, metres }) => {
  const world = library[open](files);
  for (let move = 0; move < 6; move++) {
    world.observe(move % 3 === 0 ? 'away' : { at: [metres * move, 7.3], heading: 47.1 * move });
    world.advance(seconds);
  }
  return world.save();
}`;

const library = await import(pathToFileURL(resolve('out/library/index.js')).href);
const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
runtime.setModuleLoader((name) => readFileSync(`out/single/${basename(name)}`, 'utf8'));
const quickJs = runtime.newContext();
const evaluate = (code: string, type = 'global') =>
  quickJs.dump(quickJs.unwrapResult(quickJs.evalCode(code, 'test.js', { type })));
evaluate(`import * as library from './alibi.mjs'; globalThis.library = library;`, 'module');

const fixture = (name: string) => readProject(`tests/fixtures/format-1/${name}`);

test.each([
  ['grounded sites', { open: 'openWorld', files: fixture('sites'), seconds: 10, metres: 3 }],
  ['lifted sites', { open: 'openWorld', files: hamlet(TWO_HAMLETS).files, seconds: 900, metres: 3 }],
  ['a crowd', { open: 'openSpatialWorld', files: fixture('snack-bar'), seconds: 0.5, metres: 3 }],
  ['traffic', { open: 'openSpatialWorld', files: fixture('traffic'), seconds: 1, metres: 20 }],
  ['units', { open: 'openSpatialWorld', files: readProject('resources/templates/units'), seconds: 1, metres: 6 }],
])('%s', (_, run) => {
  const inNode = new Function(`return ${PLAY}`)()(library, run);
  expect(JSON.parse(inNode).time).toBe(6 * run.seconds);
  expect(evaluate(`(${PLAY})(library, ${JSON.stringify(run)})`)).toBe(inNode);
});
