import { join } from 'node:path';
import { outputOf, type Route } from '../support/route';
import { pathOf, ROOT } from '../support/tools';

export const LIBRARY_IN_NODE: Route = {
  name: 'the library in Node',
  needs: [],
  play: (steps) => outputOf(process.execPath, ['tests/engines/runners/node.mjs', steps]),
};

export const ROUTES: Route[] = ['alibi.mjs', 'alibi.cjs'].map((file) => ({
  name: `${file} in QuickJS`,
  needs: ['qjs'],
  play: (steps) =>
    outputOf(pathOf('qjs'), ['tests/engines/runners/quickjs.mjs', join(ROOT, 'out/single', file), steps]),
}));
