import { callText } from '../../pddl/model';
import type { GroundLevel } from '../../regions/planning/grounded/level/ground-level';

/**
 * The first agent of each type that has something to do. `agentKinds` is the project's `agents`, which in an
 * untyped domain tells the types apart.
 */
function oneAgentOfEachType(level: GroundLevel, agentKinds: readonly string[]): string[] {
  const firstOfType = new Map<string, string>();
  for (const { name, types } of level.objects) {
    if (!level.actionsByAgent.has(name)) continue;
    const kinds = agentKinds.filter((kind) =>
      level.factHolds(level.task.initial, callText({ name: kind, terms: [name] })),
    );
    const type = [...types, ...kinds].join(' ');
    if (!firstOfType.has(type)) firstOfType.set(type, name);
  }
  return [...firstOfType.values()];
}

/**
 * Returns 1 for each action of one agent of each type, and for each action without an agent. The other agents stay
 * idle.
 */
export function oneAgentActions(level: GroundLevel, agentKinds: readonly string[]): Uint8Array {
  const acting = new Set(oneAgentOfEachType(level, agentKinds));
  const allowed = new Uint8Array(level.task.actions.length).fill(1);
  for (const agent of level.agents) {
    if (!acting.has(agent)) for (const action of level.actionsByAgent.get(agent) ?? []) allowed[action] = 0;
  }
  return allowed;
}

export interface ActionChoice {
  /** Only one agent of each type acts. */
  oneAgent?: boolean;
  /** The names of actions to leave out. */
  ignore?: readonly string[];
}

/** Returns 1 for each action that a graph may take. `agentKinds` is the project's `agents`. */
export function allowedActions(level: GroundLevel, agentKinds: readonly string[], choice: ActionChoice): Uint8Array {
  const acting = choice.oneAgent ? oneAgentActions(level, agentKinds) : undefined;
  const ignored = new Set(choice.ignore);
  return Uint8Array.from(level.task.actions, ({ name }, action) => (ignored.has(name) ? 0 : (acting?.[action] ?? 1)));
}
