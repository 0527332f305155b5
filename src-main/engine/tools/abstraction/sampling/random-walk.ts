import type { Random } from '../../../base/random';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { GroundAction, State } from '../../../task/task';
import { applied } from '../../../task/transition';

/** Random actions from the start, each with the state after it, up to a length or a dead end. */
export function* randomWalk(
  level: GroundLevel,
  random: Random,
  length: number,
): Generator<{ action: GroundAction; state: State }> {
  let state = level.task.initial;
  for (let step = 0; step < length; step++) {
    const options = level.applicable(state);
    if (options.length === 0) return;
    const action = options[random.below(options.length)];
    state = applied(level.task, state, action);
    yield { action, state };
  }
}
