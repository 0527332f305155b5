/** A site has a proposal only while a game has edited its turn under way. Otherwise that turn is chosen when it ends. */
import type { Call } from '../engine/pddl/model';
import { forceActions, turnOf } from '../engine/worlds/planning/directing';
import { interfere } from '../engine/worlds/planning/footprint';
import type { Turn } from '../engine/worlds/planning/history';
import type { PlanningWorld } from '../engine/worlds/planning/planning-world';
import { Refusal } from '../engine/worlds/refusal';

/** Looks at or edits the turn under way. Unless it ends up edited, the world is left exactly as it was. */
export function withTurnUnderWay(world: PlanningWorld, edit?: (turn: Turn) => Turn): Turn {
  const { proposal, intent } = world;
  const { plans } = intent;
  let edited: Turn | undefined;
  try {
    const proposed = world.propose();
    edited = edit?.(proposed);
    return edited ?? proposed;
  } finally {
    if (!edited) {
      world.proposal = proposal;
      intent.plans = plans;
    }
  }
}

/** Nobody chooses again, since the game may have shown or denied their actions. Those that are in the way idle. */
export function addToTurn(world: PlanningWorld, { actions }: Turn, calls: readonly Call[]): Turn {
  const { told = [] } = forceActions(world, calls);
  const { running } = world;
  const { footprints } = running;
  const kept = actions.filter((action) =>
    told.every(
      (each) =>
        running.agentOf(each) !== running.agentOf(action) && !interfere(footprints.of(each), footprints.of(action)),
    ),
  );
  return world.propose(running.inAgentOrder([...told, ...kept]), told);
}

/** Puts back as much of an edited turn as can still run. Gives the told actions that cannot. */
export function proposeAgain(world: PlanningWorld, { actions, told = [] }: Turn): Call[] {
  const canRun = (call: Call): boolean => {
    try {
      return turnOf(world, [call]).length > 0;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };
  const kept = turnOf(world, told.filter(canRun));
  world.propose(turnOf(world, actions.filter(canRun)), kept.length > 0 ? kept : undefined);
  return told.filter((call) => !canRun(call));
}
