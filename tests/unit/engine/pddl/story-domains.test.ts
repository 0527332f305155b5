import { describe, expect, test } from 'vitest';
import { Interpreter } from '../../../../src-main/engine/pddl/interpreter/interpreter';
import { modelFromJson, modelToJson } from '../../../../src-main/engine/pddl/json/json';
import { callText } from '../../../../src-main/engine/pddl/model';
import { formatPddl } from '../../../../src-main/engine/pddl/printing/format';
import { readDomain } from '../../../../src-main/engine/pddl/reading/read-domain';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { proposeAgents } from '../../../../src-main/engine/project/propose-agents';
import { solve } from '../../../../src-main/engine/search/solve';
import { diagnose } from '../../../../src-main/engine/tools/language/checks/diagnostics';
import { complete } from '../../../../src-main/engine/tools/language/help/completion';
import { outline } from '../../../../src-main/engine/tools/language/outline';
import { rename } from '../../../../src-main/engine/tools/language/rename';
import { openWorld } from '../../../../src-main/library/world';
import { soundModel, taskOf, textOf } from '../../support/pddl-text';
import { type Changes, check } from '../tools/language/fixture';

const BARE = { domain: 'domain.pddl', problem: 'problem.pddl' };
const codesOf = (diagnostics) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);

test.each([
  ['story-intends', '(pick mia pear)', []],
  ['story-axiom', '(kindle)', ['warning constant-parameter']],
  ['story-overloaded', '(find mia top loft)', ['warning overloaded-predicate']],
  ['unused-number', '(sell) (sell)', ['warning undeclared-function']],
])('%s has the plan %s', (name, plan, codes) => {
  const files = Object.fromEntries(
    Object.values(BARE).map((file) => [file, textOf('tests/fixtures/story-cases', name, file)]),
  );
  const { project, diagnostics } = loadProject({ files, bare: BARE });
  expect(codesOf(diagnostics)).toEqual(codes);
  const [{ domain, problem }] = project.levels;
  expect(solve(domain, problem).plan.map(callText).join(' ')).toBe(plan);
  expect(modelFromJson(modelToJson({ domain, problem }), 'task.json').model).toEqual({ domain, problem });
});

const HEATH = {
  'domain.pddl': `(define (domain heath)
  (:requirements :adl :domain-axioms :intentionality :expression-variables :delegation)
  (:types witch charm spot)
  (:predicates (at ?w - witch ?s - spot) (at ?c - charm ?s - spot) (path ?a ?b - spot)
    (wears ?w - witch ?c - charm) (warded ?w - witch))
  (:action fly :parameters (?w - witch ?a ?b - spot)
    :precondition (and (at ?w ?a) (path ?a ?b)) :effect (and (not (at ?w ?a)) (at ?w ?b)) :agents (?w))
  (:action don :parameters (?w ?rival - witch ?c - charm ?s - spot) :consent (?w)
    :precondition (and (at ?w ?s) (at ?c ?s))
    :effect (and (not (at ?c ?s)) (wears ?w ?c) (intends ?rival (wears ?rival ?c))) :agents (?w))
  (:action bid :parameters (?w ?novice - witch ?task - expression)
    :effect (and (intends ?novice ?task) (delegated ?w ?task ?novice)))
  (:axiom :vars (?v - witch ?k - charm) :context (and (not (warded ?v)) (wears ?v ?k)) :implies (warded ?v))
  (:axiom :vars (?u - witch)
    :context (and (warded ?u) (forall (?j - charm) (not (wears ?u ?j)))) :implies (not (warded ?u))))`,
  'problem.pddl': `(define (problem dusk) (:domain heath)
  (:objects meg nan - witch bead - charm hut fen tor bog - spot)
  (:init (at meg hut) (at nan bog) (at bead tor) (path hut bog) (path hut fen) (path fen bog) (path fen tor)
    (intends meg (warded meg)) (intends nan (intends meg (at meg bog))))
  (:goal (warded meg)))`,
};

describe('a story domain', () => {
  const analysed = (changes: Changes = {}) => check(changes, HEATH, BARE);

  test('has a warning at each thing that is passed over', () => {
    const { analysis, textAt } = analysed();
    const ignored = diagnose(analysis).filter(
      ({ severity, code }) => severity !== 'hint' && code !== 'overloaded-predicate',
    );
    expect(ignored.map(textAt).join(' ')).toBe(':consent (intends ?task (intends (delegated (:axiom (intends');
    expect(new Set(codesOf(ignored))).toEqual(new Set(['warning ignored']));
  });

  test('may have a plan beside it', () => {
    const { analysis } = analysed({ 'solution.pddl': '(define (plan p) (:problem dusk) (:steps (fly meg hut fen)))' });
    expect(diagnose(analysis).filter(({ file }) => file === 'solution.pddl')).toEqual([]);
  });

  // A random walk mostly ends in the bog, from which no path leads.
  test.each([1, 2])('lets an agent pursue its intention, with %i levels', (levelCount) => {
    const levels = Array.from({ length: levelCount }, () => ({ domain: 'domain.pddl' }));
    const settings = JSON.stringify({ format: 1, kind: 'planning', problem: 'problem.pddl', levels });
    for (let seed = 1; seed <= 5; seed++) {
      const world = openWorld({ ...HEATH, 'alibi.json': settings }, { seed });
      world.advance(3);
      expect(JSON.stringify(world.facts())).toContain('(wears meg bead)');
    }
  });

  test.each([
    ['domain.pddl', ':vars (?v', ':vars (?|v', '?v', '?hag'],
    ['domain.pddl', '(intends ?rival', '(intends ?ri|val', '?rival', '?foe'],
    ['domain.pddl', ':implies (warded', ':implies (war|ded', 'warded', 'safe'],
    ['domain.pddl', '(at ?c -', '(a|t ?c -', '(at ', '(on '],
    ['problem.pddl', '(intends meg', '(intends m|eg', 'meg', 'peg'],
  ])('is renamed throughout from %s at %s', (file, from, to, name, newName) => {
    const { analysis, position, edited } = analysed({ [file]: [from, to] });
    const { edits } = rename(analysis, { ...position, newName: newName.replace(/[( ]/g, '') });
    expect(Object.values(edited(edits))).toEqual(Object.values(HEATH).map((text) => text.replaceAll(name, newName)));
  });

  test.each<[Changes, string]>([
    [{ 'domain.pddl': ['(wears ?v ?k)', '(wears ?v |)'] }, '?k'],
    [{ 'domain.pddl': [' :implies (warded ?v)', ' |'] }, ':implies'],
    [{ 'problem.pddl': ['(intends meg (warded meg))', '(intends meg (warded |))'] }, 'meg nan'],
  ])('completes %j', (changes, labels) => {
    const { analysis, position } = analysed(changes);
    expect(
      complete(analysis, position)
        .items.map(({ label }) => label)
        .join(' '),
    ).toBe(labels);
  });

  test('has its axioms in the outline, and laid out by field', () => {
    const [{ children }] = outline(analysed().analysis, { file: 'domain.pddl' });
    expect(children.at(-1)).toMatchObject({ kind: 'rule', name: 'warded', detail: '?u - witch' });
    expect(formatPddl(HEATH['domain.pddl'], '').text).toContain(`
  (:axiom
    :vars (?v - witch ?k - charm)
    :context (and (not (warded ?v)) (wears ?v ?k))
    :implies (warded ?v))
`);
  });
});

describe('an axiom', () => {
  const domainWith = (axioms: string) => `(define (domain d) (:requirements :adl :domain-axioms) (:constants a b)
    (:predicates (p ?x) (q ?x ?y) (r) (s)) ${axioms})`;

  test.each([
    ['(:axiom :vars (?x) :context (p ?x) :implies (q ?x ?x))', '(q a a)'],
    ['(:axiom :vars (?b) :context (p ?b) :implies (and (q b ?b) (r)))', '(q b a) (r)'],
    ['(:axiom :implies (r)) (:axiom :context (not (r)) :implies (s))', '(r)'],
    [
      `(:axiom :context (p b) :implies (r)) (:axiom :context (s) :implies (r))
       (:axiom :context (and (r) (not (s)) (not (p b))) :implies (not (r)))`,
      '',
    ],
  ])('%s derives "%s"', (axioms, derived) => {
    const { domain, problem } = taskOf(domainWith(axioms), '(define (problem p) (:domain d) (:init (p a)))');
    const facts = new Interpreter(domain, problem).state(problem).facts().map(callText);
    expect(facts.sort().join(' ')).toBe(`(p a) ${derived}`.trim());
  });

  test.each([
    '(:axiom :context (r) :implies (not (s)))',
    '(:axiom :context (r) :implies (s)) (:axiom :context (p a) :implies (not (s)))',
  ])('%s gets one error', (axioms) => {
    const message = expect.stringContaining('an axiom can only make a fact true');
    expect(readDomain(domainWith(axioms), '').diagnostics).toMatchObject([{ severity: 'error', message }]);
  });
});

test('declarations with different numbers of parameters get one error, and none at their uses', () => {
  const text = '(define (domain d) (:predicates (p ?x) (p)) (:action a :precondition (p) :effect (not (p))))';
  expect(codesOf(readDomain(text, '').diagnostics)).toEqual(['error duplicate-predicate']);
});

describe('the proposed agents', () => {
  test('are the rovers, and not their batteries, whose charge changes as if by a move', () => {
    expect(proposeAgents(soundModel(readDomain(textOf('resources/examples/rovers/level-3.pddl'), '')))).toEqual([
      'rover',
    ]);
  });

  const move = (name: string, mover: string) => `(:action ${name} :parameters (?m - ${mover} ?a ?b - place)
    :precondition (at ?m ?a) :effect (and (not (at ?m ?a)) (at ?m ?b)))`;
  const deed = (name: string, parameters: string) => `(:action ${name} :parameters (${parameters}) :effect (done))`;

  test.each([
    [
      'those who move',
      [deed('load', '?c - crate ?m - mule'), move('trot', 'mule'), move('walk', 'monk')],
      ['mule', 'monk'],
    ],
    [
      'not what is pushed',
      [move('push', 'crate').replace('- place', '- place ?by - monk'), move('walk', 'monk')],
      ['monk'],
    ],
    [
      'those who lead several actions',
      [deed('pray', '?m - monk'), deed('sing', '?m - monk ?c - crate'), deed('rot', '?c - crate')],
      ['monk'],
    ],
    [
      'a unary predicate, without types',
      [move('walk', 'object').replace(':precondition (at ?m ?a)', ':precondition (and (holy ?m) (at ?m ?a))')],
      ['holy'],
    ],
    ['none where an action names its own', [move('walk', 'monk').replace(':effect', ':agents (?m) :effect')], []],
  ])('are %s', (_, actions, agents) => {
    const text = `(define (domain d) (:types monk mule crate place) (:predicates (at ?m ?p) (holy ?m) (done)) ${actions.join(' ')})`;
    expect(proposeAgents(soundModel(readDomain(text, '')))).toEqual(agents);
    expect(loadProject({ files: { d: text }, bare: { domain: 'd' } }).project.settings.agents).toEqual(agents);
  });
});
