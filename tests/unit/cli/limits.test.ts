import { spawnSync } from 'node:child_process';
import { readFileSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import { temporaryFolder } from '../support/temporary-folder';

const DOMAIN = `(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f) (q ?a) (g))
  (:action harmless :parameters (?a) :precondition (q ?a) :effect (g))
  (:action boom :parameters (?a ?b ?c ?d ?e ?f) :precondition (q ?a) :effect (p ?a ?b ?c ?d ?e ?f)))`;

function problem(objectCount: number) {
  const objects = Array.from({ length: objectCount }, (_, index) => `o${index}`);
  return `(define (problem p) (:domain d) (:objects ${objects.join(' ')})
    (:init ${objects.map((name) => `(q ${name})`).join(' ')}) (:goal (p o1 o2 o3 o4 o5 o6)))`;
}

/** Runs the built command with a heap of 200 MB. */
function capped(cwd: string, ...args: string[]) {
  const command = ['--max-old-space-size=200', resolve('out/cli/alibi.cjs'), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

it('names the action that explodes', () => {
  const folder = temporaryFolder({ 'd.pddl': DOMAIN, 'p.pddl': problem(60) });
  expect(capped(folder, 'plan', 'd.pddl', 'p.pddl')).toEqual({
    status: 3,
    output: expect.stringContaining('the action boom has too many instances'),
  });
});

it.each([
  ['plan', 'd.pddl', 'p.pddl'],
  ['graph', 'd.pddl', 'p.pddl'],
  ['stats', 'p.pddl'],
])('%s names the action that is within the limit, but not within memory', (...args) => {
  const folder = temporaryFolder({ 'd.pddl': DOMAIN, 'p.pddl': problem(10) });
  expect(capped(folder, ...args)).toEqual({
    status: 3,
    output: expect.stringContaining('the action boom has too many instances: the task does not fit in the memory'),
  });
});

it('refuses a huge file, and deep nesting in PDDL and in alibi.json', () => {
  const folder = temporaryFolder({
    'huge.pddl': '',
    'deep.pddl': `(define (domain d) (:action a :precondition ${'(not '.repeat(100_000)}`,
    'project/alibi.json': '['.repeat(100_000),
  });
  truncateSync(join(folder, 'huge.pddl'), 2 ** 30);
  expect(capped(folder, 'check', 'huge.pddl')).toEqual({ status: 2, output: expect.stringMatching(/huge.*128 MB/) });
  expect(capped(folder, 'check', 'deep.pddl')).toEqual({ status: 2, output: expect.stringMatching(/:1:\d+.*nest/) });
  expect(capped(folder, 'check', 'project')).toEqual({ status: 2, output: expect.stringMatching(/:1:\d+.*nest/) });
});

it('refuses deep nesting in the other files that are JSON', () => {
  const folder = temporaryFolder({
    'deep.json': '['.repeat(100_000),
    'closed.json': `${'['.repeat(1e5)}${']'.repeat(1e5)}`,
  });
  const rovers = resolve('resources/examples/rovers');
  for (const file of ['deep.json', 'closed.json']) {
    for (const args of [
      ['convert', file],
      ['export', rovers, '--out', 'out', '--history', file],
      ['simulate', rovers, '--schedule', '1:1', '--run', file],
    ])
      expect(capped(folder, ...args), args.join(' ')).toEqual({ status: 2, output: expect.stringContaining(file) });
  }
});

it('gives up on a plan whose effect explodes, at the limit of memory or of time', () => {
  const folder = temporaryFolder({
    'd.pddl': DOMAIN.replace(':effect (g)', ':effect (forall (?u ?v ?w ?x ?y ?z) (p ?u ?v ?w ?x ?y ?z))'),
    'p.pddl': problem(60),
    plan: '(harmless o1)',
  });
  const args = ['validate', 'd.pddl', 'p.pddl', 'plan'];
  expect(capped(folder, ...args)).toEqual({ status: 3, output: expect.stringMatching(/\?u \?v .* memory/) });
  expect(capped(folder, ...args, '--time-limit', '0.01')).toEqual({
    status: 3,
    output: expect.stringContaining('time limit'),
  });
});

it.each([
  ['crowd', { groups: [{ name: 'all', agents: 2e6, from: [1, 8], to: [27, 6] }] }, /agents.*1000000/],
  ['crowd', { map: 'wide.txt' }, /wide.txt.*4,?096/],
  ['traffic', { cars: 5e6 }, /cars.*4000000/],
  ['units', { groups: [{ name: 'all', units: 2e5 }] }, /units.*100000/],
])('refuses a %s world past a limit, and names it', (kind, changes, cause) => {
  const template = (file: string) => readFileSync(join('resources/templates', file), 'utf8');
  const folder = temporaryFolder({
    'alibi.json': JSON.stringify({ ...JSON.parse(template(`${kind}/alibi.json`)), ...changes }),
    'map.txt': template('crowd/map.txt'),
    'wide.txt': '.'.repeat(5000),
  });
  expect(capped(folder, 'run', '.', '--seconds', '1')).toEqual({ status: 2, output: expect.stringMatching(cause) });
});

it.each([['check'], ['run', '--seconds', '1']])(
  '%s refuses a maze that the heap cannot hold',
  (command, ...options) => {
    const settings = { format: 1, kind: 'traffic', cars: 10, maze: { columns: 700, rows: 700 } };
    expect(capped(temporaryFolder({ 'alibi.json': JSON.stringify(settings) }), command, '.', ...options)).toEqual({
      status: 3,
      output: expect.stringContaining('a maze of 700 × 700 junctions needs about'),
    });
  },
);

it('names the derived predicate that explodes in a projection', () => {
  const levels = [{ domain: 'coarse.pddl', projection: 'projection.pddl' }, { domain: 'fine.pddl' }];
  const files = {
    'alibi.json': JSON.stringify({ format: 1, kind: 'planning', problem: 'p.pddl', levels }),
    'coarse.pddl': '(define (domain d) (:predicates (r ?a ?b ?c ?d)))',
    'projection.pddl': '(define (projection j) (:derived (r ?a ?b ?c ?d) (q ?a)))',
    'fine.pddl': DOMAIN,
    'p.pddl': problem(100),
  };
  expect(loadProject({ files }).diagnostics).toContainEqual(
    expect.objectContaining({ file: 'alibi.json', message: expect.stringContaining('the derived predicate r') }),
  );
});

it('ends a history that outgrows the memory', () => {
  const args = ['simulate', resolve('resources/examples/rovers'), '--schedule', '1:100000000'];
  expect(capped('.', ...args)).toEqual({ status: 3, output: expect.stringContaining('memory is running out') });
});
