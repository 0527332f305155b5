import { Refusal } from '../../../base/refusal';
import { callFromText } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { SiteSimulation } from '../site/site-simulation';
import { RETRY_TURNS } from './control-commands';
import type { SiteEvents } from './site-events';
import type { TurnUnderWay } from './turn-under-way';

/**
 * - `arrived`: the body is there, so the walk's action happens if it still can.
 * - `blocked`: the map has no way there, and the agent avoids the call for a while.
 * - `dropped`: the agent decides again.
 */
export type WalkEnd = 'arrived' | 'blocked' | 'dropped';

/** The commands by which a crowd map tells its site how the agents' walks go. */
export function walkCommands(simulation: SiteSimulation, turn: TurnUnderWay, events: SiteEvents) {
  const perform = (action: string, since?: number): boolean => {
    try {
      events.atOnce(simulation.perform(callFromText(action), since));
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };

  return {
    /** Tells whether the walk's action has happened. */
    endWalk: ({ agent, end }: { agent: string; end: WalkEnd }): boolean =>
      turn.before(() => {
        simulation.beforeSteering();
        const { control, history, turnSeconds } = simulation;
        const { action, since } = control.walks.of(agent) ?? {};
        const isDone = action !== undefined && end === 'arrived' && perform(action, since);
        if (action !== undefined && end === 'blocked')
          control.handover.avoid(agent, action, roundedTime(history.time + RETRY_TURNS * turnSeconds));
        control.walks.end(agent, !isDone);
        // A task may still be reading what the history has lately forgotten.
        control.walks.past.forget(agent, 2 * history.past.until - history.time);
        return isDone;
      }),
    /** Keeps an agent from acting until `endWalk`, since its body is not yet where the facts put it. */
    awaitBody: ({ agent }: { agent: string }): void =>
      turn.before(() => {
        simulation.beforeSteering();
        const busyUntil = simulation.isBusy(agent) ? simulation.busyUntil(agent) : undefined;
        simulation.control.walks.begin(agent, undefined, simulation.history.time, busyUntil);
      }),
  };
}
