import { type Call, callFromText } from '../../../pddl/model';
import { requireRemembered } from '../directing/revealing';
import { agentOfCall } from '../site/action-views';
import type { FinestPast, FinestTurn, SeenState } from '../site/finest-past';
import { WORLD_AGENT } from '../site/views';
import type { Log } from './history/log';
import { Replay } from './history/replay';
import type { LiftedSimulation } from './lifted-simulation';
import { LiftedState } from './lifted-state';
import { changeId, turnId } from './lifted-turn';
import { Machine } from './machine/machine';
import { numberedCall } from './machine/naming';

/** An agent's actions are read from the log for this many turns at a time. */
const TURNS_PER_READ = 128;

/** Each log gets a replay for this alone, so that other readers do not move it while a question is paused. */
const readers = new WeakMap<Log, { replay: Replay; state: LiftedState }>();

/** The finest story of a lifted site, read from its log. */
export class LoggedTurns implements FinestPast {
  constructor(private readonly simulation: LiftedSimulation) {}

  *turns(from: number, to: number, around?: string): Generator<FinestTurn> {
    const { simulation } = this;
    const { history, simulator } = simulation;
    const opening = history.turnsBy(from);
    const end = Math.min(Math.max(history.turnsBefore(to), opening + 1), simulator.turn);
    const start = Math.max(opening, simulator.firstTurn);
    const centre = around === undefined ? undefined : simulator.parts.model.universe.numberOf(around);
    const isWithin = ({ start }: FinestTurn): boolean => start >= from && start <= to;
    // What was done at the very edge of the memory belongs to the forgotten time.
    if (start === 0 || start > simulator.firstTurn) yield* this.doneAtOnce(start).filter(isWithin);
    for (let first = start; first < end; first += TURNS_PER_READ) {
      const last = Math.min(first + TURNS_PER_READ, end);
      const callsOf = this.callReader(first, last);
      for (let turn = first; turn < last; turn++) {
        yield {
          id: turnId(turn, 'finest'),
          start: history.timeOf(turn),
          end: history.timeOf(turn + 1),
          before: () => this.stateIn(turn, (replay) => replay.goTo({ turn }, centre)),
          after: () => this.stateIn(turn, (replay) => replay.goTo({ turn: turn + 1, changes: 0 }, centre)),
          actionsOf: (agent) => callsOf(agent).get(turn) ?? [],
        };
        yield* this.doneAtOnce(turn + 1).filter(isWithin);
      }
    }
  }

  mayHaveHosted(agent: string, from: number, to: number): boolean {
    const { simulator, history, absent } = this.simulation;
    const next = simulator.parts.log
      .changes(history.turnsBefore(from), simulator.turn)
      .find(({ change }) => change.name === agent && (change.kind === 'spawn' || change.kind === 'retire'));
    return next ? next.change.kind === 'retire' || history.timeOf(next.turn) <= to : !absent.has(agent);
  }

  /** Lists the actions that were done at once before a turn. One that the project no longer has is left out. */
  private doneAtOnce(turn: number): FinestTurn[] {
    const { simulator, history, project } = this.simulation;
    const { log, model } = simulator.parts;
    return log.changes(turn, turn).flatMap(({ change }, made): FinestTurn | [] => {
      const call = change.action === undefined ? undefined : callFromText(change.action);
      if (!call || !numberedCall(model, call)) return [];
      const actor = agentOfCall(project, project.levels.length, call);
      return {
        id: changeId({ turn, changes: made + 1 }),
        shownId: turnId(Math.max(Math.min(turn, simulator.turn - 1), 0), 'finest'),
        start: history.timeOf(turn),
        end: history.timeOf(turn),
        actor,
        before: () => this.stateIn(turn, (replay) => replay.goToChange(turn, made)),
        after: () => this.stateIn(turn, (replay) => replay.goToChange(turn, made + 1)),
        actionsOf: (agent) => (agent === actor ? [call] : []),
      };
    });
  }

  private stateIn(turn: number, seek: (replay: Replay) => void): SeenState {
    const { simulation } = this;
    // The run may have gone on, and forgotten this turn, while the work was paused.
    requireRemembered(simulation, simulation.history.timeOf(turn));
    const { isCopy, parts } = simulation.simulator;
    const { model, log, past } = parts;
    let reader = readers.get(log);
    if (!reader) {
      const replay = isCopy ? past.replay : new Replay(new Machine(model), log);
      reader = { replay, state: new LiftedState(replay.machine) };
      readers.set(log, reader);
    }
    seek(reader.replay);
    return reader.state;
  }

  /** Returns a function that gives an agent's own calls in some turns, keyed by the turn. */
  private callReader(first: number, last: number): (agent: string) => Map<number, Call[]> {
    const known = new Map<string, Map<number, Call[]>>();
    const read = (agent: string): Map<number, Call[]> => {
      const { simulator, history } = this.simulation;
      const byTurn = new Map<number, Call[]>();
      for (const act of simulator.acts(first, last, agent === WORLD_AGENT ? undefined : agent)) {
        const turn = history.turnsBy(act.start);
        if (act.agent === agent) byTurn.set(turn, [...(byTurn.get(turn) ?? []), act.call]);
      }
      known.set(agent, byTurn);
      return byTurn;
    };
    return (agent) => known.get(agent) ?? read(agent);
  }
}
