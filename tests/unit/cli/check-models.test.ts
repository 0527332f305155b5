import { execFileSync } from 'node:child_process';
import { cpSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/temporary-folder';

test('check warns of a damaged model where alibi.json names it, and of no sound one', () => {
  const project = temporaryFolder();
  cpSync('resources/examples/dry-gulch', project, { recursive: true });
  truncateSync(join(project, 'models/saloon.glb'), 3000);
  const output = execFileSync(process.execPath, ['out/cli/alibi.cjs', 'check', project, '--json'], { stdio: 'pipe' });
  const warnings = JSON.parse(String(output)).diagnostics.map(({ file, message }) => `${file}: ${message}`);
  expect([...new Set(warnings)]).toEqual([
    `${join(project, 'alibi.json')}: the model "models/saloon.glb" cannot be drawn: it is cut short or damaged`,
  ]);
});
