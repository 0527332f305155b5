/** After an edit of the problem, what was saved wins, and the notes name every difference. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { hamlet, TWO_HAMLETS } from '../support/hamlet';
import { openStudio } from '../support/studio';

const DOMAIN = `(define (domain fair) (:requirements :adl :numeric-fluents)
  (:types person place) (:predicates (at ?p - person ?l - place) (road ?a ?b - place) (idle ?p - person) (sells ?l - place))
  (:functions (gold ?p - person))
  (:action walk :parameters (?p - person ?a ?b - place)
    :precondition (and (at ?p ?a) (road ?a ?b) (not (idle ?p))) :effect (and (not (at ?p ?a)) (at ?p ?b)))
  (:action buy :parameters (?p - person ?l - place)
    :precondition (and (at ?p ?l) (sells ?l) (not (idle ?p)) (>= (gold ?p) 1)) :effect (decrease (gold ?p) 1)))`;

const PROBLEM = `(define (problem day) (:domain fair) (:objects ann bob cat - person home lane shop - place)
  (:init (road home lane) (road lane shop) (road shop lane) (sells shop) (idle cat)
    (at ann home) (at bob lane) (at cat home) (= (gold ann) 10) (= (gold bob) 10) (= (gold cat) 10))
  (:goal (and)))`;

function fair(levels: string[], settings = {}) {
  const listed = levels.map((file) => ({ domain: file }));
  return {
    'alibi.json': JSON.stringify({
      format: 1,
      kind: 'planning',
      problem: 'problem.pddl',
      agents: ['person'],
      levels: listed,
      ...settings,
    }),
    'coarse.pddl': DOMAIN,
    'fine.pddl': DOMAIN,
    'problem.pddl': PROBLEM,
  };
}

function edited(files, ...edits: [string, string][]) {
  const problem = edits.reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replaceAll(from, to);
  }, files['problem.pddl']);
  return { ...files, 'problem.pddl': problem };
}

function played(files) {
  const world = openWorld(files);
  world.advance(12);
  world.pin(JSON.parse(files['alibi.json']).levels.length);
  world.advance(12);
  return world;
}

const placesOf = (world, agent: string) =>
  Object.keys(world.facts()).filter((fact) => fact.startsWith(`(at ${agent} `));

describe.each([
  ['lifted', fair(['fine.pddl'])],
  ['grounded', fair(['coarse.pddl', 'fine.pddl'])],
  ['forgetful lifted', fair(['fine.pddl'], { horizon: { turns: 4 } })],
  ['forgetful grounded', fair(['coarse.pddl', 'fine.pddl'], { horizon: { turns: 4 } })],
])('a %s site', (_, files) => {
  const restarted = edited(
    files,
    [' 10)', ' 50)'],
    ['(at ann home)', '(at ann shop)'],
    ['(at cat home)', '(at cat lane)'],
    ['(road lane shop)', ''],
  );

  test('keeps its gold, its places and its roads, and goes on as it would have', () => {
    const world = played(files);
    const copy = openWorld(restarted, { saved: world.save() });
    expect(copy.notes).toEqual([
      'the problem now starts differently, and the run keeps what it had: (road lane shop) is gone, ' +
        '(at ann home) is gone, (at cat home) is gone, (gold ann) is 50 and was 10, (gold bob) is 50 and was 10, ' +
        '(gold cat) is 50 and was 10, (at ann shop) is new, (at cat lane) is new',
    ]);
    const again = openWorld(restarted, { saved: copy.save() });
    const events = world.advance(10);
    for (const each of [copy, again]) {
      expect(each.advance(10)).toEqual(events);
      expect([each.facts(), each.history()]).toEqual([world.facts(), world.history()]);
    }
  });

  test('takes what is new from the problem, and puts nobody in two places', () => {
    const world = played(files);
    const grown = edited(
      files,
      ['cat - person', 'cat dan - person'],
      ['shop - place', 'shop tower - place'],
      ['(at ann home)', '(at ann tower) (at dan tower) (road tower home) (= (gold dan) 7)'],
    );
    const copy = openWorld(grown, { saved: world.save() });
    expect(['ann', 'dan'].map((agent) => placesOf(copy, agent))).toEqual([placesOf(world, 'ann'), ['(at dan tower)']]);
    expect(copy.facts()).toMatchObject({ ...world.facts(), '(gold dan)': 7 });
    expect(copy.notes).toEqual([
      expect.stringContaining('keeps what it had: (at ann home) is gone, (at ann tower) is new'),
      'the project has gained: dan, tower',
      expect.stringContaining('what is new: (at dan tower), (road tower home), (= (gold dan) 7)'),
    ]);
  });

  test('names what the project has lost', () => {
    const shrunk = edited(
      files,
      [' cat -', ' -'],
      ['(idle cat)', ''],
      ['(at cat home)', ''],
      ['(= (gold cat) 10)', ''],
    );
    expect(openWorld(shrunk, { saved: played(files).save() }).notes.slice(0, 2)).toEqual([
      'the project no longer has: cat',
      'the run began with these, which are left out: (idle cat), (at cat home), (= (gold cat) 10)',
    ]);
  });

  test('keeps its start in the window, through an edit that changes nothing about the run', () => {
    const world = played(files);
    const window = openStudio({ files: restarted });
    window.openSavedRun({ name: 'saved', text: world.save() });
    const counted = { ...JSON.parse(files['alibi.json']), counters: { buys: { action: 'buy' } } };
    expect(window.edit({ files: { ...restarted, 'alibi.json': JSON.stringify(counted) } })).toBe('kept');
    const copy = openWorld(files, { saved: window.save() });
    expect([copy.facts(), copy.notes]).toEqual([world.facts(), []]);
  });
});

test("sites of one problem get one note, which also names a traveller's belongings", () => {
  const { files } = hamlet(TWO_HAMLETS);
  const world = openWorld(files);
  world.advance(3000);
  const copy = openWorld(edited(files, ['(coins cal) 8', '(coins cal) 80'], ['(coins ben) 3', '(coins ben) 30']), {
    saved: world.save(),
  });
  expect(copy.notes).toEqual([
    expect.stringMatching(/^East, West: .*\(coins ben\) is 30 and was 3, \(coins cal\) is 80 and was 8$/),
  ]);
  expect([copy.travellers(), copy.facts('East'), copy.facts('West')]).toEqual([
    world.travellers(),
    world.facts('East'),
    world.facts('West'),
  ]);
});

test('a run of format 1 keeps the start that its history implies', () => {
  const folder = 'tests/fixtures/format-1/hamlet';
  const [files, saved] = [readProject(folder), readFileSync(`${folder}/morning.run.json`, 'utf8')];
  const copy = openWorld(edited(files, ['(at ann home)', '(at ann tower)']), { saved });
  expect(copy.facts()).toEqual(openWorld(files, { saved }).facts());
  expect(copy.notes).toEqual([expect.stringContaining('(at ann home) is gone, (at ann tower) is new')]);
});

describe.each([2, 3])('with %i levels, turns that wait for their alibis while the domain is edited', (count) => {
  test.each([
    ['a price changes', '(decrease (gold ?p) 1)', '(decrease (gold ?p) 3)'],
    ['an action needs more', '(sells ?l) (not', '(sells ?l) (>= (gold ?p) 11) (not'],
    ['an action is renamed', ':action buy', ':action shop'],
  ])('keep their outcome and let the level rise where %s', (_, from, to) => {
    const files = { ...fair(['coarse.pddl', 'middle.pddl', 'fine.pddl'].slice(-count)), 'middle.pddl': DOMAIN };
    const world = openWorld(files);
    world.advance(12);
    expect(world.facts()['(gold bob)']).toBeLessThan(10);
    const changed = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(from, to)]));
    const opened = openWorld(changed, { saved: world.save() });
    expect(opened.notes.join()).toContain('gets an anchor');
    for (const each of [openWorld(changed, { saved: opened.save() }), opened]) {
      each.pin(count);
      expect(each.sites()[0].level).toBe(count);
      expect(each.facts()).toEqual(world.facts());
    }
  });
});
