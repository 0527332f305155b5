import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { abstract } from '../../../src-main/cli/abstract';
import { verifyProject } from '../../../src-main/cli/verify';
import { replaced } from '../engine/abstraction/sources';
import { textOf } from '../support/pddl-text';
import { temporaryFolder } from '../support/temporary-folder';
import { example } from '../support/worlds';

const HANDOVER = 'resources/examples/handover';
const NO_HURRY = { timeLimit: 3600, json: true };

const printed = vi.hoisted((): string[] => []);
vi.mock('../../../src-main/cli/output', async (original) => ({
  ...(await original<object>()),
  printNote: () => {},
  printResult: ({ json }, value, text) => printed.push(json ? JSON.stringify(value) : text()),
}));

async function run(command: () => unknown) {
  const fault = await Promise.resolve()
    .then(command)
    .then(
      () => undefined,
      (error) => error.message,
    );
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { output: printed.splice(0).join(''), status, fault };
}

function abstractHandover(out: string, options = {}) {
  const given = { ...NO_HURRY, agents: ['person'], out, ...options };
  return run(() => abstract(join(HANDOVER, 'level-2.pddl'), join(HANDOVER, 'problem.pddl'), given));
}

test('verify ends with 0, 1 or 3 by its verdict', async () => {
  const broken = temporaryFolder(replaced(example('handover'), 'problem.pddl', '(leads-to room6 room5)', '').files);
  const verdictOf = async (path: string, options = {}) => {
    const { output, status } = await run(() => verifyProject(path, { ...NO_HURRY, ...options }));
    const { verdict, counterexample } = JSON.parse(output);
    return [status, verdict, counterexample?.turns.length];
  };
  expect(await verdictOf(HANDOVER)).toEqual([0, 'proved', undefined]);
  expect(await verdictOf(broken)).toEqual([1, 'refuted', 1]);
  expect(await verdictOf(HANDOVER, { maxStates: 3 })).toEqual([3, 'undecided', undefined]);
  const { output } = await run(() => verifyProject(broken, { ...NO_HURRY, json: false }));
  expect(output).toMatch(/L1 {2}\(give entity2 entity1 parcel\).*in the way: .*level-1\.pddl:7:.*mend: /s);
});

test('abstract writes a project that is proved, beside files that it leaves alone', async () => {
  const out = temporaryFolder({ 'Without-Room.pddl': 'mine' });
  const { output, fault } = await abstractHandover(out);
  expect(fault).toBeUndefined();
  const kept = JSON.parse(output).proposals.filter(({ recommended }) => recommended);
  expect(kept).toMatchObject([{ title: 'Without room', file: 'without-room2.pddl', verdict: 'proved' }]);
  expect(textOf(out, 'without-room2.pddl')).toBe(kept[0].pddl);
  expect(textOf(out, 'level-2.pddl')).toBe(textOf(HANDOVER, 'level-2.pddl'));
  expect(textOf(out, 'Without-Room.pddl')).toBe('mine');
  expect(JSON.parse((await run(() => verifyProject(out, NO_HURRY))).output).pairs).toMatchObject([
    { verdict: 'proved' },
  ]);
});

test.each(['alibi.json', 'problem.pddl'])('abstract does not overwrite %s', async (file) => {
  const out = temporaryFolder({ [file]: 'mine' });
  expect((await abstractHandover(out)).fault).toContain('is not overwritten');
  expect(readdirSync(out)).toEqual([file]);
  expect(textOf(out, file)).toBe('mine');
});

test('abstract names a mistyped agent or pin, and writes nothing', async () => {
  const out = join(temporaryFolder(), 'new');
  expect((await abstractHandover(out, { agents: ['persn'] })).fault).toMatch(/--agents.*did you mean "person"/);
  expect((await abstractHandover(out, { keep: ['leadsto'] })).fault).toMatch(/--keep.*did you mean "leads-to"/);
  expect(existsSync(out)).toBe(false);
});
