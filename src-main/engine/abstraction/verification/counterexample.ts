import { LimitError } from '../../jobs/job';
import { startOfFile } from '../../pddl/diagnostic';
import { callText } from '../../pddl/model';
import type { ProjectSource } from '../../project/source';
import type { GroundAction, State } from '../../task/task';
import { applied, isApplicable } from '../../task/transition';
import type { GroundLevel } from '../../worlds/planning/ground-level';
import { HISTORY_FORMAT } from '../../worlds/planning/history-file';
import { obstaclesTo } from '../../worlds/planning/refinement/obstacles';
import type { Refiner } from '../../worlds/planning/refinement/refiner';
import { synchronise } from '../../worlds/planning/synchronise';
import { generalAdvice, mendOf } from './mend';
import type { Gap } from './pair-check';
import { alibiOf, questionOf } from './question';
import type { Counterexample } from './verdict';

const SHORTENING_EFFORT = 0.01;
const MAX_SHORTENING_SEARCHES = 150;

export function counterexampleOf(refiner: Refiner, source: ProjectSource, gap: Gap): Counterexample {
  const { coarse, fine } = refiner.link;
  const { action } = gap;
  const path = unlessStopped(() => shortened(refiner, gap), gap.path);
  const state = fine.after(fine.task.initial, path);
  const { claim, scope } = questionOf(refiner, state, action);
  const finer = synchronise(fine, path);
  const declaration = coarse.declarationOf(action);
  const timeOf = (turn: number): number => turn * fine.level.turnSeconds;
  return {
    format: HISTORY_FORMAT,
    turns: [
      ...finer.map((actions, turn) => ({ level: fine.number, time: timeOf(turn), actions: actions.map(callText) })),
      { level: coarse.number, time: timeOf(finer.length), actions: [callText(action)] },
    ],
    level: coarse.number,
    action: callText(action),
    place: (declaration && refiner.project.locate(declaration)) ?? startOfFile(coarse.level.domainFile),
    obstacles: unlessStopped(() => obstaclesTo(refiner, state, claim, scope), []),
    mend: unlessStopped(() => mendOf(refiner, source, state, action), generalAdvice(refiner.link, action)),
  };
}

/** A refutation stands even where there is no time left to polish it. */
function unlessStopped<T>(work: () => T, fallback: T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof LimitError) return fallback;
    throw error;
  }
}

/** Leaves out stretches of the path, long ones first, for as long as the action is still without an alibi. */
function shortened(refiner: Refiner, { path: given, action }: Gap): GroundAction[] {
  const { coarse, fine, projector } = refiner.link;
  let path = given;
  let searches = 0;
  for (let size = path.length; size > 0; size = size > 8 ? size >> 1 : size - 1) {
    for (let from = 0; from < path.length && searches < MAX_SHORTENING_SEARCHES; ) {
      const { steps, end } = runnable(fine, path.toSpliced(from, size));
      const applies = isApplicable(coarse.task, projector.project(end), action);
      if (applies) searches++;
      if (applies && alibiOf(refiner, end, action, SHORTENING_EFFORT) === 'impossible') path = steps;
      else from += size > 8 ? size : 1;
    }
  }
  return path;
}

/** Skips the steps that no longer apply, and cuts out the stretches that end where they began. */
function runnable({ task }: GroundLevel, path: readonly GroundAction[]): { steps: GroundAction[]; end: State } {
  const steps: GroundAction[] = [];
  const states = [task.initial];
  for (const step of path) {
    if (!isApplicable(task, states[steps.length], step)) continue;
    const next = applied(task, states[steps.length], step);
    const earlier = states.findIndex((state) => state.every((bits, word) => bits === next[word]));
    if (earlier < 0) {
      steps.push(step);
      states.push(next);
    } else {
      steps.length = earlier;
      states.length = earlier + 1;
    }
  }
  return { steps, end: states[steps.length] };
}
