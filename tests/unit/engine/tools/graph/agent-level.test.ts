import { expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { soundProject } from '../../../../../src-main/engine/project/loading/load';
import { LevelGrounder } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { groundForAgent } from '../../../../../src-main/engine/tools/graph/explorer/agent-level';
import { GraphSession } from '../../../../../src-main/engine/tools/graph/explorer/graph-session';
import { generateGraph } from '../../../../../src-main/engine/tools/graph/generate';
import { readProjectSource } from '../../../../../src-main/files/project-folder';

const DOMAIN = `(define (domain fair) (:requirements :adl) (:types child booth)
  (:predicates (at ?c - child ?b - booth) (lane ?a ?b - booth) (sweets ?b - booth) (has ?c - child) (lit ?b - booth)
               (sticky ?x))
  (:action walk :parameters (?c - child ?a ?b - booth)
    :precondition (and (at ?c ?a) (lane ?a ?b)) :effect (and (not (at ?c ?a)) (at ?c ?b)))
  (:action buy :parameters (?b - booth ?c - child) :precondition (and (at ?c ?b) (sweets ?b)) :effect (has ?c))
  (:action share :parameters (?c ?d - child ?b - booth)
    :precondition (and (at ?c ?b) (at ?d ?b) (has ?c) (not (= ?c ?d))) :effect (and (has ?d) (not (has ?c))))
  (:action touch :parameters (?x - object ?c - child) :precondition (and (has ?c) (sticky ?x)) :effect (sticky ?c))
  (:action light :parameters (?b - booth) :precondition (sweets ?b) :effect (lit ?b)))`;
const PROBLEM = `(define (problem eve) (:domain fair) (:objects ann bob cy - child a b c d - booth)
  (:init (at ann a) (at bob a) (at cy c) (has cy) (sweets d) (sticky a) (sticky bob)
         (lane a b) (lane b a) (lane b c) (lane c b) (lane c d) (lane d c))
  (:goal (has ann)))`;

function fair(levels: object[]) {
  const settings = { format: 1, kind: 'planning', problem: 'problem.pddl', agents: ['child'], levels };
  const files = { 'fair.pddl': DOMAIN, 'errands.pddl': DOMAIN, 'problem.pddl': PROBLEM };
  return { files: { ...files, 'alibi.json': JSON.stringify(settings) } };
}

it.each(['ann', 'bob', 'cy'])("gives the whole level's graph without the actions of all but %s", (wanted) => {
  const project = soundProject(fair([{ domain: 'fair.pddl' }]));
  const whole = new LevelGrounder(project).level(1, UNWATCHED);
  const allowed = Uint8Array.from(whole.task.actions, (action) => +[wanted, '(world)'].includes(whole.agentOf(action)));
  const everybody = generateGraph(whole.task, { depth: 3 });
  for (const id of [0, everybody.states >> 1, everybody.states - 1]) {
    const start = everybody.state(id);
    const expected = generateGraph(whole.task, { start, allowed });
    const { level } = groundForAgent(project, { number: 1, wanted, start: whole.snapshot(start) }, UNWATCHED);
    const { states, edges, layers } = generateGraph(level.task);
    expect([states, edges, layers]).toEqual([expected.states, expected.edges, expected.layers]);
  }
});

it('leads trips only to where the agent is, or has something to do', () => {
  const errands = { domain: 'errands.pddl', turnSeconds: 10, errands: { moves: ['walk'] } };
  const project = soundProject(fair([errands, { domain: 'fair.pddl', observability: 0.5 }]));
  const { level } = groundForAgent(project, { number: 1, wanted: 'ann' }, UNWATCHED);
  const ends = level.task.actions.flatMap(({ name, terms }) => (name === 'go' ? terms[2] : []));
  expect([...new Set(ends)].sort()).toEqual(['a', 'c', 'd']);
});

it('chooses an agent of a town, and a depth that can be read', () => {
  const session = new GraphSession();
  session.load(readProjectSource('resources/examples/kingdom').source, true);
  const request = {
    level: 1,
    agent: '?',
    depth: 4,
    maxStates: 500,
    readableStates: 45,
    windowSize: 99,
    historySteps: 0,
  };
  const explorer = session.generate(request, UNWATCHED);
  const { agent, states, depth } = explorer.view();
  expect(states).toBeLessThanOrEqual(45);
  expect(depth).toBeGreaterThan(1);
  expect([...explorer.level.actionsByAgent.keys()]).toEqual([agent]);
});
