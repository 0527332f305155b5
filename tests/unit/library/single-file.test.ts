import { readFileSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';
import { expect, test } from 'vitest';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

/** The names of all globals, and of what they and their prototypes hold. */
const SURVEY = `JSON.stringify(Reflect.ownKeys(globalThis).map((name) =>
  [globalThis[name], globalThis[name]?.prototype].map((each) => [name, ...Reflect.ownKeys(Object(each))].map(String))))`;

const host = createContext();
runInContext('delete globalThis.console', host);
const before = runInContext(SURVEY, host);
const load = runInContext(
  `(function (exports) {${readFileSync('out/single/alibi.cjs', 'utf8')}\nreturn exports; })`,
  host,
);
const single = load({});
const bytesInHost = runInContext('(bytes) => Uint8Array.from(bytes)', host);

test.each([
  ['UTF-8', (text: string) => Buffer.from(text)],
  ['UTF-16 with a mark', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-16 without one', (text: string) => Buffer.from(text, 'utf16le')],
  ['Windows-1252', (text: string) => Buffer.from(text, 'latin1')],
])('a host with only the language reads a project in %s', (_, encode) => {
  const files = readProject('docs/examples/bread') as Record<string, string>;
  files['alibi.json'] = files['alibi.json'].replace('"Bread"', '"Pain doré à la crème"');
  const encoded = Object.entries(files).map(([path, text]) => [path, bytesInHost(encode(text))]);
  const worlds = [single.openWorld(Object.fromEntries(encoded)), openWorld(files)];
  for (const world of worlds) world.advance(3600);
  expect(worlds[0].sites()[0].name).toBe('Pain doré à la crème');
  expect(worlds[0].save()).toBe(worlds[1].save());
});

test('it reads a map that is a picture, and leaves its globals as they were', () => {
  const files = readProject('resources/examples/random-walls');
  const inHost = Object.entries(files).map(([path, each]) => [
    path,
    typeof each === 'string' ? each : bytesInHost(each),
  ]);
  expect(single.openSpatialWorld(Object.fromEntries(inHost)).save()).toBe(openSpatialWorld(files).save());
  expect(runInContext(SURVEY, host)).toBe(before);
});

test.each(['library/index.d.ts', 'library/node.d.ts', 'single/alibi.d.mts'])('%s imports nothing', (file) => {
  expect(readFileSync(`out/${file}`, 'utf8')).not.toMatch(/^import |\bimport\(|from ['"]|\bz\./m);
});
