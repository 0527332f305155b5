/** The level of each agent, where a focus can give the agents of one site different levels. */
import type { WorldState } from './store';

/** Gives an agent's level in the turn on show. It is absent where the project has no errand level. */
export function shownLevels({ world, pose, status }: WorldState): ((agent: string) => number) | undefined {
  if (!world?.levels[0].isErrandLevel || !pose) return undefined;
  const inFocus = pose.isPast ? pose.inFocus : status?.inFocus;
  if (!inFocus) return () => (pose.isPast ? pose.level : (status?.level ?? 1));
  const names = new Set(inFocus);
  return (agent) => (names.has(agent) ? world.levels.length : 1);
}
