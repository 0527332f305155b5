import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { compile, SANITIZER, sanitizedLibrary } from './support/compile';
import { outputOf } from './support/route';
import { requireTools, testRoutes } from './support/same-history';
import { C_FOLDER, C_TOOLS, EXECUTABLE, ROOT } from './support/tools';

testRoutes([
  {
    name: 'the C library, without a leak under the sanitizers,',
    needs: C_TOOLS,
    play: async (steps, folder) =>
      outputOf(await compile(['runner.c', 'library.c'], folder, sanitizedLibrary()), [steps], SANITIZER),
  },
]);

test('the C library keeps the promises of its header, without a leak', async (context) => {
  requireTools(context, C_TOOLS);
  const contract = await compile(['contract.c'], temporaryFolder(), sanitizedLibrary());
  const folder = temporaryFolder();
  expect(await outputOf(contract, [folder], SANITIZER)).toBe('The contract holds.\n');
  expect(readdirSync(folder).sort()).toEqual(['bug.json', 'notes.txt', 'run.json']);
});

test('the example in C runs, and its save opens in the executable', (context) => {
  requireTools(context, C_TOOLS);
  const [cwd, path] = [temporaryFolder(), join(ROOT, 'resources/examples/dry-gulch')];
  const example = spawnSync(join(C_FOLDER, 'alibi_example'), [path], { cwd, encoding: 'utf8' });
  expect(example.stdout + example.stderr).toMatch(/41 agents, [1-9]\d* of them in detail.*"result":7440/s);
  const input = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'open',
    params: { path, savedFile: 'example.run.json' },
  });
  const { stdout } = spawnSync(EXECUTABLE, ['serve'], { cwd, input, encoding: 'utf8' });
  expect(JSON.parse(stdout).result).toEqual({ kind: 'planning', time: 7440, notes: [] });
});
