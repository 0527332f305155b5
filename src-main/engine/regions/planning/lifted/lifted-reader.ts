import type { Paced } from '../../../base/paced';
import type { PastAction, PastMoment, PastReader } from '../site/past-reader';
import type { SiteSimulation } from '../site/site-simulation';
import { turnsOfStretch } from '../site/site-turn';
import { turnAround } from './level-periods';
import type { LiftedHistory } from './lifted-history';
import { changeId, once, turnId } from './lifted-turn';
import type { HistoryPoint } from './model/entries';
import { SimulatorState } from './simulator-state';

/** Between two chances to pause, so many turns of all agents together are replayed, or looked through for one agent. */
const AGENT_TURNS = { replayed: 2000, searched: 50_000 };

/** Reads a simulator's log by replaying it one finest turn at a time. */
export class LiftedReader implements PastReader {
  constructor(private readonly simulation: SiteSimulation & { history: LiftedHistory }) {}

  /** The run's own replay may stand near already, and is never paused. */
  *seeking(time: number): Paced<void> {
    const { history } = this.simulation;
    const { simulator } = history;
    if (!simulator.isCopy) return;
    const { log, past } = simulator.parts;
    const last = Math.max(Math.min(history.turnsBy(time), simulator.turn), simulator.firstTurn);
    const stride = this.turnsFor(AGENT_TURNS.replayed);
    for (let turn = log.segments[log.segmentAt(last)].from; turn < last; turn += stride) {
      past.replay.goTo({ turn });
      yield;
    }
  }

  *moments(level: number, from: number, to: number, isEveryTurn: boolean): Generator<PastMoment | undefined> {
    const { history, project } = this.simulation;
    const { simulator } = history;
    const { log, past } = simulator.parts;
    const momentAt = (point: HistoryPoint, time: number, turnId: PastMoment['turnId']): PastMoment => ({
      time,
      state: new SimulatorState(simulator, point, level, project.settings.clock),
      turnId,
    });
    for (const _ of this.seeking(from)) yield undefined;
    const first = history.turnsBy(from);
    // Looking for that entry reads a whole errand turn, which a copy must not do at one go.
    const latest = simulator.isCopy ? undefined : turnsOfStretch(history, project.levels.length, from, from).latest;
    yield momentAt({ turn: first }, from, () => latest?.id);
    let version = -1;
    for (let turn = first + 1; turn <= history.turnsBy(to); turn++) {
      const time = history.timeOf(turn);
      const point = { turn, changes: 0 };
      simulator.stateAt(point);
      const { tables, model, fading } = past.replay.machine;
      const before = version;
      version = tables.reduce((sum, table) => (model.clocks.includes(table.layout) ? sum : sum + table.version), 0);
      const logged = log.changes(turn, turn).filter(({ state }) => !state).length;
      const most = logged + Number(fading.mayFadeAt(turn));
      yield isEveryTurn || version !== before
        ? momentAt(
            point,
            time,
            once(() => this.idOf(turn - 1)),
          )
        : undefined;
      for (let changes = 1; changes <= most; changes++)
        yield momentAt({ turn, changes }, time, () => changeId({ turn, changes }));
    }
  }

  *actionsWith(agent: string, from: number, to: number): Paced<PastAction[]> {
    const { simulation } = this;
    const { history } = simulation;
    const stride = this.turnsFor(AGENT_TURNS.searched);
    const actions: PastAction[] = [];
    let start = from;
    for (let turn = Math.max(history.turnsBy(from), history.simulator.firstTurn) + stride; ; turn += stride) {
      const end = history.timeOf(turn);
      const isLast = end >= Math.min(to, history.time);
      for (const action of simulation.actionsWith(agent, start, isLast ? to : end)) actions.push(action);
      if (isLast) return actions;
      start = end;
      yield;
    }
  }

  close(): void {
    const { isCopy, parts } = this.simulation.history.simulator;
    if (isCopy) parts.past.giveBackMachine();
  }

  private turnsFor(agentTurns: number): number {
    return Math.ceil(agentTurns / (this.simulation.history.simulator.agents.length + 1));
  }

  /** An errand turn's alibi leaves out a finest turn in which nobody acted, so the errand turn stands for it. */
  private idOf(turn: number): number {
    const { periods, simulator } = this.simulation.history;
    const period = periods.at(turn);
    if (!period?.beat || simulator.isCopy || simulator.parts.log.acts(turn, turn + 1).length > 0)
      return turnId(turn, 'finest');
    return turnId(Math.max(turnAround(period, turn).from, simulator.firstTurn), 'errands');
  }
}
