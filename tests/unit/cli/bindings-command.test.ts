import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { csharpBindings } from '../../../src-main/engine/tools/bindings/csharp';
import { commentText, identifiersOf, literalOf } from '../../../src-main/engine/tools/bindings/identifiers';
import { openWorld } from '../../../src-main/library';
import { readProject } from '../../../src-main/library/node';
import { temporaryFolder } from '../support/temporary-folder';

const ODD = resolve('tests/fixtures/odd-names');

const run = (cwd: string, program: string, ...args: string[]) =>
  spawnSync(process.execPath, [resolve(program), ...args], { cwd, encoding: 'utf8' });
const bindings = (cwd: string, ...args: string[]) => run(cwd, 'out/cli/alibi.cjs', 'bindings', ...args);

const GAME = `
import { actions, and, facts, not, numbers, objects, sites, types } from './names.js';

export const siteNames = Object.values(sites);
export const action = actions.return(objects.class, objects.hall, objects.čajovna);
export const effect = and(facts.likes(objects.oBrien, objects.U1F431), numbers.money(objects.class).increase(1e-7));
export const question = and(facts.at(types.person('?who'), objects.čajovna), not(facts.proto()));
export const named = (name: string) => facts.at(types.person(name), objects.hall);
// @ts-expect-error A room is no person.
export const wrong = () => actions.return(objects.hall, objects.hall, objects.hall);
`;

it('writes TypeScript that compiles and drives the world, whatever the names are', async () => {
  const compilerOptions = { strict: true, types: [], lib: ['es2022'], module: 'nodenext', declaration: true };
  const folder = temporaryFolder({
    'game.ts': GAME,
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  expect(bindings(folder, ODD, '--typescript', 'names.ts')).toMatchObject({ status: 0, stdout: 'names.ts\n' });
  expect(run(folder, 'node_modules/typescript/bin/tsc')).toMatchObject({ status: 0, stdout: '' });

  const game = await import(join(folder, 'game.js'));
  const world = openWorld(readProject(ODD));
  expect(game.siteNames).toEqual(world.sites().map(({ name }) => name));
  const site = game.siteNames[2];
  world.perform(game.action, site);
  world.set(game.effect, site);
  expect(world.facts(site)).toMatchObject({ "(likes o'brien 🐱)": true, '(money class)': 1.0000001 });
  expect(world.ask(game.question, site).map(({ objects }) => objects)).toEqual([{ '?who': 'class' }]);
  expect(game.named('Sites/class')).toBe('(at class hall)');
  expect(() => game.named('ann) (rich ann')).toThrow('is not the name of an object');
});

it('replaces only its own files, and writes nothing if any argument is wrong', () => {
  const folder = temporaryFolder({ 'Player.cs': 'class Player {}' });
  const both = ['--typescript', 'names.ts', '--csharp'];
  expect(bindings(folder, ODD, ...both, 'Player.cs').stderr).toContain('did not write this file');
  expect(bindings(folder, ODD, ...both, 'Names.cs', '--namespace', 'A{}').stderr).toContain('not a C# namespace');
  expect(existsSync(join(folder, 'names.ts'))).toBe(false);
  for (const name of ['One', 'My.Game']) bindings(folder, ODD, '--csharp', 'Names.cs', '--namespace', name);
  expect(readFileSync(join(folder, 'Names.cs'), 'utf8')).toContain('namespace My.Game\n');
});

it('takes no namespace that would hide a group of the bindings', () => {
  const names = { title: 'facts', types: [], objects: [], actions: [], facts: [], numbers: [], sites: [] };
  expect(csharpBindings(names)).toContain('namespace WorldFacts\n');
});

it('keeps any names apart as identifiers, and keeps them text in literals and comments', () => {
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'aA-_*/\\ß2\n') }));
  fc.assert(
    fc.property(fc.uniqueArray(name), fc.constantFrom('pascal', 'camel'), (names, casing) => {
      const identifiers = names.map(identifiersOf(names, casing));
      expect(new Set(identifiers).size).toBe(names.length);
      for (const each of identifiers) expect(each).toMatch(/^\p{L}[\p{L}\d_]*$/u);
      for (const each of names) {
        expect(JSON.parse(literalOf(each))).toBe(each);
        expect(literalOf(each)).toMatch(/^[ -~]*$/);
        expect(commentText(each)).not.toMatch(/\*\/|[<&\n\r\u0085\u2028\u2029]/);
      }
    }),
    { seed: 18 },
  );
});
