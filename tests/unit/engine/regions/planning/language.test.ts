import { describe, expect, it } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { expectConsistent } from '../../../support/history-oracle';
import { alibisOf, play, runSchedule, sourceOf, worldOf } from '../../../support/worlds';

describe('interference', () => {
  const domain = `(:types person) (:predicates (lit) (smoky) (seen ?p - person) (coughed ?p - person)) (:functions (gold) (total-cost))
    (:derived (smoky) (lit))
    (:action light :parameters (?p - person) :effect (and (lit) (increase (total-cost) 1)))
    (:action douse :parameters (?p - person) :effect (not (lit)))
    (:action look :parameters (?p - person) :precondition (not (smoky)) :effect (seen ?p))
    (:action breathe :parameters (?p - person) :effect (when (smoky) (coughed ?p)))
    (:action earn :parameters (?p - person) :effect (and (increase (gold) 2) (increase (total-cost) 1)))
    (:action waste :parameters (?p - person) :effect (decrease (gold) 1))
    (:action buy :parameters (?p - person) :precondition (>= (gold) 1) :effect (decrease (gold) 1))
    (:action tax :parameters (?p - person) :effect (assign (gold) 0))`;
  const turn = (line: string) => () =>
    play(worldOf(sourceOf([domain], '(:objects a b - person) (:init (= (gold) 5))')), line);

  it.each([
    '(light a) (light b)',
    '(earn a) (waste b)',
    '(look a) (breathe b)',
    '(light a) (earn b)',
    '(earn a) (buy b)',
  ])('lets %s share a turn', (line) => {
    expect(turn(line)().history.roots[0].actions).toHaveLength(2);
  });

  it.each([
    '(light a) (douse b)',
    '(light a) (look b)',
    '(light a) (breathe b)',
    '(tax a) (earn b)',
    '(tax a) (tax b)',
  ])('keeps %s apart', (line) => expect(turn(line)).toThrow('interferes'));

  it('lets an agent act once', () => expect(turn('(light a) (earn a)')).toThrow('a already acts'));
});

describe('agents', () => {
  const agentsOfTurns = (domain: string, problem: string, agents: string[]) => {
    const { running } = worldOf(sourceOf([domain], problem, { agents }));
    return running.task.actions.map((action) => `${callText(action)} ${running.agentOf(action)}`).sort();
  };

  it('are the objects of a unary predicate in an untyped domain, and otherwise the world acts', () => {
    const domain = `(:predicates (person ?x) (box ?x) (open ?x) (rain))
      (:action open :parameters (?b ?p) :precondition (and (box ?b) (person ?p)) :effect (open ?b))
      (:action rain :parameters () :effect (rain))`;
    expect(agentsOfTurns(domain, '(:objects ann crate) (:init (person ann) (box crate))', ['person'])).toEqual([
      '(open crate ann) ann',
      '(rain) (world)',
    ]);
  });

  it('are those that an action names', () => {
    const domain = `(:types person) (:predicates (met ?a ?b - person))
      (:action meet :parameters (?a ?b - person) :precondition (not (= ?a ?b)) :effect (met ?a ?b) :agents (?b))`;
    expect(agentsOfTurns(domain, '(:objects ann bob - person) (:init)', [])).toEqual([
      '(meet ann bob) bob',
      '(meet bob ann) ann',
    ]);
  });
});

describe('numbers, rules and quantifiers', () => {
  const shop = (wage: number, settings = {}) =>
    sourceOf(
      [
        `(:types person) (:predicates (rich ?p - person)) (:functions (gold ?p - person) (total-cost))
         (:derived (rich ?p - person) (>= (gold ?p) 6))
         (:action work :parameters (?p - person) :precondition (not (rich ?p)) :effect (and (increase (gold ?p) 3) (increase (total-cost) 5)))
         (:action feast :parameters (?p - person) :precondition (rich ?p) :effect (assign (gold ?p) 0))`,
        `(:types person) (:predicates (rich ?p - person) (tired ?p - person)) (:functions (gold ?p - person) (total-cost))
         (:derived (rich ?p - person) (>= (gold ?p) 6))
         (:action toil :parameters (?p - person) :precondition (and (not (tired ?p)) (< (gold ?p) 7))
           :effect (and (tired ?p) (increase (gold ?p) ${wage}) (increase (total-cost) 1)))
         (:action sleep :parameters (?p - person) :effect (forall (?q - person) (when (= ?p ?q) (not (tired ?q)))))
         (:action feast :parameters (?p - person) :precondition (or (rich ?p) (tired ?p)) :effect (assign (gold ?p) 0))`,
      ],
      '(:objects ann bob - person) (:init (= (gold ann) 0) (= (gold bob) 0))',
      settings,
    );

  it('are refined like facts, and the cost is left out', () => {
    const world = play(worldOf(shop(1.5)), '(work ann)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(toil ann)', '(sleep ann)', '(toil ann)']]);
    expect(runSchedule(world, '1:12,2:0')).toBeUndefined();
    expectConsistent(world.project, historyFile(world.history).turns);
  });

  it('may be missed by their tolerance and no more', () => {
    const refine = (settings: object) => play(worldOf(shop(2.9, settings)), '(work ann)').setLevel(2);
    expect(refine({})?.obstacles.map(({ fact }) => fact)).toEqual(['(gold ann)']);
    expect(refine({ tolerance: { gold: 0.2 } })).toBeUndefined();
  });

  it('reach a coarser level that itself never changes them', () => {
    const pass = '(:action pass :parameters (?p - person) :precondition (open) :effect (through ?p))';
    const head = '(:types person) (:predicates (open) (through ?p - person))';
    const unlock = '(:action unlock :parameters (?p - person) :effect (open))';
    const world = worldOf(
      sourceOf([`${head} ${pass}`, `${head} ${pass} ${unlock}`], '(:objects ann - person) (:init)'),
    );
    world.setLevel(2);
    play(world, '(unlock ann)').setLevel(1);
    expect(world.running.applicable(world.state).map(callText)).toEqual(['(pass ann)']);
  });
});

describe('a projection file', () => {
  const towns = (roads: string, settings = {}) =>
    sourceOf(
      [
        `(:types person town) (:predicates (in ?p - person ?t - town) (highway ?a ?b - town)) (:functions (wealth ?t - town) (gold ?p - person))
         (:action travel :parameters (?p - person ?a ?b - town) :precondition (and (in ?p ?a) (highway ?a ?b))
           :effect (and (not (in ?p ?a)) (in ?p ?b) (decrease (wealth ?a) (gold ?p)) (increase (wealth ?b) (gold ?p))))`,
        `(:types person spot) (:predicates (at ?p - person ?s - spot) (road ?a ?b - spot) (named ?x)) (:functions (gold ?p - person))
         (:action walk :parameters (?p - person ?a ?b - spot) :precondition (and (at ?p ?a) (road ?a ?b)) :effect (and (not (at ?p ?a)) (at ?p ?b)))
         (:action name :parameters (?x) :effect (named ?x))`,
      ],
      `(:objects ann bob - person inn gate mill - spot) (:init (at ann inn) (at bob gate) (= (gold ann) 3) (= (gold bob) 4) ${roads})`,
      { levels: [{ domain: 'level-1.pddl', projection: 'towns.pddl' }, { domain: 'level-2.pddl' }], ...settings },
      {
        'towns.pddl': `(define (projection towns) (:objects east west - town) (:predicates (part-of ?s - spot ?t - town))
          (:init (part-of inn west) (part-of gate west) (part-of mill east) (highway west east))
          (:derived (in ?p - person ?t - town) (exists (?s - spot) (and (at ?p ?s) (part-of ?s ?t))))
          (:derived (wealth ?t - town) (sum (?p - person) (in ?p ?t) (gold ?p))))`,
      },
    );
  const wealth = (world) =>
    ['west', 'east'].map((town) => world.ground.levels[0].numberValue(world.history.stateAt(1), `(wealth ${town})`));

  it('gives a level coarser places and sums, which alibis honour', () => {
    const world = worldOf(towns('(road inn gate) (road gate mill)'));
    expect(wealth(world)).toEqual([7, 0]);
    expect(play(world, '(travel ann west east)').setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(walk ann inn gate)', '(walk ann gate mill)']]);
    expect(wealth(play(world, '(walk bob gate mill)'))).toEqual([0, 7]);
  });

  it("keeps its objects and facts out of the finer level's", () => {
    const { ground } = worldOf(towns('(road inn gate) (road gate mill)'));
    const fine = ground.levels[1];
    expect(fine.task.actions.map(callText).join()).not.toMatch(/east|west/);
    expect(fine.snapshot(fine.task.initial).facts.map(callText).join()).not.toMatch(/east|west/);
  });
});
