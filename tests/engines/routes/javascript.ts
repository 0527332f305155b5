import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { methodsOf } from '../../../src-main/api/game';
import { outputOf, type Route } from '../support/route';
import { pathOf, ROOT } from '../support/tools';

export const LIBRARY_IN_NODE: Route = {
  name: 'the library in Node',
  needs: [],
  play: (steps) => outputOf(process.execPath, ['tests/engines/runners/node.mjs', withArguments(steps)]),
};

export const ROUTES: Route[] = ['alibi.mjs', 'alibi.cjs'].map((file) => ({
  name: `${file} in QuickJS`,
  needs: ['qjs'],
  playsOnlyStart: file === 'alibi.cjs',
  play: (steps) =>
    outputOf(pathOf('qjs'), [
      'tests/engines/runners/quickjs.mjs',
      join(ROOT, 'out/single', file),
      withArguments(steps),
    ]),
}));

/** Adds `arguments` to each step of a file, and gives its path. */
function withArguments(stepsFile: string): string {
  const steps = readFileSync(stepsFile, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const lines = steps.map((step) => JSON.stringify({ ...step, arguments: argumentsOf(step.method, step.params) }));
  writeFileSync(stepsFile, lines.join('\n'));
  return stepsFile;
}

/** The same call as the library's method takes it. */
function argumentsOf(method: string, params: Record<string, unknown>): unknown[] | undefined {
  const call = methodsOf('planning').get(method) ?? methodsOf('map').get(method);
  if (!call?.method.arguments) return undefined;
  const rest = { ...params };
  const values = Object.keys(call.method.arguments).map((written) => {
    const names = written.replace('?', '').split('|');
    if (!(names[0] in call.shape)) return rest;
    const name = names.find((each) => each in rest) ?? names[0];
    const value = rest[name];
    delete rest[name];
    return value;
  });
  return values.slice(0, values.findLastIndex((value) => value !== undefined) + 1);
}
