import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { abstract } from '../../../src-main/cli/actions/abstract';
import { check } from '../../../src-main/cli/actions/check';
import { verifyProject } from '../../../src-main/cli/actions/verify';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { replaced } from '../engine/tools/abstraction/sources';
import { longRoad } from '../support/long-road';
import { textOf } from '../support/pddl-text';
import { temporaryFolder } from '../support/temporary-folder';
import { example, projectOf } from '../support/worlds';

const HANDOVER = 'resources/examples/handover';
const NO_HURRY = { timeLimit: 3600, json: true };

const printed = vi.hoisted((): string[] => []);
vi.mock('../../../src-main/cli/process/output', async (original) => ({
  ...(await original<object>()),
  printNote: () => {},
  printResult: ({ json }, value, text) => printed.push(json ? JSON.stringify(value) : text()),
}));

// No test may rest on timing, so the runs are real and every level is taken to pay.
vi.mock('../../../src-main/engine/tools/compare/believability/figures', async (original) => {
  const real = await original();
  return { ...real, costOf: (pairs) => ({ ...real.costOf(pairs), saving: 2, pays: true }) };
});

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

/** Two sites with a problem each, a model, and files in encodings and line ends of their own. */
function roadFolder() {
  const { files } = longRoad(8, 2, 3600);
  const more = `"sites": [{ "name": "West", "position": [0, 0] }, { "name": "East", "position": [900, 0], "problem": "sites/east.pddl" }],
  "scene": { "types": { "person": { "model": "models/carrier.glb" } } },
  "counters"`;
  const models = 'resources/examples/kingdom/models';
  return temporaryFolder({
    'alibi.json': `\uFEFF${files['alibi.json'].replace('"counters"', more).replaceAll('\n', '\r\n')}`,
    'road.pddl': Buffer.from(`; Caf\xe9\r\n${files['road.pddl']}`, 'latin1'),
    'problem.pddl': files['problem.pddl'],
    'sites/east.pddl': longRoad(6, 3).files['problem.pddl'],
    'models/carrier.glb': readFileSync(
      join(
        models,
        readdirSync(models).find((name) => name.endsWith('.glb')),
      ),
    ),
  });
}

test('abstract carries a whole project over, and renews its level in place after an edit', async () => {
  const [project, out] = [roadFolder(), join(temporaryFolder(), 'new')];
  const { output, fault } = await run(() => abstract(project, undefined, { ...NO_HURRY, json: false, out }));
  expect(fault).toBeUndefined();
  expect(output).toMatch(/Errands \(kept as road-errands.pddl.*cost: .*fairness: fair.*20 seeds.*with 2 levels/s);
  for (const file of ['road.pddl', 'problem.pddl', 'sites/east.pddl', 'models/carrier.glb'])
    expect(readFileSync(join(out, file))).toEqual(readFileSync(join(project, file)));
  const settings = () => readFileSync(join(out, 'alibi.json'), 'utf8');
  expect(settings()).toMatch(/^\uFEFF\{\r\n {2}\/\/ Water is carried.*"draw": 120, {3}"pour"/s);
  expect(projectOf(readProjectSource(out).source).levels[0].errands?.moves).toEqual(['walk']);

  const warnings = async () => JSON.parse((await run(() => check(out, undefined, NO_HURRY))).output).diagnostics;
  expect(await warnings()).toEqual([]);
  writeFileSync(join(out, 'sites/east.pddl'), longRoad(7, 3).files['problem.pddl']);
  expect(await warnings()).toMatchObject([{ code: 'stale-level' }]);
  const renewal = await run(() => abstract(out, undefined, { ...NO_HURRY, renew: true }));
  expect(JSON.parse(renewal.output).files).toEqual(['alibi.json']);
  expect(await warnings()).toEqual([]);
  expect(settings()).toMatch(/^\uFEFF\{\r\n {2}\/\/ Water is carried/);
}, 60_000);

test('abstract says what it needs of a project, and writes nothing', async () => {
  const project = temporaryFolder(longRoad(4, 1).files);
  const faultOf = async (path: string, options: object) =>
    (await run(() => abstract(path, undefined, { ...NO_HURRY, ...options }))).fault;
  const out = join(project, 'new');
  expect(await faultOf(project, {})).toContain('--out');
  expect(await faultOf(project, { out: project })).toContain('is not overwritten');
  expect(await faultOf(project, { out, agents: ['person'] })).toContain('--agents is for a bare domain');
  expect(await faultOf(project, { renew: true })).toContain('no derived level');
  expect(await faultOf(project, { out, timeLimit: 1e-6 })).toContain('nothing was written');
  expect(await faultOf('resources/examples/subway', { out })).toContain('is a crowd world');
  expect(readdirSync(project).sort()).toEqual(['alibi.json', 'problem.pddl', 'road.pddl']);
});
