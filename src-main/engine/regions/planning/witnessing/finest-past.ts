/** Reads the finest story of either kind of site, turn by turn. A grounded site must have its alibis already. */

import type { Call } from '../../../pddl/model';
import { requireRemembered } from '../directing/revealing';
import { LiftedSimulation } from '../lifted/lifted-simulation';
import { turnId } from '../lifted/lifted-turn';
import type { TimedAct } from '../lifted/model/entries';
import { agentOfCall } from '../site/action-views';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { type SiteTurn, turnsAt, turnsOfStretch } from '../site/site-turn';
import { WORLD_AGENT } from '../site/views';
import type { SeenState } from './sight';

/** The shortest time that the clock tells apart, in world seconds. A span of this length holds just one moment. */
export const MOMENT = 1e-6;
/** The actions of a lifted site are read from its log for this many turns at a time. */
const TURNS_PER_READ = 128;

/** An action of the finest level that has happened. */
export interface FinestAction {
  agent: string;
  call: Call;
  /** When it began, and the turn in which it did. */
  time: number;
  turnId: number;
}

/** One turn of the finest level. A state is valid only until the next is asked for. */
export interface FinestTurn {
  /** It is absent for a turn in which nobody acted and which the history leaves out. */
  id?: number;
  start: number;
  end: number;
  /** True if an anchor stands in for what happened in this time. */
  isUntold?: boolean;
  before(): SeenState;
  after(): SeenState;
  /** Lists the actions that an agent, or `WORLD_AGENT`, began in this turn. */
  actionsOf(agent: string): readonly Call[];
}

export interface FinestPast {
  /** Lists, in order, the turns that ran and that hold a moment from `from` up to but not including `to`. */
  turns(from: number, to: number): Iterable<FinestTurn>;
  /** Returns the last action that an agent began from `from` up to but not including `to`. */
  lastActionOf(agent: string, from: number, to: number): FinestAction | undefined;
  /** Tells whether an agent may have been at the site in a span. It needs no alibi. */
  mayHaveHosted(agent: string, from: number, to: number): boolean;
}

export function finestPastOf(simulation: SiteSimulation): FinestPast {
  return simulation instanceof LiftedSimulation ? new LoggedTurns(simulation) : new ExplainedTurns(simulation);
}

class LoggedTurns implements FinestPast {
  constructor(private readonly simulation: LiftedSimulation) {}

  *turns(from: number, to: number): Generator<FinestTurn> {
    const { simulation } = this;
    const end = Math.min(simulation.history.turnsBefore(to), simulation.simulator.turn);
    const start = Math.max(simulation.history.turnsBy(from), simulation.simulator.firstTurn);
    for (let first = start; first < end; first += TURNS_PER_READ) {
      const last = Math.min(first + TURNS_PER_READ, end);
      const callsOf = this.reader(first, last);
      for (let turn = first; turn < last; turn++) {
        const { history, simulator } = simulation;
        // The run may have gone on, and forgotten this turn, while the work was paused.
        requireRemembered(simulation, history.timeOf(turn));
        yield {
          id: turnId(turn, 'finest'),
          start: history.timeOf(turn),
          end: history.timeOf(turn + 1),
          before: () => simulator.stateAt({ turn }),
          after: () => simulator.stateAt({ turn: turn + 1, changes: 0 }),
          actionsOf: (agent) => callsOf(agent).get(turn) ?? [],
        };
      }
    }
  }

  lastActionOf(agent: string, from: number, to: number): FinestAction | undefined {
    const { project } = this.simulation;
    const last = this.simulation
      .actionsWith(agent, from, to)
      .findLast(({ call, level }) => agentOfCall(project, level, call) === agent);
    return last && { agent, call: last.call, time: last.time, turnId: last.turnId };
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulator, history, absent } = this.simulation;
    const passages = simulator
      .outsideChanges(history.turnsBy(from), simulator.turn)
      .filter(({ change }) => change?.name === agent && (change.kind === 'spawn' || change.kind === 'retire'));
    const [next] = passages;
    return next ? next.change?.kind === 'retire' || next.start <= to : !absent.has(agent);
  }

  /** Returns a function that gives an agent's own calls in some turns, keyed by the turn. */
  private reader(first: number, last: number): (agent: string) => Map<number, Call[]> {
    const known = new Map<string, Map<number, Call[]>>();
    const read = (agent: string): Map<number, Call[]> => {
      const { simulator, history } = this.simulation;
      const acts: TimedAct[] = simulator.acts(first, last, agent === WORLD_AGENT ? undefined : agent);
      const byTurn = new Map<number, Call[]>();
      for (const act of acts) {
        const turn = history.turnsBy(act.start);
        if (act.agent === agent) byTurn.set(turn, [...(byTurn.get(turn) ?? []), act.call]);
      }
      known.set(agent, byTurn);
      return byTurn;
    };
    return (agent) => known.get(agent) ?? read(agent);
  }
}

class ExplainedTurns implements FinestPast {
  constructor(private readonly simulation: SiteSimulation) {}

  *turns(from: number, to: number): Generator<FinestTurn> {
    const { simulation } = this;
    const { history, project } = simulation;
    const level = project.levels.length;
    const end = Math.min(to, history.time);
    const holders = new Set(Array.from(history.between(from, end), (root) => root.coveredBy ?? root));
    const entries = [...holders].flatMap((root) => turnsAt(root, level));
    let time = Math.max(from, history.past.until);
    let { latest } = turnsOfStretch(history, level, time, time);
    for (const entry of entries) {
      if (entry.end <= time && (entry.start < entry.end || entry.end < time || time === from)) continue;
      if (entry.start >= end) break;
      yield* this.idleTurns(time, entry.start, latest);
      if (entry.start < entry.end || entry.actions.length > 0) yield this.turnOf(entry);
      [time, latest] = [entry.end, entry];
    }
    yield* this.idleTurns(time, end, latest);
  }

  lastActionOf(agent: string, from: number, to: number): FinestAction | undefined {
    let last: FinestAction | undefined;
    for (const { id: turnId, start: time, actionsOf } of this.turns(from, to))
      for (const call of actionsOf(agent)) if (turnId !== undefined) last = { agent, call, time, turnId };
    return last;
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulation } = this;
    return [...simulation.history.between(from, to)].some(
      (turn) => turn.start <= to && turn.end > from && !simulation.stateBeside(turn, 'after').absent.has(agent),
    );
  }

  private turnOf(entry: SiteTurn): FinestTurn {
    const { simulation } = this;
    const { id, level, start, end, actions } = entry;
    let isUntold = false;
    for (let each: SiteTurn | undefined = entry; each; each = each.parent) isUntold ||= each.isAnchor === true;
    return {
      id,
      start,
      end,
      isUntold,
      before: () => simulation.stateBeside(entry, 'before'),
      after: () => simulation.stateBeside(entry, 'after'),
      actionsOf: (agent) => actions.filter((action) => agentOfCall(simulation.project, level, action) === agent),
    };
  }

  /** An alibi leaves out the turns in which nobody acts, but agents still see each other in them. */
  private *idleTurns(from: number, to: number, latest: SiteTurn | undefined): Generator<FinestTurn> {
    const { simulation } = this;
    const { number, turnSeconds } = simulation.project.levels[simulation.project.levels.length - 1];
    for (let next = from; next < to; ) {
      const start = next;
      const state = (): SeenState => simulation.stateAtTime(start, number, latest);
      next = Math.min(endOfTurn(start, turnSeconds), to);
      yield { start, end: next, before: state, after: state, actionsOf: () => [] };
    }
  }
}
