import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { LIBRARY_IN_NODE } from '../routes/javascript';
import scenario from '../scenario.json';
import { buildRoutes } from './builds';
import { outcomesOf } from './route';

/** Builds, unless `ALIBI_BUILT` is set, and plays the scenario through the library in Node for all to compare with. */
export async function setup(project: TestProject): Promise<void> {
  if (!process.env.ALIBI_BUILT) await buildRoutes();
  const folder = mkdtempSync(join(tmpdir(), 'alibi-engines-'));
  try {
    project.provide('inNode', await outcomesOf(LIBRARY_IN_NODE, scenario, folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
