import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { dictationIn } from '../../../regions/planning/grounded/choosing/dictation';
import { GroundedSimulation } from '../../../regions/planning/grounded/grounded-simulation';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { membersOf } from '../../../regions/planning/grounded/level/joint-action';
import type { GroundAction } from '../../../task/task';
import type { PlayedTurn, Refutation } from './check';

/**
 * Plays the turns and then the coarse action in a real run, and rises to the finer level. Returns a refutation only if
 * that run proves that the action has no alibi.
 */
export function refutedInRun(
  ground: GroundedProject,
  { link: { coarse, fine }, job }: Refiner,
  turns: readonly PlayedTurn[],
  action: GroundAction,
): Refutation | undefined {
  const run = new GroundedSimulation(ground, { job });
  const plays = ({ level, actions }: PlayedTurn): boolean => {
    if (run.setLevel(level)) return false;
    const dictation = dictationIn(run, actions);
    if ('actions' in dictation) run.step(dictation.actions);
    return 'actions' in dictation;
  };
  if (!turns.every(plays)) return undefined;
  const state = ground.lives[fine.number - 1].atTime(run.history.stateAt(fine.number), run.history.time);
  const actions = membersOf(action);
  if (!plays({ level: coarse.number, actions })) return undefined;
  const last = run.history.roots.findLast(({ change }) => !change);
  const failure = run.setLevel(fine.number);
  const isRefuted = failure?.proved && failure.turn === last;
  return isRefuted ? { turns: [...turns], state, action, obstacles: failure.obstacles } : undefined;
}
