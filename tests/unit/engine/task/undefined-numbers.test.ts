import { expect, test } from 'vitest';
import { soundProject } from '../../../../src-main/engine/project/loading/load';
import { solve } from '../../../../src-main/engine/search/solve';
import { validatePlan } from '../../../../src-main/engine/search/validate-plan';
import { openWorld } from '../../../../src-main/library/world';

const domainWith = (condition: string) => `(define (domain toll) (:types man) (:constants al - man)
  (:predicates (through) (paid) (cheap) (never))
  (:functions (fee) (fixed) (debt ?m - man))
  (:derived (cheap) (< (fee) 1))
  (:action pass :parameters (?m - man) :precondition ${condition} :effect (through))
  (:action pay :parameters (?m - man) :effect (when ${condition} (paid)))
  (:action set-fee :precondition (never) :effect (assign (fee) 1))
  (:action wonder :precondition (and (through) (paid)) :effect (never)))`;

// Only (debt al) has a value. An action could give (fee) one, and none could give (fixed) one.
const PROBLEM = `(define (problem p) (:domain toll) (:objects bo - man) (:init (= (debt al) 0))
  (:goal (or (through) (paid))))`;

test.each([
  ['(< (fee) 1)', false],
  ['(not (< (fee) 1))', false],
  ['(not (>= (fixed) 1))', false],
  ['(not (= (fee) 1))', false],
  ['(not (not (<= (fee) 1)))', false],
  ['(not (> (/ 1 (debt al)) 1))', false],
  ['(not (= (debt al) 1))', true],
  ['(not (= (debt al) 0))', false],
  ['(or (< (fee) 1) (not (< (fee) 1)))', false],
  ['(imply (< (fee) 1) (never))', false],
  ['(not (and (< (fee) 1) (never)))', true],
  ['(forall (?x - man) (<= (debt ?x) 0))', false],
  ['(forall (?x - man) (not (> (debt ?x) 0)))', false],
  ['(not (exists (?x - man) (> (debt ?x) 0)))', false],
  ['(not (forall (?x - man) (<= (debt ?x) 0)))', false],
  ['(exists (?x - man) (not (> (debt ?x) 0)))', true],
  ['(not (cheap))', true],
])('%s is %s for the validator, the planner and both simulations', (condition, holds) => {
  const filesOf = (levelCount: number) => ({
    'alibi.json': JSON.stringify({
      format: 1,
      kind: 'planning',
      problem: 'problem.pddl',
      agents: ['man'],
      idleWeight: 0,
      levels: Array.from({ length: levelCount }, () => ({ domain: 'domain.pddl' })),
    }),
    'domain.pddl': domainWith(condition),
    'problem.pddl': PROBLEM,
  });
  const [{ domain, problem }] = soundProject({ files: filesOf(1) }).levels;
  for (const name of ['pass', 'pay'])
    expect(validatePlan(domain, problem, [{ name, terms: ['al'] }]).valid).toBe(holds);
  expect(solve(domain, problem).status).toBe(holds ? 'solved' : 'unsolvable');
  for (const levelCount of [1, 2]) {
    const world = openWorld(filesOf(levelCount));
    world.advance(30);
    const facts = JSON.stringify(world.facts());
    expect([facts.includes('(through)'), facts.includes('(paid)')], `${levelCount} levels`).toEqual([holds, holds]);
  }
});
