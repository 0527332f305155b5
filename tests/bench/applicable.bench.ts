import { join } from 'node:path';
import { type Call, callText } from '../../src-main/engine/pddl/model';
import { literalsOf } from '../../src-main/engine/pddl/walk';
import { loadProject } from '../../src-main/engine/project/loading/load';
import { GroundedSimulation } from '../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { groundProject } from '../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import type { GroundLevel } from '../../src-main/engine/regions/planning/grounded/level/ground-level';
import type { State } from '../../src-main/engine/task/task';
import { readProjectSource } from '../../src-main/files/project-folder';
import { type Bench, ROOT } from './bench';

/**
 * The paper's way: in every state, every combination of objects for every action, each tested against the state.
 * It is given a hashed state, and stops at a combination's first failing literal.
 */
function enumerationOf({ level, hierarchy, objects }: GroundLevel): (facts: Set<string>) => Call[] {
  const actions = level.domain.actions.map(({ name, parameters, precondition }) => ({
    name,
    candidates: parameters.map(({ types }) => hierarchy.namesOfType(objects, types)),
    literals: literalsOf(precondition).map(({ atom, negated }) => ({
      name: atom.name,
      negated,
      positions: atom.terms.map((term) => parameters.findIndex((parameter) => parameter.name === term)),
    })),
  }));
  return (facts) => {
    const applicable: Call[] = [];
    for (const { name, candidates, literals } of actions) {
      const terms = candidates.map(() => '');
      const holds = (literal: (typeof literals)[number]): boolean => {
        let text = `(${literal.name}`;
        for (const position of literal.positions) text += ` ${terms[position]}`;
        return facts.has(`${text})`) !== literal.negated;
      };
      const fill = (position: number): void => {
        if (position === terms.length) {
          if (literals.every(holds)) applicable.push({ name, terms: [...terms] });
          return;
        }
        for (const object of candidates[position]) {
          terms[position] = object;
          fill(position + 1);
        }
      };
      fill(0);
    }
    return applicable;
  };
}

/** The least of three passes, each over all the inputs for at least 200 ms. */
function microsecondsEach<T>(inputs: T[], work: (input: T) => unknown): number {
  const passes = [0, 1, 2].map(() => {
    const began = performance.now();
    let count = 0;
    for (; performance.now() - began < 200; count += inputs.length) for (const input of inputs) work(input);
    return (1000 * (performance.now() - began)) / count;
  });
  return Math.min(...passes);
}

export function run(bench: Bench): void {
  const { project } = loadProject(readProjectSource(join(ROOT, 'resources/examples/rovers')).source);
  if (!project) throw new Error('the rovers do not load');
  const ground = groundProject(project);
  const world = new GroundedSimulation(ground);
  world.setLevel(3);
  const level = world.running;
  const states = Array.from({ length: 100 }, (): State => world.step().after);
  const named = states.map((state) => new Set(level.snapshot(state).facts.map(callText)));
  const enumerate = enumerationOf(level);
  const sorted = (calls: Call[]): string => calls.map(callText).sort().join();
  const agreeing = states.filter((state, index) => sorted(level.applicable(state)) === sorted(enumerate(named[index])));
  bench.figure('states in which both list the same actions', agreeing.length, { exactly: states.length });

  const paper = microsecondsEach(named, enumerate);
  const ours = microsecondsEach(states, (state) => level.applicable(state));
  bench.figure("listing the rovers' applicable actions at level 3, by the paper's enumeration", paper, undefined, 'µs');
  bench.figure('the same, grounded', ours, undefined, 'µs');
  bench.figure('speed-up', paper / ours, { atLeast: 300 }, 'times');

  const TURNS = 2000;
  for (const { number } of ground.levels) {
    const time = microsecondsEach([number], () => {
      const each = new GroundedSimulation(ground);
      each.setLevel(number);
      for (let turn = 0; turn < TURNS; turn++) each.step();
    });
    bench.figure(`a turn at level ${number}`, time / TURNS, undefined, 'µs');
  }
  const refined = microsecondsEach([0], () => {
    const each = new GroundedSimulation(ground);
    for (let turn = 0; turn < TURNS; turn++) each.step();
    each.setLevel(3);
  });
  bench.figure('a turn at level 1 with its alibis down to level 3', refined / TURNS, undefined, 'µs');
}
