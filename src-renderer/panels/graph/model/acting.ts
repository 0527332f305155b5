/** Decides whose actions a graph has. */

import type { LevelView } from '../../../../src-main/engine/regions/planning/site/views';
import { useWorld, type WorldState } from '../../../run/store';
import { type GraphSettings, useGraph } from './store';

/** With more agents than this, a graph of everybody is a fan that nobody can read. */
const MOST_ACTING_TOGETHER = 12;

export const EVERYBODY = '';
/** No agent has this name, so the worker chooses one. */
export const SOMEBODY = '?';

export function agentsAt({ world }: Pick<WorldState, 'world'>, level: number): LevelView['agents'] {
  return world?.levels.at(level - 1)?.agents ?? [];
}

/**
 * Returns the one agent that acts, or `undefined` if all do. Until the designer chooses, a town shows the selected
 * agent, or else stays with the one on show.
 */
export function actingAgent(choice: GraphSettings['agent'], level: number): string | undefined {
  if (choice === EVERYBODY) return undefined;
  const { world, selectedObject } = useWorld.getState();
  const agents = agentsAt({ world }, level);
  if (choice !== undefined && agents.includes(choice)) return choice;
  if (agents.length === 0) return undefined;
  const isTown = agents.length > MOST_ACTING_TOGETHER;
  if (choice === undefined && !isTown) return undefined;
  return agents.find((agent) => agent === selectedObject) ?? useGraph.getState().view?.agent ?? SOMEBODY;
}
