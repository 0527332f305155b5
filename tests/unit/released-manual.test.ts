/** The programs in the manual of 0.1.0 run on the built library and command line. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from './support/temporary-folder';

const PROGRAMS = 'tests/fixtures/manual-0.1.0';
const PROJECTS = 'tests/fixtures/format-1';

const linesOf = (file: string) => readFileSync(join(PROGRAMS, file), 'utf8').trim().split('\n');

/** A game's folder, with the package installed and the files that the manual names. */
function gameFolder() {
  const folder = temporaryFolder({
    'domain.pddl': readFileSync('src-main/cli/warm-up/domain.pddl'),
    'problem.pddl': readFileSync('src-main/cli/warm-up/problem.pddl'),
  });
  cpSync(PROGRAMS, folder, { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  const links = {
    'node_modules/alibi-studio': '.',
    'node_modules/.bin/alibi': 'out/cli/alibi.cjs',
    out: 'out',
    resources: 'resources',
    valley: `${PROJECTS}/sites`,
    ...Object.fromEntries(['hamlet', 'snack-bar', 'traffic', 'units'].map((name) => [name, `${PROJECTS}/${name}`])),
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(resolve(target), join(folder, link));
  return folder;
}

function run(cwd: string, command: string, input?: string) {
  const env = { ...process.env, PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, input, shell: true, encoding: 'utf8' });
  // A query that finds nobody exits with 1. Whom it finds rests on the alibis, which may change between versions.
  expect(status, `${command}\n${stdout}${stderr}`).toBe(stdout === 'none\n' ? 1 : 0);
  return stdout;
}

test.each([
  ['node frames.mjs', /^300 .*level turn$/m],
  ['node gather.mjs', /^0 Ashford Brook Abbey$/m],
  ['node vetoes.mjs', /vetoed: true, ann: false, ben: true/],
  [
    'node game-loop.mjs',
    /from level \d to 3\n.*hero buys an apple from ann\n.*'\(apples hero\)': 1.*the ring.*Restored/s,
  ],
  ['python3 client.py', /nell reaches Abbey.*^(Brook|Abbey) .*^Refused: .*^Restored at 600 s/ms],
])('%s', (command, output) => {
  expect(run(gameFolder(), command)).toMatch(output);
});

test('every answer of the library still has each field that it had', () => {
  const forms = run(gameFolder(), 'node tables.mjs').split('\n');
  expect(linesOf('tables.txt').filter((form) => !forms.includes(form))).toEqual([]);
});

test('alibi serve answers as the manual shows', () => {
  const [requests, replies] = ['→', '←'].map((arrow) =>
    linesOf('exchange.txt').flatMap((line) => (line.startsWith(arrow) ? `${line.slice(2)}\n` : [])),
  );
  expect(run(gameFolder(), 'alibi serve', requests.join(''))).toBe(replies.join(''));
});

test('the shell commands succeed, each on what the ones before it wrote', () => {
  const folder = gameFolder();
  const output = linesOf('commands.txt').map((command) => run(folder, command));
  expect(output.join('')).toMatch(/L3.*silas.*valid.*nell/s);
  expect(['rovers.graphml', 'exported'].filter((name) => !existsSync(join(folder, name)))).toEqual([]);
});
