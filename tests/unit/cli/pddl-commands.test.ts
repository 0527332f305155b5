import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { convert } from '../../../src-main/cli/actions/convert';
import { format } from '../../../src-main/cli/actions/format';
import { validate } from '../../../src-main/cli/actions/validate';
import { CASES, taskOf, textOf } from '../support/pddl-text';

const folder = mkdtempSync(join(tmpdir(), 'alibi-pddl-'));
const DOMAIN = join(CASES, '14-partial-action-costs', 'domain.pddl');
const PROBLEM = join(CASES, '14-partial-action-costs', 'problem.pddl');
afterAll(() => rmSync(folder, { recursive: true }));

function fileWith(name: string, content: string | Buffer) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function run(command: () => void) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    command();
    return { output: write.mock.calls.map(([text]) => text).join(''), status: process.exitCode ?? 0 };
  } finally {
    write.mockRestore();
    process.exitCode = undefined;
  }
}

test('validate gives the cost, or the place of the failing step', () => {
  const good = fileWith('good.plan', '(saddle)\n(ride ash oak)\n');
  expect(run(() => validate(DOMAIN, PROBLEM, good, {}))).toEqual({ output: 'valid: 2 steps, cost 9\n', status: 0 });
  const { output, status } = run(() =>
    validate(DOMAIN, PROBLEM, fileWith('bad.plan', '; go\n(ride ash oak)'), { json: true }),
  );
  expect(status).toBe(1);
  expect(JSON.parse(output)).toMatchObject({ valid: false, step: 1, unmet: ['(saddled)'], place: { line: 2 } });
});

test('format --write keeps the encoding, the byte order mark and the line ends', async () => {
  const path = fileWith('wide.pddl', Buffer.from('\ufeff; thé\r\n(define(domain  D))', 'utf16le'));
  await format(path, { write: true });
  expect(readFileSync(path, 'utf16le')).toBe('\ufeff; thé\r\n(define (domain D))\r\n');
});

test.each([
  ['open.pddl', '(define  (domain d)'],
  ['turns.script', '(move a x) (move b y)\n'],
  ['alibi.json', '{\n  "phrases": { "walk": "?v  walks" }\n}\n'],
  ['notes.md', 'Start   with\n\n    (define (domain d))\n'],
])('format --write leaves %s alone', async (name, text) => {
  const path = fileWith(name, text);
  await expect(format(path, { write: true })).rejects.toMatchObject({ status: 2 });
  expect(textOf(path)).toBe(text);
});

test('convert goes to JSON and back', () => {
  const json = fileWith('task.json', run(() => convert(DOMAIN, PROBLEM, {})).output);
  const part = (only: 'domain' | 'problem') => run(() => convert(json, undefined, { only })).output;
  expect(taskOf(part('domain'), part('problem'))).toEqual(taskOf(textOf(DOMAIN), textOf(PROBLEM)));
});
