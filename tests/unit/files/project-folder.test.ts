import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import { ProjectAnalysis } from '../../../src-main/engine/tools/language/analysis/analysis';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { temporaryFolder } from '../support/temporary-folder';

const domain = (name: string) => `; (define (problem decoy))\n(DEFINE (DOMAIN ${name}))`;
const problem = (of: string) => `(define (problem p) (:domain ${of}))`;

test.each(['', 'alibi.json', 'levels/one.txt'])(
  'a project opens from %j with the files that it names and its PDDL',
  (entry) => {
    const root = temporaryFolder({
      'alibi.json':
        '{ // why\n "problem": "./p.pddl", "levels": [{ "domain": "levels\\\\one.txt" }, { "domain": "gone.pddl" },] }',
      'levels/one.txt': Buffer.from(`\ufeff${domain('d')}\r\n`, 'utf16le'),
      'p.pddl': problem('d'),
      'spare.PDDL': '',
      'notes.txt': '',
      '.git/x.pddl': '',
    });
    const read = readProjectSource(join(root, entry));
    expect(read.root).toBe(root);
    expect(read.source.bare).toBeUndefined();
    expect(Object.keys(read.source.files).sort()).toEqual(['alibi.json', 'levels/one.txt', 'p.pddl', 'spare.PDDL']);
    expect(read.source.files['levels/one.txt']).toBe(`${domain('d')}\n`);
  },
);

test('nothing outside the folder is read, by name or by link', () => {
  const outer = temporaryFolder({ 'outside.pddl': 'outside' });
  const names = ['../outside.pddl', join(outer, 'outside.pddl'), 'link.pddl', 'up/outside.pddl'];
  const root = temporaryFolder({ 'alibi.json': JSON.stringify(names) });
  symlinkSync(join(outer, 'outside.pddl'), join(root, 'link.pddl'));
  symlinkSync(outer, join(root, 'up'));
  expect(Object.keys(readProjectSource(root).source.files)).toEqual(['alibi.json']);
});

test.each([
  ['p02.pddl', { domain: 'p02-domain.pddl', problem: 'p02.pddl' }],
  ['p02-domain.pddl', { domain: 'p02-domain.pddl', problem: 'p02.pddl' }],
  ['z.pddl', { domain: 'other.pddl', problem: 'z.pddl' }],
  ['qdomsea.pddl', { domain: 'qdomsea.pddl', problem: 'qprobsea.pddl' }],
  ['unused.pddl', { domain: 'unused.pddl' }],
  ['half.pddl', { domain: 'half.pddl' }],
  ['', { domain: 'other.pddl', problem: 'z.pddl' }],
])('the bare file %j finds its partner', (entry, bare) => {
  const root = temporaryFolder({
    'p01-domain.pddl': domain('d'),
    'p02-domain.pddl': domain('d'),
    'p01.pddl': problem('d'),
    'p02.pddl': problem('D'),
    'other.pddl': Buffer.from(domain('café'), 'latin1'),
    'z.pddl': problem('café'),
    'qdomsea.pddl': domain('d'),
    'qprobsea.pddl': problem('d'),
    'unused.pddl': domain('unused'),
    'half.pddl': '(defi',
  });
  expect(readProjectSource(join(root, entry)).source.bare).toEqual(bare);
});

test('says why a path is no project', () => {
  const root = temporaryFolder({ 'p.pddl': problem('d') });
  expect(() => readProjectSource(root)).toThrow('no alibi.json and no PDDL domain');
  expect(() => readProjectSource(join(root, 'p.pddl'))).toThrow('no domain for this problem');
  expect(() => readProjectSource(join(root, 'gone'))).toThrow('no such file or folder');
});

const FORMS = ['NFC', 'NFD'];

test.each(FORMS.flatMap((stored) => FORMS.flatMap((named) => FORMS.map((typed) => [stored, named, typed]))))(
  'accents match, stored as %s, named as %s and typed as %s',
  (stored, named, typed) => {
    const settings = { format: 1, kind: 'planning', problem: 'été.pddl', levels: [{ domain: 'règles/café.pddl' }] };
    const outer = temporaryFolder({
      ['île/alibi.json'.normalize(stored)]: JSON.stringify(settings).normalize(named),
      ['île/règles/café.pddl'.normalize(stored)]: domain('d'),
      ['île/été.pddl'.normalize(stored)]: '(define (problem p) (:domain d) (:init) (:goal (and)))',
      ['forêt/café.pddl'.normalize(stored)]: domain('d'),
      ['forêt/été.pddl'.normalize(stored)]: problem('d'),
    });
    for (const entry of ['île', 'île/règles/café.pddl']) {
      const { source } = readProjectSource(join(outer, entry.normalize(typed)));
      expect(Object.keys(source.files).sort()).toEqual(['alibi.json', 'règles/café.pddl', 'été.pddl']);
      expect(loadProject(source).diagnostics).toEqual([]);
      expect(new ProjectAnalysis(source).levels[0]?.file).toBe('règles/café.pddl');
    }
    const { source } = readProjectSource(join(outer, 'forêt/été.pddl'.normalize(typed)));
    expect(source.bare).toEqual({ domain: 'café.pddl', problem: 'été.pddl' });
    expect(Object.keys(source.files)).toHaveLength(2);
  },
);
