import { beforeEach, describe, expect, test, vi } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { LineIndex } from '../../../../../src-main/engine/pddl/syntax/line-index';
import { edited } from '../../../../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { projectStats } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/stats';
import { deriveLevels } from '../../../../../src-main/engine/tools/abstraction/derive';
import { renewLevels } from '../../../../../src-main/engine/tools/abstraction/renew';
import { verifyLevels } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import { diagnose } from '../../../../../src-main/engine/tools/language/checks/diagnostics';
import { quickFixes } from '../../../../../src-main/engine/tools/language/checks/quick-fixes';
import { diagnoseByGrounding } from '../../../../../src-main/engine/tools/language/checks/reachability';
import { rename } from '../../../../../src-main/engine/tools/language/rename';
import { longRoad } from '../../../support/long-road';
import { action, example, level, projectOf, sourceOf } from '../../../support/worlds';
import { replaced } from './sources';

/** No test may rest on timing, so the runs are real and their saving is given, by the file of level 1. */
const savings = vi.hoisted(() => ({ of: (_file: string): number => 3 }));
vi.mock('../../../../../src-main/engine/tools/compare/believability/measure', async (original) => {
  const real = await original();
  const { loadProject } = await import('../../../../../src-main/engine/project/loading/load');
  return {
    ...real,
    measureBelievability(source, options) {
      const [coarsest] = loadProject(source).project.levels;
      const result = real.measureBelievability(source, { ...options, seeds: 3, seconds: 16 * coarsest.turnSeconds });
      const saving = savings.of(coarsest.domainFile);
      return result.cost ? { ...result, cost: { ...result.cost, saving, pays: saving > 1 } } : result;
    },
  };
});
beforeEach(() => {
  savings.of = () => 3;
});

/** A clock that ticks once each time that it is read. */
function ticking() {
  let ticks = 0;
  return { now: () => ticks++, seconds: 1e6 };
}

function derive(source: ProjectSource, options = {}) {
  const derivation = deriveLevels(source, projectOf(source), {
    ...ticking(),
    levels: 1,
    alternatives: false,
    ...options,
  });
  return { ...derivation, derived: derivation.edit ? edited(source, derivation.edit) : source };
}

const renewed = (source: ProjectSource) => edited(source, renewLevels(source, ticking()).edit);
const set = (source: ProjectSource, path: (string | number)[], value: unknown, insert = false) =>
  edited(source, { files: [], settings: [{ path, value, insert }] });
const faults = (source: ProjectSource) =>
  diagnose(new ProjectAnalysis(source)).filter(({ severity }) => severity !== 'hint');
const codes = (source: ProjectSource) => faults(source).map(({ code }) => code);

const ROAD = longRoad(12, 2, 3600);
const { derived: WITH_ERRANDS } = derive(ROAD);

describe('a game world', () => {
  test('gets an errand level that pays, and nothing else is tried or touched', () => {
    const { proposals, derived } = derive(ROAD);
    expect(proposals).toMatchObject([{ kind: 'errands', recommended: true, believability: { isFair: true } }]);
    expect(projectOf(derived).levels).toMatchObject([
      { domainFile: 'road-errands.pddl', errands: { moves: ['walk'] } },
      { domainFile: 'road.pddl', observability: 0.5 },
    ]);
    expect(derived.files).toMatchObject({ ...ROAD.files, 'alibi.json': expect.any(String) });
    for (const line of ROAD.files['alibi.json'].split('\n').filter((each) => !each.includes('"levels"')))
      expect(derived.files['alibi.json']).toContain(line);
    expect(derived.files['alibi.json']).toContain('// Tile by tile.');
    expect(faults(derived)).toEqual([]);
    expect(verifyLevels(projectOf(derived), derived).pairs).toMatchObject([
      { verdict: 'proved', method: 'construction' },
    ]);
  });

  test('gets nothing where no level pays, and is told why', () => {
    savings.of = () => 0.5;
    const { proposals, edit, conclusion } = derive(ROAD);
    expect(edit).toBeUndefined();
    expect(new Set(proposals.map(({ kind }) => kind)).size).toBeGreaterThan(1);
    expect(proposals.filter(({ recommended }) => recommended)).toEqual([]);
    expect(conclusion).toMatch(/^No level is recommended\. The errand level is .* no cheaper than the finest level/);
  });

  test('gets an errand level that does not pay where the designer insists', () => {
    savings.of = () => 0.5;
    expect(projectOf(derive(ROAD, { errands: true }).derived).levels[0].errands).toBeDefined();
  });

  test('gets no level that pays but is unfair', () => {
    savings.of = (file) => (file.includes('errands') ? 0.5 : 3);
    const { edit, conclusion } = derive(set(ROAD, ['counters', 'steps'], { action: 'walk' }));
    expect(edit).toBeUndefined();
    expect(conclusion).toContain('cheaper, but unfair');
  });

  test('keeps a site that was pinned to the finest level there', () => {
    const sites = [
      { name: 'Near', position: [0, 0], level: 1 },
      { name: 'Far', position: [900, 0] },
    ];
    const { geography } = projectOf(derive(set(ROAD, ['sites'], sites)).derived);
    expect(geography.sites.map(({ pinnedLevel }) => pinnedLevel)).toEqual([2, undefined]);
  });

  test('keeps the errand proposal when it is stopped afterwards', () => {
    savings.of = () => 0.5;
    let isStopped = false;
    const report = ({ label }) => {
      isStopped ||= !label.includes('Errands');
    };
    const { proposals, complete } = derive(ROAD, { job: { shouldStop: () => isStopped, report } });
    expect([complete, proposals]).toMatchObject([false, [{ kind: 'errands', believability: { seeds: 3 } }]]);
  });
});

describe('a level that is unfair as drafted', () => {
  const bell = level(
    '(awake ?p - person) (rung)',
    action('wake', '(not (awake ?p))', '(awake ?p)'),
    action('ring', '(awake ?p)', '(rung) (not (awake ?p))'),
  );
  const settings = { counters: { rings: { action: 'ring' } }, weights: { wake: 0.02 } };
  const source = sourceOf([bell], '(:objects ann bob cy dee - person) (:init)', settings);
  const ringWeight = (each: ProjectSource) => projectOf(each).settings.levels[0].weights?.ring;

  test('gets weights of its own, which renewing fits again', () => {
    const { proposals, derived } = derive(source, { pins: ['rung'] });
    expect(proposals[0]).toMatchObject({ title: 'Without awake', recommended: true, believability: { isFair: true } });
    expect(ringWeight(derived)).toBeLessThan(0.2);
    expect(codes(derived)).not.toContain('stale-level');
    expect(ringWeight(renewed(set(derived, ['weights', 'wake'], 0.1)))).toBeGreaterThan(2 * ringWeight(derived));
  }, 30_000);
});

describe('a project with a level written by hand', () => {
  const coarse = ROAD.files['road.pddl'].replace('(:action walk', '(:action ride');
  const above = set({ files: { ...ROAD.files, 'mine.pddl': coarse } }, ['levels', 0], { domain: 'mine.pddl' }, true);
  const source = set(set(above, ['weights'], { ride: 2, walk: 0.5 }), ['levels', 1, 'observability'], 0.7);

  test('is only offered errands in its place', () => {
    const { proposals, edit } = derive(source);
    expect(edit).toBeUndefined();
    expect(proposals).toMatchObject([
      { recommended: false, replaces: { files: ['mine.pddl'], settings: ['weights.ride'] } },
    ]);
  });

  test('keeps that file and the threshold when the designer chooses errands', () => {
    const { derived } = derive(source, { replace: true });
    expect(projectOf(derived).settings).toMatchObject({ levels: [{ errands: {} }, { observability: 0.7 }] });
    expect(projectOf(derived).settings.weights).toEqual({ walk: 0.5 });
    expect(derived.files['mine.pddl']).toBe(coarse);
    expect(faults(derived)).toEqual([]);
  });
});

describe('an errand level', () => {
  test.each([
    ['road.pddl', '(spring ?t) (not', '(not'],
    ['problem.pddl', '(field tile11)', '(field tile9)'],
    ['alibi.json', '"draw": 120', '"draw": 60'],
    ['alibi.json', '"turnSeconds": 20', '"turnSeconds": 10'],
    ['alibi.json', '"goal": "(carries ?self)"', '"goal": "(at ?self tile3)"'],
  ])('is stale once %s has %s changed, until it is renewed', (file, before, after) => {
    const source = replaced(WITH_ERRANDS, file, before, after);
    const [warning] = faults(source).filter(({ code }) => code === 'stale-level');
    expect(quickFixes(new ProjectAnalysis(source), warning)).toMatchObject([{ command: 'renew' }]);
    const fresh = renewed(source);
    expect(codes(fresh)).not.toContain('stale-level');
    expect(codes(fresh)).not.toContain('unread-file');
    expect(Object.keys(fresh.files)).toEqual(Object.keys(source.files));
    expect(projectOf(fresh).settings.levels[1]).toEqual(projectOf(source).settings.levels[1]);
  });

  test.each([
    ['road.pddl', '(:action draw', '; At the spring.\n(:ACTION   Draw'],
    ['problem.pddl', '(spring tile0) (field tile11)', '(field tile11)\n(spring tile0)'],
    ['alibi.json', '"draw": 120,   "pour": 120', '"pour": 120, /* Slow. */ "draw": 120'],
    ['alibi.json', '"Long Road"', '"Far Field", "seed": 9, "phrases": { "draw": "?p draws" }'],
  ])('stays fresh where %s only has %s put otherwise', (file, before, after) => {
    expect(faults(replaced(WITH_ERRANDS, file, before, after))).toEqual([]);
  });

  test.each(['walk', 'carries', '?t - tile)\n    :precondition'])('follows a rename of %s, and stays fresh', (word) => {
    const { files } = WITH_ERRANDS;
    const start = files['road.pddl'].indexOf(word);
    const place = new LineIndex(files['road.pddl'], 'road.pddl').place({ start, end: start });
    const { edits } = rename(new ProjectAnalysis(WITH_ERRANDS), { ...place, newName: 'other' });
    const after = { ...files };
    for (const {
      place: { file, line, column, endColumn },
      text,
    } of edits.toSorted((a, b) => b.place.column - a.place.column)) {
      const lines = after[file].split('\n');
      after[file] = lines
        .with(line - 1, lines[line - 1].slice(0, column - 1) + text + lines[line - 1].slice(endColumn - 1))
        .join('\n');
    }
    expect(after['road.pddl']).toContain('other');
    expect(faults({ files: after })).toEqual([]);
  });

  test('says that its file is not read back, however that is edited', () => {
    const source = replaced(WITH_ERRANDS, 'road-errands.pddl', '(:action draw', '(:action (((');
    expect(faults(source)).toMatchObject([{ file: 'road-errands.pddl', code: 'unread-file', severity: 'warning' }]);
    expect(renewed(source).files['road-errands.pddl']).toBe(WITH_ERRANDS.files['road-errands.pddl']);
  });

  test('with too many trips to ground hinders neither the checks nor the tools of the finest level', () => {
    const source = { files: { ...WITH_ERRANDS.files, 'problem.pddl': longRoad(400, 12).files['problem.pddl'] } };
    expect(diagnoseByGrounding(new ProjectAnalysis(source), UNWATCHED)).toEqual([]);
    expect(projectStats(projectOf(source), UNWATCHED).map(({ groundActions }) => groundActions)).toEqual([
      null,
      12 * (2 * 399 + 2),
    ]);
  }, 30_000);

  test('warns of moves and rates that have no effect, but not of a meeting place that is absent', () => {
    const errands = { moves: ['walk', 'wolk', 'draw'], meetingPlaces: ['inn'], rates: { pore: 2 } };
    expect(faults(set(WITH_ERRANDS, ['levels', 0, 'errands'], errands)).map(({ message }) => message)).toEqual([
      expect.stringMatching(/no action "wolk".*did you mean "walk"/),
      expect.stringMatching(/"draw" is not joined into trips/),
      expect.stringMatching(/no action "pore"/),
    ]);
  });
});

describe('a level made by removal', () => {
  const finest = example('handover', { levels: [{ domain: 'level-2.pddl' }] });
  const { derived, proposals } = derive(finest, { ladder: true });
  const { file } = proposals[0];
  const grown = replaced(derived, 'level-2.pddl', '(:predicates', '(:predicates (tired ?p - person)');

  test('is renewed in its file, also where the edit has broken it', () => {
    expect([codes(derived), codes(grown)]).toEqual([[], expect.arrayContaining(['stale-level'])]);
    const { files } = derived;
    const respelt = (name: string) => files[name].replaceAll('(holds ', '(owns ');
    const broken = {
      ...derived,
      files: { ...files, 'level-2.pddl': respelt('level-2.pddl'), 'problem.pddl': respelt('problem.pddl') },
    };
    expect(faults(broken).map(({ severity }) => severity)).toContain('error');
    expect(faults(renewed(broken))).toEqual([]);
    expect(renewed(broken).files[file]).toContain('(owns ');
  });

  test('that was edited by hand keeps that file, and is renewed in another', () => {
    const own = replaced(grown, file, '(:predicates', '(:predicates (tired ?p - person) (rested ?p - person)');
    const fresh = renewed(own);
    expect(fresh.files[file]).toBe(own.files[file]);
    expect(projectOf(fresh).levels[0].domainFile).not.toBe(file);
  });

  test('is not renewed where the finer level no longer gives it', () => {
    expect(() => renewed(set(derived, ['levels', 0, 'derived', 'as'], 'without-wings'))).toThrow(/no longer gives/);
    expect(() => renewed(finest)).toThrow(/no derived level/);
  });
});
