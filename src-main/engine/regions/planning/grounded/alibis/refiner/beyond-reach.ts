import { callText } from '../../../../../pddl/model';
import { type State, setFact } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import type { ProjectionTarget } from '../../hierarchy/projector';
import { impliedBy } from '../../level/formula';
import type { Refiner } from './refiner';

/** The share of the state limit for the proof. */
const EFFORT = 0.05;

/**
 * Tells whether the finest of several levels provably cannot get from `start` to a state that agrees with the coarsest,
 * whatever alibis the levels in between get. `refiners` has one refiner for each pair of levels, coarsest first.
 */
export function isBeyondReach(refiners: readonly Refiner[], start: State, coarseState: State): boolean {
  const [coarsest, ...finer] = refiners;
  const target = finer.reduce(
    (above, { link }) => handedDown(above, link),
    coarsest.link.projector.target(coarseState),
  );
  const { search } = refiners[refiners.length - 1];
  return (
    search.find(start, [{ target, events: [] }], { prohibitions: [], useReserved: true, effort: EFFORT }) ===
    'impossible'
  );
}

/** Translates the basic facts of a target at the link's coarser level into a target at its finer level. */
function handedDown(target: ProjectionTarget, { coarse: { task }, projector }: LevelLink): ProjectionTarget {
  if (target.formula === false) return target;
  const { positive, negative } = impliedBy(target.formula);
  const facts = [...positive, ...negative].filter((fact) => fact < task.basicFactCount);
  const state = task.initial.slice();
  for (const fact of facts) setFact(state, fact, positive.includes(fact));
  const asked = new Set(facts.map((fact) => callText(task.facts[fact])));
  return projector.target(state, (text) => asked.has(text));
}
