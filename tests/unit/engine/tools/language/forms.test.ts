import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { declare, undeclare } from '../../../../../src-main/engine/tools/language/forms/declarations';
import { completeField } from '../../../../../src-main/engine/tools/language/forms/field-completion';
import { formsModel } from '../../../../../src-main/engine/tools/language/forms/forms-model';
import { editSettings } from '../../../../../src-main/engine/tools/language/forms/settings-edits';
import { check, FARM } from './fixture';

const GOALS = '"goals": [{ "agents": "farmer", "goal": "(at ?self home)" }]';

function edit(edits, changes = {}) {
  return editSettings(check(changes).analysis, { edits }) as { after?: string; refusal?: string };
}

describe('what the forms show', () => {
  test('each name once, at the finest level that declares it', () => {
    const { analysis, textAt } = check();
    const { actions, types, predicates, agents } = formsModel(analysis);
    expect(actions.map(({ place, levels }) => [textAt(place), place.file, levels])).toEqual([
      ['walk', 'fine.pddl', [2]],
      ['reap', 'fine.pddl', [2, 1]],
    ]);
    expect(types.find(({ name }) => name === 'plot').count).toBe(2);
    expect(predicates[0].documentation).toBe('Where a farmer stands.');
    expect(agents).toEqual(['ann']);
  });

  test('a subtype and a named agent share the routines of the types above them', () => {
    const { analysis } = check({
      'fine.pddl': ['(:types farmer', '(:types reaper - farmer farmer'],
      'alibi.json': ['"agents": "farmer"', '"agents": "ann"'],
    });
    expect(formsModel(analysis).agentKinds).toEqual([
      { name: 'farmer', within: ['farmer', 'object'] },
      { name: 'reaper', within: ['reaper', 'object', 'farmer'] },
      { name: 'ann', within: ['ann', 'farmer', 'object'] },
    ]);
  });

  test('an error in the file is shown at its field', () => {
    const { problems } = formsModel(check({ 'alibi.json': ['(at ?self home)', '(at ?self hom)'] }).analysis);
    expect(problems).toContainEqual({
      path: ['goals', 0, 'goal'],
      severity: 'error',
      message: expect.stringContaining('hom'),
    });
  });
});

describe('editing settings', () => {
  test.each([
    [{ path: ['goals', 0, 'goal'], value: '(at ?self nowhere)' }, /nowhere/],
    [{ path: ['goals', 0, 'from'], value: '25:00' }, /^expected a time of day/],
    [{ path: ['idleWeight'], value: -1 }, />=0/],
    [{ path: ['clock'] }, /time-of-day/],
    [{ path: ['rules', 0, 'name'] }, /is missing/],
    [{ path: ['tolerance'], renameTo: 'never' }, /there already/],
  ])('%j is refused', (change, reason) => expect(edit([change]).refusal).toMatch(reason));

  test('an error elsewhere does not stand in the way, but a new one in the field does', () => {
    const broken = { 'alibi.json': ['(at ann pond)', '(at bob pond)'] };
    expect(edit([{ path: ['idleWeight'], value: 2 }], broken).after).toContain('"idleWeight": 2');
    expect(edit([{ path: ['goals', 0, 'goal'], value: '(nope)' }], broken).refusal).toContain('nope');
  });

  test('the analysis that checked an edit serves again once exactly that edit is made', () => {
    const { analysis, files } = check();
    const { after } = editSettings(analysis, { edits: [{ path: ['idleWeight'], value: 2 }] }) as { after: string };
    const edited = { ...files, 'alibi.json': after };
    expect(analysis.successorFor({ files: edited }).loaded.project.settings.idleWeight).toBe(2);
    expect(analysis.successorFor({ files })).toBeUndefined();
    expect(analysis.successorFor({ files: { ...edited, 'more.pddl': '' } })).toBeUndefined();
  });

  test('a name is found however the file spells it', () => {
    const { after } = edit([{ path: ['phrases', 'reap'], value: '?f mows' }], {
      'alibi.json': ['"reap": "?f', '"Reap": "?f'],
    });
    expect(parse(after).phrases).toEqual({ Reap: '?f mows' });
  });

  test('a moved routine takes its comments along', () => {
    const lines = (...each: string[]) => `"goals": [\n    ${each.join('\n    ')}\n  ]`;
    const [home, pond] = ['home', 'pond'].map((place) => `{"agents":"farmer", "goal":"(at ?self ${place})"}`);
    const { after } = edit([{ path: ['goals', 1], moveTo: 0 }], {
      'alibi.json': [GOALS, lines('// Sleep.', `${home}, // Early.`, '/* Fish. */', `${pond} // Late.`)],
    });
    expect(after).toBe(
      FARM['alibi.json'].replace(GOALS, lines('/* Fish. */', `${pond}, // Late.`, '// Sleep.', `${home} // Early.`)),
    );
  });

  test('every move gives the order that it would in an array, in any layout', () => {
    const never = ['(at ann pond)', '(ripe wheat)', '(reaped wheat)'];
    const gaps = [', ', ',\n', ', // why\n', '\n, ', ',\n// how\n', ' /* so */ ,\n'];
    for (const [first, second] of gaps.flatMap((a) => gaps.map((b) => [a, b]))) {
      const list = `[\n"${never[0]}"${first}"${never[1]}"${second}"${never[2]}"]`;
      const { after } = edit([{ path: ['never', 0], moveTo: 2 }], { 'alibi.json': ['["(at ann pond)"]', list] });
      expect(parse(after).never).toEqual([never[1], never[2], never[0]]);
      expect(after).toHaveLength(FARM['alibi.json'].length + list.length - '["(at ann pond)"]'.length);
    }
  });

  test('a bare domain and problem start from the settings that they would get', () => {
    const { analysis } = check({ 'alibi.json': undefined }, FARM, { domain: 'fine.pddl', problem: 'problem.pddl' });
    const outcome = editSettings(analysis, { edits: [{ path: ['weights', 'walk'], value: 2 }] }) as { after: string };
    expect(parse(outcome.after)).toMatchObject({ problem: 'problem.pddl', weights: { walk: 2 } });
  });
});

describe('completion in a field', () => {
  const offer = (path, marked: string) =>
    completeField(check().analysis, { path, text: marked.replace('|', ''), cursor: marked.indexOf('|') });

  test('a predicate comes with its arguments, and gaps for those that are not in scope', () => {
    expect(offer(['goals', 0, 'when'], '(and "\n (a|')).toMatchObject({
      start: 9,
      end: 10,
      items: expect.arrayContaining([expect.objectContaining({ text: 'at ?self ?p', gaps: [[9, 11]] })]),
    });
  });

  test.each([
    [['goals', 0, 'goal'], '(at ?self |?p)', ['home', 'pond']],
    [['weights', 'reap', 0, 'when'], '(ripe ?|', ['?c']],
    [['phrases', 'walk'], 'to ?f|', ['?f', '?from']],
    [['witnesses', 'when'], '(at ?w|', ['?witness']],
  ])('%j: %s', (path, marked, labels) => {
    expect(offer(path, marked).items.map(({ label }) => label)).toEqual(expect.arrayContaining(labels));
  });
});

describe('declarations', () => {
  const declared = (kind, name: string, types: string[] = []) =>
    declare(check().analysis, { kind, name, types }) as { after?: string; refusal?: string };

  test.each([
    ['type', 'reaper', ['farmer'], '(:types farmer crop plot - object reaper - farmer)'],
    ['predicate', 'next to', ['plot', 'plot'], '(reaped ?c - crop)\n    (next-to ?plot1 ?plot2 - plot))'],
    ['function', 'rain', [], '(:functions (vigour ?f - farmer) (rain))'],
    ['action', 'nap', ['farmer'], '\n\n  (:action nap\n    :parameters (?farmer - farmer)\n    :precondition (and)\n'],
  ])('a new %s', (kind, name, types, text) => expect(declared(kind, name, types).after).toContain(text));

  test.each(['ripe', 'vigour', 'and', 'a(b', '12'])('%s cannot name a predicate', (name) => {
    expect(declared('predicate', name).refusal).toContain(name);
  });

  test('only what nothing needs can be removed', () => {
    const { after } = declared('predicate', 'wet', ['plot']);
    const removal = (name: string, changes = {}) =>
      undeclare(check({ 'fine.pddl': after, ...changes }).analysis, { kind: 'predicate', name });
    expect(removal('wet')).toMatchObject({ after: FARM['fine.pddl'] });
    expect(removal('path')).toEqual({ refusal: '"path" is used in fine.pddl, line 15' });
    expect(removal('wet', { 'problem.pddl': ['(ripe wheat)', '(wet pond)'] })).toEqual({
      refusal: expect.stringContaining('problem.pddl'),
    });
  });
});
