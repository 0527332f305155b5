import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { loadProject, soundProject } from '../../../../../src-main/engine/project/loading/load';
import { edited } from '../../../../../src-main/engine/project/loading/project-edit';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { addingMacro } from '../../../../../src-main/engine/tools/design/add-macro';
import { compareGraphs } from '../../../../../src-main/engine/tools/graph/explorer/comparison';
import { GraphSession } from '../../../../../src-main/engine/tools/graph/explorer/graph-session';
import { readProjectSource } from '../../../../../src-main/files/project-folder';

const DOMAIN = `; A laundry.
(define (domain laundry)
\t(:requirements :strips :typing)
\t(:types maid shirt)
\t(:predicates (dirty ?s - shirt) (wet ?s - shirt) (clean ?s - shirt) (free ?m - maid))

\t; The tub comes first.
\t(:action Wash :parameters (?m - maid ?s - shirt)
\t\t:precondition (and (dirty ?s) (free ?m)) :effect (and (not (dirty ?s)) (not (free ?m)) (wet ?s)))
\t(:action dry :parameters (?m - maid ?s - shirt)
\t\t:precondition (wet ?s) :effect (and (not (wet ?s)) (free ?m) (clean ?s))) ; On the line.
)
`;
const PROBLEM = `(define (problem monday) (:domain laundry) (:objects ann - maid a b - shirt)
  (:init (free ann) (dirty a) (dirty b)) (:goal (and (clean a) (clean b))))`;

function laundry(settings = {}, domain = DOMAIN) {
  const levels = [{ domain: 'fine.pddl' }];
  const json = JSON.stringify({
    format: 1,
    kind: 'planning',
    problem: 'problem.pddl',
    agents: ['maid'],
    levels,
    ...settings,
  });
  return { files: { 'alibi.json': json, 'fine.pddl': domain, 'coarse.pddl': domain, 'problem.pddl': PROBLEM } };
}

const TWO_LEVELS = { levels: [{ domain: 'coarse.pddl' }, { domain: 'fine.pddl' }] };

function washThenDry() {
  const session = new GraphSession();
  session.load(laundry(), true);
  const patterns = session.generate({ level: 1, windowSize: 50, historySteps: 0 }, UNWATCHED).patterns(UNWATCHED);
  const [macro] = patterns.macrosOf(patterns.groups.findIndex(({ shape }) => shape === 'chain'));
  return macro;
}

describe("a pattern's macro", () => {
  const macro = washThenDry();
  const { name } = macro.action;

  it('makes a new level that is proved, and whose graph is smaller', () => {
    const source = laundry();
    const edit = addingMacro(source, macro, { level: 'new', replaced: ['wash', 'dry'] });
    const after = edited(source, edit);
    expect(loadProject(after).diagnostics).toEqual([]);
    expect(JSON.parse(after.files['alibi.json']).levels[0]).not.toHaveProperty('derived');
    expect(verify(groundProject(soundProject(after)), after, {}).pairs[0].verdict).toBe('proved');
    const sides = { before: { file: 'fine.pddl' }, after: { file: edit.files[0].file, edit } };
    const graphs = compareGraphs(source, { ...sides, depth: 9, oneAgent: false }, UNWATCHED);
    expect(graphs.map(({ totals }) => totals.map(({ states }) => states))).toEqual([
      [1, 3, 5, 7, 8],
      [1, 1, 1, 1, 2],
    ]);
  });

  it('adds edges but no states at any depth while its steps stay', () => {
    const source = laundry();
    const edit = addingMacro(source, macro, { level: 1, replaced: [] });
    const added = { name, steps: macro.steps.map((step) => step.name) };
    const sides = { before: { file: 'fine.pddl' }, after: { file: 'fine.pddl', edit, added } };
    for (const depth of [2, 4]) {
      const [before, after] = compareGraphs(source, { ...sides, depth, oneAgent: false }, UNWATCHED);
      expect(after.totals.map(({ states }) => states)).toEqual(before.totals.map(({ states }) => states));
      expect(after.view.states).toBe(before.view.states);
      expect(after.view.edges > before.view.edges).toBe(depth >= macro.steps.length);
      expect(after.view.nodes.filter(({ role }) => role === 'dead-end')).toEqual([]);
    }
  });

  it.each(['\n', '\r\n'])('joins a level, whose text stays as it was written (%j)', (lineEnd) => {
    const domain = DOMAIN.replaceAll('\n', lineEnd);
    const source = laundry(TWO_LEVELS, domain);
    const after = edited(source, addingMacro(source, macro, { level: 1, replaced: [] }));
    const text = after.files['coarse.pddl'];
    expect(loadProject(after).diagnostics.filter(({ data }) => data?.requirement)).toEqual([]);
    expect(text).toContain(
      `${domain.slice(domain.indexOf('(:types'), domain.lastIndexOf(')'))}${lineEnd}\t(:action ${name}`,
    );
    expect(text.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
    expect(soundProject(after).levels[0].macros).toMatchObject([{ name, steps: macro.steps }]);
  });

  it('can take the place of its steps', () => {
    const source = laundry(TWO_LEVELS);
    const { levels } = soundProject(
      edited(source, addingMacro(source, macro, { level: 1, replaced: ['wash', 'dry'] })),
    );
    expect(levels.map(({ domain }) => domain.actions.map((action) => action.name))).toEqual([[name], ['wash', 'dry']]);
  });

  it('is refused where it would break the project', () => {
    const adding =
      (source, level, replaced = []) =>
      () =>
        addingMacro(source, macro, { level, replaced });
    expect(adding(laundry({ keep: ['dry'] }), 'new')).toThrow('Alibis must keep dry');
    expect(adding(laundry({ weights: { dry: 2 } }), 1, ['dry'])).toThrow(/would have an error: alibi\.json:1:.*dry/);
    expect(adding(edited(laundry(), adding(laundry(), 1)()), 1)).toThrow('already has an action');
    expect(adding(laundry(), 2)).toThrow('no level 2');
  });
});

it('counts each depth as a graph generated to that depth', () => {
  const { source } = readProjectSource('resources/examples/rovers');
  const sides = { before: { file: 'level-2.pddl' }, after: { file: 'level-1.pddl' } };
  const [before, after] = compareGraphs(source, { ...sides, depth: 4, oneAgent: true }, UNWATCHED);
  expect(after.totals.map(({ states, edges }) => [states, edges])).toEqual([
    [1, 0],
    [4, 3],
    [16, 15],
    [49, 56],
    [138, 179],
  ]);
  const session = new GraphSession();
  session.load(source, true);
  for (const [depth, total] of before.totals.entries()) {
    const request = { level: 2, depth, oneAgent: true, windowSize: 1, historySteps: 0 };
    expect(session.generate(request, UNWATCHED).view()).toMatchObject(total);
  }
});
