import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { readNumber } from '../../../task/numbers';
import { holds, type State } from '../../../task/task';
import { isApplicable } from '../../../task/transition';
import type { CheckProgress, CheckResult } from './check';
import { hiddenAndUnread, LevelSweep } from './level-sweep';
import { alibiOf } from './question';
import { refutedInRun } from './replay';

const STATES_BETWEEN_PAUSES = 32;
/** After this many faults that no run repeats, the check ends undecided. */
const MOST_REPLAYS = 16;
const UNDECIDED: CheckResult = { limit: 'unmodelled', unmodelled: ['tolerance'] };

/**
 * Completes a proof in a world with a `tolerance`. An alibi may miss a number a little, and the next coarse turn then
 * starts from a state that is not the finer state's projection, so that the misses can add up. This checks every pair
 * of a coarse and a finer state that agree only within the tolerance. Returns `undefined` if it finds no fault.
 */
export function* checkDrift(
  ground: GroundedProject,
  refiner: Refiner,
  progress: CheckProgress,
): Generator<void, CheckResult | undefined> {
  const { link, project, rules } = refiner;
  const { coarse, fine, projector } = link;
  const { maxStates, effort } = progress.limits;
  const { tolerance, controlled } = project.settings;
  const tolerant = [...coarse.task.numbers.keys()].filter((at) =>
    Object.hasOwn(tolerance, coarse.task.numbers[at].name),
  );
  if (tolerant.length === 0) return undefined;
  const exactFacts = [...coarse.task.facts.keys()].filter(
    (fact) => fact < coarse.task.basicFactCount && !projector.mayBeExtra(fact),
  );
  const keyOf = (state: State): string => exactFacts.filter((fact) => holds(state, fact)).join();
  const numbersOf = (state: State): string => tolerant.map((index) => readNumber(coarse.task, state, index)).join();

  const finer = new Map<string, { state: State; numbers: string }[]>();
  const fineSweep = new LevelSweep(ground, fine.number, maxStates, hiddenAndUnread(ground, link, rules.guarded));
  let count = 0;
  for (const state of fineSweep.states()) {
    if (!state || ++count % STATES_BETWEEN_PAUSES === 0) yield;
    if (!state) continue;
    const projected = projector.project(state);
    const entry = { state: state.slice(), numbers: numbersOf(projected) };
    if (!finer.get(keyOf(projected))?.push(entry)) finer.set(keyOf(projected), [entry]);
  }
  if (fineSweep.isCut) return { limit: 'states' };

  const free = coarse.task.actions.filter((action) => !controlled.includes(coarse.agentOf(action)));
  const sweep = new LevelSweep(ground, coarse.number, maxStates);
  let replays = 0;
  for (const before of sweep.states()) {
    yield;
    if (!before) continue;
    const said = numbersOf(before);
    for (const { state, numbers } of finer.get(keyOf(before)) ?? []) {
      if (numbers === said || projector.disagreements(state, before).length > 0) continue;
      // A rule could fire at one level only, or widen the gap.
      if (project.life.rules.length > 0) return UNDECIDED;
      for (const action of [...free, ...progress.joint].filter((each) => isApplicable(coarse.task, before, each))) {
        progress.searches++;
        const alibi = alibiOf(refiner, state, action, effort, before);
        yield;
        if (alibi === 'undecided') return { limit: 'search' };
        if (progress.limit) return { limit: progress.limit };
        if (alibi !== 'impossible') continue;
        const refuted = refutedInRun(ground, refiner, sweep.turnsTo(), action);
        if (refuted) return { refuted };
        if (++replays === MOST_REPLAYS) return UNDECIDED;
      }
    }
  }
  if (replays > 0) return UNDECIDED;
  return sweep.isCut ? { limit: 'states' } : undefined;
}
