import { Refusal } from '../../../base/refusal';
import type { GroundAction } from '../../../task/task';
import { failureView } from '../inspection/turn-views';
import type { GroundedSimulation } from './grounded-simulation';
import { forkRun } from './restore';

/**
 * Refuses the actions of controlled agents that a finer level could explain only by moving them. Since no alibi may
 * do that, one such action would keep the world coarse for good.
 */
export function requireAlibiForPlayer(world: GroundedSimulation, actions: readonly GroundAction[]): void {
  const { running, ground, project, history } = world;
  const players = actions.filter((action) => project.settings.controlled.includes(running.agentOf(action)));
  if (players.length === 0 || world.level === ground.levels.length) return;
  const trial = forkRun(world, history.roots.at(-1));
  const turn = trial.step(players);
  const failure = trial.explain({ level: ground.levels.length });
  if (failure?.proved && failure.turn.start >= turn.start) throw new Refusal(failureView(ground, failure).message);
}
