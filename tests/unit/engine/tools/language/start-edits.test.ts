import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { layOutScene } from '../../../../../src-main/engine/scene/layout/layout';
import { ProjectAnalysis } from '../../../../../src-main/engine/tools/language/analysis/analysis';
import { objectStart } from '../../../../../src-main/engine/tools/language/start/object-start';
import { buildChoices, editStart } from '../../../../../src-main/engine/tools/language/start/start-edits';

const WALK = `(:action walk :parameters (?p - person ?from ?to - place)
    :precondition (and (at ?p ?from) (path ?from ?to)) :effect (and (not (at ?p ?from)) (at ?p ?to)))`;

const DOMAIN = `(define (domain town) (:requirements :strips :typing :numeric-fluents)
  (:types baker smith - person shop - place person place tool)
  (:predicates (home ?p - person ?h - place) (at ?p - person ?here - place) (path ?from ?to - place)
    (lies ?t - tool ?at - place) (holds ?p - person ?t - tool) (proud ?p - person))
  (:functions (coins ?p - person) (length ?from ?to - place))
  (:action take :parameters (?p - person ?t - tool ?h - place)
    :precondition (and (at ?p ?h) (lies ?t ?h)) :effect (and (not (lies ?t ?h)) (holds ?p ?t)))
  ${WALK})`;

const EMPTY = '(define (problem p)\n  (:domain town)\n  (:objects)\n  (:init)\n  (:goal (and)))\n';

const SETTLED = `(define (problem p) (:domain town)
  (:objects
    Ann bo - baker ; the bakers
    green mill - place
    saw - tool)
  (:init
    (path green mill) (path mill green) ; the only road
    (= (length green mill) 4) (= (length mill green) 4)
    (at Ann green) (home ann mill) (holds ann saw) (proud ann) (= (coins ann) 3)
    (at bo mill) (home bo mill) (= (coins bo) 5)) ; all of them
  (:goal (at ann green)))
`;

/** A project that is edited in place. */
class Site {
  constructor(public files: Record<string, string>) {}

  get analysis() {
    return new ProjectAnalysis({ files: this.files });
  }

  get problem() {
    return this.analysis.loaded.project.levels.at(-1).problem;
  }

  /** Returns the refusal, if there is one. */
  edit(edit) {
    const outcome = editStart(this.analysis, { site: 0, edit });
    if ('refusal' in outcome) return outcome.refusal;
    this.files = { ...this.files, ...Object.fromEntries(outcome.rewrites.map(({ file, after }) => [file, after])) };
  }

  do(...edits) {
    for (const edit of edits) expect(this.edit(edit)).toBeUndefined();
    return this;
  }

  about(name: string) {
    const { facts, values } = objectStart(this.analysis, { site: 0, name }) as never as Site['problem'];
    return [...facts.map(callText), ...values.map(({ fluent, value }) => `${callText(fluent)} ${value}`)].sort();
  }

  scene() {
    return layOutScene(this.analysis.loaded.project);
  }
}

function town(problem: string, domain = DOMAIN) {
  const settings = {
    format: 1,
    kind: 'planning',
    problem: 'p.pddl',
    agents: ['person'],
    levels: [{ domain: 'd.pddl' }],
  };
  return new Site({ 'alibi.json': JSON.stringify(settings, null, 2), 'd.pddl': domain, 'p.pddl': problem });
}

function example(name: string) {
  const folder = `resources/examples/${name}`;
  const texts = readdirSync(folder).filter((file) => /\.(json|pddl)$/.test(file));
  return new Site(Object.fromEntries(texts.map((file) => [file, readFileSync(`${folder}/${file}`, 'utf8')])));
}

const place = (name, at, type = 'place') => ({ kind: 'add', role: 'place', name, type, at });
const agent = (name, type, start) => ({ kind: 'add', role: 'agent', name, type, place: start });
const join = (from, to) => ({ kind: 'join', from, to });

describe('from an empty problem', () => {
  test('the declarations say what can be added', () => {
    const choices = buildChoices(town(EMPTY).analysis, { site: 0 });
    const types = (role) => choices[role].map(({ type }) => type);
    expect(['place', 'agent', 'thing'].map(types)).toEqual([['shop', 'place'], ['baker', 'smith', 'person'], ['tool']]);
  });

  test.each([
    ['with a move', DOMAIN],
    ['before any move is written', DOMAIN.replace(WALK, '').replace('(home ?p - person ?h - place)', '')],
  ])('a town is built, and drawn where it was put at each step, %s', (_, domain) => {
    const site = town(EMPTY, domain);
    const drawn = () =>
      site.scene().objects.flatMap(({ name, role, home }) => (role === 'place' ? `${name} ${home}` : []));
    expect(site.do(place('Village Green', [0, 0])) && drawn()).toEqual(['village-green 0,0']);
    const { unit } = site.scene();
    site.do(place('forge', [9, 2], 'shop'), place('well', [-8, 1]), join('village-green', 'well'));
    expect(site.scene().paths).toHaveLength(1);
    site.do(agent('ann', 'baker', 'well'), { kind: 'add', role: 'thing', name: 'saw', type: 'tool', place: 'forge' });
    expect(drawn()).toEqual(['village-green 0,0', 'well -8,1', 'forge 9,2']);
    expect(site.scene().unit).toBe(unit);
    expect(site.files['p.pddl']).toBe(`(define (problem p)
  (:domain town)
  (:objects
    village-green well - place
    forge - shop
    ann - baker
    saw - tool)
  (:init
    (path village-green well) (path well village-green) (= (length village-green well) 1)
    (= (length well village-green) 1)
    (at ann well) (= (coins ann) 0)
    (lies saw forge))
  (:goal (and)))
`);
  });

  test('missing sections are made', () => {
    const site = town('(define (problem p) (:domain town) (:goal (and)))');
    expect(site.do(place('a', [0, 0]), agent('ann', 'smith', 'a')).about('ann')).toEqual([
      '(at ann a)',
      '(coins ann) 0',
    ]);
  });
});

describe('in a written problem', () => {
  test('a new agent gets what most of its type have, and nothing that they hold', () => {
    const site = town(SETTLED).do(agent('cy', 'baker', 'green'));
    expect(site.about('cy')).toEqual(['(at cy green)', '(coins cy) 5', '(home cy mill)']);
    expect(site.do({ ...agent('di', 'baker', 'mill'), like: 'ann' }).about('di')).toContain('(proud di)');
  });

  test('a move and a number change only their own words', () => {
    const set = [{ fluent: callFromText('(coins ann)'), value: 1e-7 }];
    const site = town(SETTLED).do(
      { kind: 'move', name: 'ann', place: 'mill' },
      { kind: 'state', name: 'ann', add: [], remove: [], set },
    );
    expect(site.files['p.pddl']).toBe(SETTLED.replace('(at Ann green)', '(at ann mill)').replace(' 3)', ' 0.0000001)'));
  });

  test('a second place on a card replaces the first, and a second home does not', () => {
    const add = (fact) => ({ kind: 'state', name: 'bo', add: [callFromText(fact)], remove: [], set: [] });
    const facts = town(SETTLED).do(add('(at bo green)'), add('(home bo green)')).about('bo');
    expect(facts).toEqual(['(at bo green)', '(coins bo) 5', '(home bo green)', '(home bo mill)']);
  });

  test('an edit of the map moves no place', () => {
    const site = town(SETTLED);
    const before = site.scene().objects.filter(({ role }) => role === 'place');
    const after = site.do(place('pond', [30, 30]), join('pond', 'mill')).scene().objects;
    for (const { name, home } of before)
      expect(after.find((each) => each.name === name).home).toEqual(home.map((metres) => expect.closeTo(metres, 0)));
    expect(site.about('pond')).toContain('(length mill pond) 4');
  });

  test('a deleted place takes its facts and its position along, and sends its people next door', () => {
    const site = town(SETTLED).do(place('pond', [30, 30]), { kind: 'remove', name: 'mill' });
    expect(site.about('bo')).toEqual(['(at bo green)', '(coins bo) 5']);
    expect(Object.keys(parse(site.files['alibi.json']).scene.positions)).toEqual(['green', 'pond']);
    expect(site.files['p.pddl']).toContain('; the only road');
  });

  test('a rename reaches the goal and the settings', () => {
    const site = town(SETTLED).do(place('pond', [30, 30]), { kind: 'rename', name: 'green', to: 'Old Green' });
    expect(site.files['p.pddl']).toContain('(:goal (at ann old-green))');
    expect(site.files['alibi.json']).toContain('"old-green"');
  });

  test.each([
    [{ kind: 'remove', name: 'ann' }, /ann is still needed.*p\.pddl, line \d+/],
    [agent('bo', 'baker', 'mill'), /already declares/],
    [agent('a)b', 'baker', 'mill'), /cannot be a name/],
    [agent('cy', 'tool', 'mill'), /no type of agent/],
    [agent('cy', 'baker', 'moon'), /does not declare moon/],
    [{ kind: 'move', name: 'saw', place: 'mill' }, /\(holds ann saw\)/],
    [join('mill', 'ann'), /no predicate/],
  ])('%j is refused', (edit, reason) => expect(town(SETTLED).edit(edit)).toMatch(reason));

  test('any edits of facts give the set that they should, and keep every comment', () => {
    const all = ['ann', 'bo'].flatMap((who) => [
      `(proud ${who})`,
      ...['green', 'mill'].flatMap((where) => [
        `(path ${where} ${who === 'ann' ? 'mill' : 'green'})`,
        `(home ${who} ${where})`,
      ]),
    ]);
    const gap = fc.constantFrom(' ', '\n    ', ' ; note (\n  ', '\r\n\t', '\n\n; alone\n');
    const steps = fc.array(fc.tuple(fc.subarray(all), fc.subarray(all)), { maxLength: 3 });
    const check = (first: string[], gaps: string[], edits: string[][][]) => {
      const init =
        first.map((fact, at) => gaps[at] + fact).join('') + gaps[all.length].slice(first.length % 2 ? 0 : 99);
      const text = `(define (problem p) (:domain town) (:objects ann bo - baker green mill - place)\n (:init${init}))`;
      const site = town(text);
      let expected = first;
      for (const [add, remove] of edits) {
        site.do({ kind: 'state', name: 'ann', add: add.map(callFromText), remove: remove.map(callFromText), set: [] });
        expected = [...new Set([...expected.filter((fact) => !remove.includes(fact)), ...add])];
        expect(site.problem.facts.map(callText).sort()).toEqual(expected.toSorted());
      }
      expect(site.files['p.pddl'].match(/;.*/g)).toEqual(text.match(/;.*/g));
    };
    const gaps = fc.array(gap, { minLength: all.length + 1, maxLength: all.length + 1 });
    fc.assert(fc.property(fc.subarray(all), gaps, steps, check), { seed: 17, numRuns: 60 });
  });
});

describe('in other kinds of domain', () => {
  test('a colonist who is moved is inside the building of its new tile', () => {
    const site = example('colony').do({ kind: 'move', name: 'rowan', place: 't28-2' }, agent('zed', 'cook', 't24-0'));
    expect(site.about('rowan')).toEqual(expect.arrayContaining(['(at rowan t28-2)', '(inside rowan ash-hut-1)']));
    expect(site.about('zed').filter((fact) => /^\((at|inside) /.test(fact))).toEqual(['(at zed t24-0)']);
  });

  test('hand-written levels take a new place and a guard, and a constant cannot be deleted', () => {
    const site = example('smugglers').do(
      place('chapel', [5, 5]),
      join('chapel', 'dock'),
      agent('rolf', 'guard', 'chapel'),
    );
    expect(site.about('chapel')).toEqual(['(at rolf chapel)', '(street chapel dock)', '(street dock chapel)']);
    expect(site.edit({ kind: 'remove', name: 'dock' })).toMatch(/constant of the domain/);
  });

  test('without types, a kind is a predicate, and a cell that is left is free again', () => {
    const domain = `(define (domain town) (:predicates (person ?p) (cell ?c) (on ?p ?c) (next ?a ?b) (free ?c))
      (:action step :parameters (?p ?a ?b) :precondition (and (person ?p) (on ?p ?a) (next ?a ?b) (free ?b))
        :effect (and (not (on ?p ?a)) (on ?p ?b) (free ?a) (not (free ?b)))))`;
    const problem = `(define (problem p) (:domain town) (:objects al a b c) (:init (person al) (cell a) (cell b) (cell c)
      (next a b) (next b a) (next b c) (next c b) (on al a) (free b) (free c)) (:goal (and)))`;
    const site = town(problem, domain).do({ kind: 'move', name: 'al', place: 'b' }, agent('bo', 'person', 'c'));
    expect(site.about('bo')).toEqual(['(on bo c)', '(person bo)']);
    expect(site.problem.facts.filter(({ name }) => name === 'free').map(callText)).toEqual(['(free a)']);
    expect(site.edit({ kind: 'move', name: 'al', place: 'c' })).toMatch(/is taken/);
  });
});
