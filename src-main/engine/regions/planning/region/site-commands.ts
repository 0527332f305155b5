import { Refusal } from '../../../base/refusal';
import type { Call } from '../../../pddl/model';
import type { Snapshot } from '../../../project/snapshot';
import { retireAgent, setFacts, spawnAgent } from '../directing/directing';
import { reveal } from '../directing/revealing';
import { addToTurn, denyAction } from '../directing/turn-edits';
import { askThePast } from '../inspection/query';
import { agentOfCall } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import { catchUp, revealAhead } from './catching-up';
import { type Creation, createObject, type Reservation } from './creating';
import type { SiteEvents } from './site-events';
import type { TurnUnderWay } from './turn-under-way';

/** A call that cannot be part of a dictated turn. */
export class CallRefusal extends Refusal {
  constructor(
    message: string,
    readonly call: Call,
  ) {
    super(message);
  }
}

/** All that can be done to a site from outside. Give these to `World.command`, which logs them. */
export function siteCommands(simulation: SiteSimulation, turn: TurnUnderWay, events: SiteEvents) {
  return {
    /** Puts actions into the turn under way. Whoever was about to do something that interferes idles instead. */
    act: ({ calls }: { calls: Call[] }) => turn.change(() => addToTurn(simulation, calls)),
    /** Takes an action out of the turn under way, so that its agent idles. */
    deny: ({ call }: { call: Call }) => turn.change(() => denyAction(simulation, call)),
    /** Throws the turn under way away, so that all agents choose again with other luck. */
    redraw(_: Record<string, never>): void {
      turn.look();
      turn.commit();
      simulation.deny();
    },
    /** Makes the turn under way hold exactly these actions. */
    dictate: ({ calls }: { calls: Call[] }) =>
      turn.instead(() => {
        const found = simulation.faultOf(calls);
        if (found) throw new CallRefusal(found.fault, found.call);
        // A dictated turn need have no alibi, but nothing could ever make up for a player's action that has none.
        const { project, level } = simulation;
        const isPlayers = (call: Call): boolean =>
          project.settings.controlled.includes(agentOfCall(project, level, call));
        simulation.requireExplainable(calls.filter(isPlayers));
        return simulation.proposeEdited({ actions: calls, told: [], resting: [] });
      }),

    set: ({ effect }: { effect: string }) => turn.before(() => setFacts(simulation, effect)),
    reveal: ({ condition, time }: { condition: string; time: number }) =>
      turn.before(() => reveal(simulation, condition, time)),
    /** Like `reveal`, for a time that the site lags behind. */
    revealAhead: ({ condition, time }: { condition: string; time: number }) =>
      turn.before(() => revealAhead(simulation, condition, time, (ran) => events.turn(ran))),
    spawn: ({ type, effect, first }: { type: string; effect?: string; first?: number }) =>
      turn.before(() => spawnAgent(simulation, type, effect, first)),
    create: (creation: Creation) => turn.before(() => createObject(simulation, creation)),
    /** The world has made the room before it gives this command, so nothing is left to do. */
    reserve(_: Reservation): void {},
    retire: ({ agent }: { agent: string }) => turn.before(() => retireAgent(simulation, agent)),
    /** Puts the site into a state, with no story of how. */
    jump({ snapshot }: { snapshot: Snapshot }) {
      turn.withdraw();
      return simulation.jumpTo(snapshot);
    },

    // Questions about the past are commands too, since the alibis that they find bind the rest of the run.

    /** Finds the alibis down to the finest level, up to a time. Gives the failure, if there is one. */
    explain: ({ until }: { until: number }) =>
      turn.before(() => simulation.lookBack(simulation.project.levels.length, until)),
    /** Like `explain`, but the alibis are only owed, and the past is kept for reading as it stands. */
    keepPast: ({ until }: { until: number }) => turn.before(() => simulation.keepPast(until)),
    /** Runs the time that the site lags behind at the finest level, so that it can be asked about. */
    tellUntil: ({ until }: { until: number }) =>
      turn.before(() => catchUp(simulation, until, (ran) => events.turn(ran))),
    ask: ({ condition, from, to }: { condition: string; from: number; to: number }) =>
      turn.before(() => askThePast(simulation, condition, from, to)),
  };
}
