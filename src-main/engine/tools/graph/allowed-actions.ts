import type { GroundLevel } from '../../regions/planning/grounded/level/ground-level';
import { oneAgentActions } from './one-agent';

export interface ActionChoice {
  /** Only one agent of each type acts. */
  oneAgent?: boolean;
  /** The names of actions to leave out. */
  ignore?: readonly string[];
}

/** By action: 1 where a graph may take it. `agentKinds` is the project's `agents`. */
export function allowedActions(level: GroundLevel, agentKinds: readonly string[], choice: ActionChoice): Uint8Array {
  const acting = choice.oneAgent ? oneAgentActions(level, agentKinds) : undefined;
  const ignored = new Set(choice.ignore);
  return Uint8Array.from(level.task.actions, ({ name }, action) => (ignored.has(name) ? 0 : (acting?.[action] ?? 1)));
}
