import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../../src-main/engine/base/job';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { MAX_SITES } from '../../../../src-main/engine/project/settings/sites-schema';
import { ProjectAnalysis } from '../../../../src-main/engine/tools/language/analysis/analysis';
import { diagnoseByGrounding } from '../../../../src-main/engine/tools/language/checks/reachability';
import { completeSetting } from '../../../../src-main/engine/tools/language/help/settings-completion';
import { simulationsOf, start } from '../../support/running';
import { valleySettings, valleySource } from '../../support/valley';

const withSite = (site: object) => ({ sites: [...valleySettings.sites, { name: 'New', position: [1, 1], ...site }] });
const withTraveller = (one: object) => ({ travel: { travellers: [...valleySettings.travel.travellers, one] } });

test.each([
  [withSite({ name: 'ASHFORD' }), '"ASHFORD"', 'two sites are named'],
  [withSite({ name: 'a/b' }), '"a/b"', 'without "/"'],
  [withSite({ level: 4 }), '4', 'there is no level 4'],
  [withSite({ problem: 'abey.pddl' }), '"abey.pddl"', 'did you mean "abbey.pddl"'],
  [withSite({ problem: 'abbey.pddl' }), 'gate', 'the problem of New'],
  [{ travel: { roads: [{ between: ['Ashford', 'Brok'] }] } }, '"Brok"', 'did you mean "Brook"'],
  [{ travel: { roads: [{ between: ['Brook', 'brook'] }] } }, '[', 'to itself'],
  [{ travel: { roads: [{ between: ['Ashford', 'Brook'] }] } }, '"Abbey"', 'no roads lead from Ashford to Abbey'],
  [{ travel: { carries: ['coin'] } }, '"coin"', 'did you mean "coins"'],
  [{ travel: { carries: ['seated'] } }, '"seated"', 'level 1 has no "seated"'],
  [withTraveller({ name: 'abbot', home: 'Brook' }), '"abbot"', 'the problem of its home, has no object'],
  [withTraveller({ name: 'nell', home: 'Brook' }), '"nell"', 'listed twice'],
  [withTraveller({ name: 'green', home: 'Brook' }), '"green"', 'is no agent'],
  [withTraveller({ name: 'ann', home: 'Brook', route: ['Abbey', 'Abbey'] }), '[', 'two different sites'],
  [{ observer: { path: [{ time: 0, distance: 1, visibility: 1 }] } }, '{', '.at" is missing'],
  [{ controlled: ['abott'] }, '"abott"', 'no level has the agent'],
  [{ sites: Array(MAX_SITES + 1).fill(valleySettings.sites[0]) }, '[', `at most ${MAX_SITES} sites`],
])('fault %# is told at %s', (settings, marked, message) => {
  const source = valleySource(settings);
  const found = loadProject(source).diagnostics.find((each) => each.message.includes(message));
  expect(found && source.files[found.file].slice(found.column - 1, found.endColumn - 1)).toBe(marked);
});

test('a setting may name what only one problem has, and then applies only there', () => {
  const rules = [{ name: 'tithe', every: 60, do: '(increase (coins abbot) 1)' }];
  const { project, diagnostics } = loadProject(valleySource({ controlled: ['abbot'], rules }));
  expect(diagnostics).toEqual([]);
  const world = start(project);
  world.advanceTo(60);
  expect(simulationsOf(world).map((site) => site.history.roots.some(({ change }) => change?.name === 'tithe'))).toEqual(
    [false, false, true],
  );
});

test('an action that one site lacks the objects for is no fault', () => {
  const { files } = valleySource();
  const village = files['village.pddl'].replace(' ring - keepsake', '').replace(' (has marco ring)', '');
  expect(diagnoseByGrounding(new ProjectAnalysis({ files: { ...files, 'village.pddl': village } }), UNWATCHED)).toEqual(
    [],
  );
});

test('the editor offers the sites, and the agents of every problem', () => {
  const source = valleySource();
  const labelsAfter = (text: string) => {
    const column = source.files['alibi.json'].indexOf(text) + text.length + 1;
    return completeSetting(new ProjectAnalysis(source), { file: 'alibi.json', line: 1, column }).items.map(
      ({ label }) => label,
    );
  };
  expect(labelsAfter('"home":"').sort()).toEqual(['Abbey', 'Ashford', 'Brook']);
  expect(labelsAfter('"travellers":[{"name":"')).toEqual(expect.arrayContaining(['ann', 'abbot']));
});

test('damaged settings give diagnostics or a world that runs', () => {
  const { files } = valleySource();
  const text = files['alibi.json'];
  const values = [...text.matchAll(/(?<=[:,[])([\d.]+|true|"[^"]*")(?=[,\]}])/g)].filter(
    ({ index }) => index > text.indexOf('"sites"'),
  );
  const damage = fc.constantFrom(
    '0',
    '1e-9',
    '1e308',
    'null',
    '""',
    '"Abbey"',
    '"ann"',
    '"market"',
    '"at"',
    '"(and)"',
    '"(seated ?self)"',
    '"__proto__"',
  );
  const property = fc.property(fc.constantFrom(...values), damage, ({ 0: old, index }, value) => {
    const damaged = text.slice(0, index) + value + text.slice(index + old.length);
    const { project, diagnostics } = loadProject({ files: { ...files, 'alibi.json': damaged } });
    if (project) start(project).advanceTo(300);
    else expect(diagnostics).not.toEqual([]);
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 80) });
});
