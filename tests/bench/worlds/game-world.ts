import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../bench';

export const WORLDS = ['dry-gulch', 'orbital', 'wildwood', 'colony'] as const;

/** What the finest level did and cost at a release. `timesByHand` is for each agent and hour. */
export interface Released {
  seeds: number;
  days: number;
  timesByHand: number;
  counters: Record<string, { mean: number; deviation: number }>;
}

export const folderOf = (world: string): string => join(ROOT, 'tests/fixtures/game-worlds', world);

export const releasedOf = (world: string): Released =>
  JSON.parse(readFileSync(join(folderOf(world), 'released.json'), 'utf8'));

/** The library as a game gets it, since tsx wraps every closure to keep its name. It must have been built. */
export async function builtLibrary() {
  const built = (file: string) => import(pathToFileURL(join(ROOT, 'out/library', file)).href);
  const { openWorld }: typeof import('../../../src-main/library/index') = await built('index.js');
  const { readProject }: typeof import('../../../src-main/library/node') = await built('node.js');
  return { openWorld, readProject };
}

/** The problem that the world's own generator makes for so many people. */
export function problemFor(world: string, people: number): string {
  const generator = join(folderOf(world), 'make-problem.mjs');
  return execFileSync(process.execPath, [generator, String(people)], { encoding: 'utf8', maxBuffer: 2 ** 30 });
}
