import type { TurnAction } from '../site/site-turn';

/**
 * Lists the agents of some actions, the most notable first: `favourite`, then those who were told what to do, and then
 * those whose deeds are rarest. An agent who only made trips comes last. Ties keep the order of the actions.
 */
export function notableAgents(
  acts: readonly { agent: string; action: TurnAction; isTold: boolean }[],
  favourite?: string,
): string[] {
  const counts = new Map<string, number>();
  for (const { action } of acts) counts.set(action.name, (counts.get(action.name) ?? 0) + 1);
  const ranks = new Map<string, number>();
  for (const { agent, action, isTold } of acts) {
    const rarity = action.end === undefined ? (counts.get(action.name) ?? 0) : acts.length + 1;
    const rank = agent === favourite ? -1 : isTold ? 0 : rarity;
    ranks.set(agent, Math.min(rank, ranks.get(agent) ?? rank));
  }
  return [...ranks].sort(([, one], [, other]) => one - other).map(([agent]) => agent);
}
