import { nearestName } from '../../../base/nearest-name';
import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { CarriedOut } from '../control/handover';
import { type ReadCondition, readGameCondition } from '../control/read-condition';
import { valueOrThrow } from '../directing/directing';
import { requireAgent } from '../inspection/query';
import { agentOfCall } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteEvents } from './site-events';
import type { TurnUnderWay } from './turn-under-way';

/** After a call has failed, its agent avoids it for so many finest turns, unless the game gives a time. */
export const RETRY_TURNS = 10;

/** How an action that the game carried out has ended. */
export type ReportedOutcome = 'done' | 'failed' | 'interrupted';

/** The outcome that counts, with the reason where it is not the one that was reported. */
export interface Verdict {
  outcome: ReportedOutcome | 'cancelled';
  reason?: string;
}

/** The commands by which a game takes part in a site from frame to frame. */
export function controlCommands(simulation: SiteSimulation, turn: TurnUnderWay, events: SiteEvents) {
  const finest = () => simulation.project.levels[simulation.project.levels.length - 1];
  const steer = (work: () => void): void =>
    turn.before(() => {
      simulation.beforeSteering();
      work();
    });
  const read = (text: string, agent?: string): ReadCondition => {
    const condition = readGameCondition(simulation.project, text, agent);
    valueOrThrow(condition);
    return condition;
  };
  const requirePresent = (agent: string): void => {
    requireAgent(simulation, agent);
    if (simulation.absent.has(agent)) throw new Refusal(`${agent} is not in the world`);
  };

  return {
    perform: ({ call }: { call: Call }): void => turn.before(() => events.atOnce(simulation.perform(call))),
    /** `effect` is what `supplyEffect` has worked out. */
    supply: ({ name, effect }: { name: string; effect: string }): void =>
      turn.before(() => simulation.supply({ kind: 'supply', name, effect })),

    carryOut({ actions }: { actions: CarriedOut[] }): void {
      const known = finest().domain.actions.map(({ name }) => name);
      for (const { action, agents = [] } of actions) {
        const nearest = nearestName(action, known);
        if (!known.includes(action))
          throw new Refusal(
            `the finest level has no action "${action}"${nearest ? `; did you mean "${nearest}"?` : ''}`,
          );
        for (const agent of agents) requireAgent(simulation, agent);
      }
      steer(() => simulation.control.handover.setActions(actions));
    },
    report(given: { call: Call; outcome: ReportedOutcome; retryAfter?: number }): Verdict {
      const { call, retryAfter = RETRY_TURNS * finest().turnSeconds } = given;
      const { handover } = simulation.control;
      const agent = agentOfCall(simulation.project, finest().number, call);
      const reason = handover.whyCancelled(agent, call);
      if (reason) return { outcome: 'cancelled', reason };
      if (handover.pendingOf(agent)?.action !== callText(call)) throw new Refusal(`${callText(call)} is not pending`);
      const result: Verdict = { outcome: given.outcome };
      steer(() => {
        try {
          if (result.outcome === 'done') events.atOnce(simulation.perform(call));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          Object.assign(result, { outcome: 'failed', reason: error.message });
        }
        // What the engine itself finds impossible needs no bar, as the agent sees the obstacle too.
        const barredUntil = given.outcome === 'failed' ? roundedTime(simulation.history.time + retryAfter) : 0;
        handover.release(agent, result.outcome !== 'done', barredUntil);
      });
      return result;
    },

    giveGoal({ agent, goal, keep }: { agent: string; goal: string; keep: boolean }): void {
      requirePresent(agent);
      const condition = read(goal, agent);
      steer(() => simulation.control.goals.give(agent, condition, keep));
    },
    withdrawGoal({ agent, goal }: { agent: string; goal?: string }): void {
      requireAgent(simulation, agent);
      const condition = goal === undefined ? undefined : read(goal, agent);
      if (condition && !simulation.control.goals.has(agent, condition))
        throw new Refusal(`${agent} has no given goal ${condition.value.text}`);
      steer(() => simulation.control.goals.withdraw(agent, condition));
    },

    watch: ({ condition }: { condition: string }) => simulation.control.watches.add(read(condition)),
    unwatch({ condition }: { condition: string }): void {
      if (!simulation.control.watches.remove(read(condition))) throw new Refusal(`${condition.trim()} is not watched`);
    },
  };
}
