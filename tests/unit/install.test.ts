import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { temporaryFolder } from './support/temporary-folder';

const GAME = `
import { openWorld, type World } from 'alibi-studio';
import { readProject } from 'alibi-studio/node';

const world: World = openWorld(readProject('world'));
world.advance(20);
world.pin(3);
world.advance(1);
// @ts-expect-error: the types are real ones, which refuse a wrong argument.
export const misuse = () => world.advance('1');
console.log(JSON.stringify({ level: world.sites()[0].level, hasAlibi: world.history().some((turn) => turn.alibi) }));
`;

/** What npm sets for the scripts of this package would steer the installs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle)|local_prefix/.test(name)),
);

function run(cwd: string, command: string, ...args: string[]) {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

function expectToInstall(source: string) {
  const game = temporaryFolder({ 'package.json': '{ "type": "module" }' });
  run(game, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  expect(existsSync(join(game, 'node_modules/electron'))).toBe(false);
  const notices = (part: string) =>
    readFileSync(join(game, 'node_modules/alibi-studio/out', part, 'THIRD-PARTY-NOTICES.md'), 'utf8');
  for (const part of ['cli', 'library']) expect(notices(part)).toMatch(/^## zod .*Permission is hereby granted/ms);
  expect([notices('cli'), notices('library')].map((text) => text.includes('## commander'))).toEqual([true, false]);
  const alibi = join(game, 'node_modules/.bin/alibi');
  run(game, alibi, 'init', 'world');
  expect(run(game, alibi, 'simulate', 'world', '--schedule', '1:3,3:1')).toContain('L3');
  writeFileSync(join(game, 'game.ts'), GAME);
  run(game, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'game.ts');
  expect(JSON.parse(run(game, process.execPath, 'game.js'))).toEqual({ level: 3, hasAlibi: true });
}

it('installs from the tarball, with a command, a typed library and the notices of what each bundles', () => {
  const folder = temporaryFolder();
  // Other tests are running what is built, so it is not built again.
  const [{ filename }] = JSON.parse(
    run('.', 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder),
  );
  expectToInstall(join(folder, filename));
});

it('installs from a git URL, which holds nothing built', { timeout: 400_000 }, () => {
  const repository = join(temporaryFolder(), 'alibi.git');
  mkdirSync(repository);
  run(repository, 'git', 'init', '--bare');
  const git = [
    '--git-dir',
    repository,
    '--work-tree',
    '.',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
  ];
  run('.', 'git', ...git, 'add', '--all');
  run('.', 'git', ...git, 'commit', '--no-gpg-sign', '--message', 'The working tree');
  expectToInstall(`git+${pathToFileURL(repository).href}`);
});
