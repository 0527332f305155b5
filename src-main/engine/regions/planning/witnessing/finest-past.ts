/** Reads the finest story of either kind of site, turn by turn. A grounded site must have its alibis already. */

import type { Call } from '../../../pddl/model';
import { roundedTime } from '../../../project/clock';
import type { Project } from '../../../project/project';
import { requireRemembered } from '../directing/revealing';
import { LiftedSimulation } from '../lifted/lifted-simulation';
import { changeId, turnId } from '../lifted/lifted-turn';
import type { HistoryEntry } from '../lifted/model/entries';
import { agentOfCall } from '../site/action-views';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { type SiteTurn, turnsAt, turnsOfStretch } from '../site/site-turn';
import { WORLD_AGENT } from '../site/views';
import type { SeenState } from './sight';

/** The actions of a lifted site are read from its log for this many turns at a time. */
const TURNS_PER_READ = 128;

/** An action of the finest level that has happened. */
export interface FinestAction {
  agent: string;
  call: Call;
  /** When it began, and the turn in which it did. */
  time: number;
  turnId: number;
  /** The time up to which it keeps its agent busy, unless that does something else before. */
  lastsUntil: number;
}

/**
 * One turn of the finest level, or one action that was done at once and so took no time. A state is valid only until
 * the next is asked for.
 */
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
  /**
   * Lists in order the turn that holds `from`, the later ones that begin before `to`, and the actions that were done at
   * once from `from` to `to`, both included.
   */
  turns(from: number, to: number): Iterable<FinestTurn>;
  /** Tells whether an agent may have been at the site in a span. It needs no alibi. */
  mayHaveHosted(agent: string, from: number, to: number): boolean;
}

export function finestPastOf(simulation: SiteSimulation): FinestPast {
  return simulation instanceof LiftedSimulation ? new LoggedTurns(simulation) : new ExplainedTurns(simulation);
}

/** Returns the next time that the clock tells apart. */
export function justAfter(time: number): number {
  return roundedTime(time + 1e-6);
}

/** Lists the actions that an agent, or `WORLD_AGENT`, began in a turn. */
export function begunIn({ life, levels }: Project, turn: FinestTurn, agent: string): FinestAction[] {
  const { id: turnId = -1, start: time, end } = turn;
  const { durations } = life.habits[levels.length - 1];
  return turn.actionsOf(agent).map((call) => {
    const seconds = end > time && agent !== WORLD_AGENT ? (durations.get(call.name) ?? 0) : 0;
    return { agent, call, time, turnId, lastsUntil: Math.max(end, roundedTime(time + seconds)) };
  });
}

class LoggedTurns implements FinestPast {
  constructor(private readonly simulation: LiftedSimulation) {}

  *turns(from: number, to: number): Generator<FinestTurn> {
    const { simulation } = this;
    const { history, simulator } = simulation;
    const opening = history.turnsBy(from);
    const end = Math.min(Math.max(history.turnsBefore(to), opening + 1), simulator.turn);
    const start = Math.max(opening, simulator.firstTurn);
    const isWithin = (entry: HistoryEntry): boolean => entry.start >= from && entry.start <= to;
    for (const entry of this.doneAtOnce(start - 1, start)) if (isWithin(entry)) yield this.instantOf(entry);
    for (let first = start; first < end; first += TURNS_PER_READ) {
      const last = Math.min(first + TURNS_PER_READ, end);
      const callsOf = this.reader(first, last);
      const instants = this.doneAtOnce(first, last).filter(isWithin);
      for (let turn = first, next = 0; turn < last; turn++) {
        // The run may have gone on, and forgotten this turn, while the work was paused.
        requireRemembered(simulation, history.timeOf(turn));
        yield {
          id: turnId(turn, 'finest'),
          start: history.timeOf(turn),
          end: history.timeOf(turn + 1),
          before: () => simulation.simulator.stateAt({ turn }),
          after: () => simulation.simulator.stateAt({ turn: turn + 1, changes: 0 }),
          actionsOf: (agent) => callsOf(agent).get(turn) ?? [],
        };
        while (instants[next]?.after.turn === turn + 1) yield this.instantOf(instants[next++]);
      }
    }
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulator, history, absent } = this.simulation;
    const passages = simulator
      .outsideChanges(history.turnsBefore(from) - 1, simulator.turn)
      .filter(({ change }) => change?.name === agent && (change.kind === 'spawn' || change.kind === 'retire'));
    const [next] = passages;
    return next ? next.change?.kind === 'retire' || next.start <= to : !absent.has(agent);
  }

  /** Lists the actions that were done at once after each of the turns from `first` up to `last`. */
  private doneAtOnce(first: number, last: number): HistoryEntry[] {
    return this.simulation.simulator
      .outsideChanges(first, last)
      .filter(({ acts, after }) => acts.length > 0 && after.turn > first);
  }

  private instantOf({ start, end, acts, before, after }: HistoryEntry): FinestTurn {
    const { simulation } = this;
    return {
      id: changeId(after),
      start,
      end,
      before: () => simulation.simulator.stateAt(before),
      after: () => simulation.simulator.stateAt(after),
      actionsOf: (agent) => acts.flatMap((act) => (act.agent === agent ? act.call : [])),
    };
  }

  /** Returns a function that gives an agent's own calls in some turns, keyed by the turn. */
  private reader(first: number, last: number): (agent: string) => Map<number, Call[]> {
    const known = new Map<string, Map<number, Call[]>>();
    const read = (agent: string): Map<number, Call[]> => {
      const { simulator, history } = this.simulation;
      const acts = simulator.acts(first, last, agent === WORLD_AGENT ? undefined : agent);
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
    const holders = new Set(Array.from(history.between(from, to), (root) => root.coveredBy ?? root));
    const entries = [...holders].flatMap((root) => turnsAt(root, level));
    const start = Math.max(from, history.past.until);
    const end = Math.min(to > from ? to : justAfter(from), history.time);
    let { latest } = turnsOfStretch(history, level, start, start);
    let time = start;
    for (const entry of entries) {
      const isInstant = entry.start === entry.end;
      if (isInstant ? entry.start < start || entry.start > to : entry.end <= start || entry.start >= end) continue;
      yield* this.idleTurns(time, entry.start, latest);
      if (!isInstant || entry.actions.length > 0) yield this.turnOf(entry);
      [time, latest] = [entry.end, entry];
    }
    yield* this.idleTurns(time, end, latest);
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulation } = this;
    return [...simulation.history.between(from, to)].some(
      (turn) => turn.start <= to && turn.end >= from && !simulation.stateBeside(turn, 'after').absent.has(agent),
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
