import { roundedTime } from '../../../../../project/clock';
import type { GroundAction, State } from '../../../../../task/task';
import type { OutsideChange } from '../../../site/views';
import type { GroundTurn, TurnDraft } from '../../history/history';
import type { LevelState } from '../../history/level-state';
import { busyAfter, withCoarseWork } from '../../history/level-state';
import { absentAfter, afterChange } from '../../level/outside-change';
import { synchronise } from '../../level/synchronise';
import type { CoarserLevel, Upkeep, UpkeepChange } from '../../level/upkeep';
import type { Refiner } from '../refiner/refiner';
import type { Prohibition } from '../search/alibi-rules';

/**
 * The shares of the available time that a plan is squeezed into. They are tried in order until one works with the clock
 * and the rules.
 */
const PACES = [1, 0.5, 0.25, 0.1, 0.01, 0];

/** A plan that explains the coarse entries up to index `through`. It must end in a state that `accepts` approves. */
export interface PlanPiece {
  through: number;
  plan: readonly GroundAction[];
  accepts(state: State): boolean;
}

/** An alibi as entries of the finer level, with the state of that level after them. */
export interface ScheduledAlibi {
  turns: TurnDraft[];
  levelState: LevelState;
  /** How many world seconds longer the alibi takes than the turns that it explains. */
  overrun: number;
}

/**
 * Turns a plan, which is only a sequence of actions, into timed turns. It lets independent actions share a turn,
 * replays outside changes, and fires rules and fades facts between the turns.
 */
export class PlanScheduler {
  private readonly coarser: CoarserLevel;
  /** The coarse actions that last beyond their turn. */
  private readonly longActions: { agent: string; from: number; to: number }[];

  constructor(
    private readonly refiner: Refiner,
    readonly upkeep: Upkeep,
    /** The coarse entries that are being explained. */
    private readonly entries: readonly GroundTurn[],
  ) {
    const { projector, coarse } = refiner.link;
    const { coarseLife } = refiner.rules;
    this.longActions = (coarseLife.hasLongActions ? entries : []).flatMap(({ actions, start }) =>
      actions
        .filter((action) => coarseLife.durationOf(action) > coarse.level.turnSeconds)
        .map((action) => ({ agent: coarse.agentOf(action), from: start, to: start + coarseLife.durationOf(action) })),
    );
    this.coarser = {
      life: coarseLife,
      notices: (before, after) => projector.disagreements(after, projector.project(before)).length > 0,
    };
  }

  /**
   * Schedules plans for the entries from `first` on. Returns `undefined` if the clock, a rule or a change breaks them.
   */
  schedule(
    levelState: LevelState,
    first: number,
    pieces: readonly PlanPiece[],
    prohibitions: readonly Prohibition[],
  ): ScheduledAlibi | undefined {
    const scheduled: ScheduledAlibi = { turns: [], levelState, overrun: 0 };
    let from = first;
    for (const piece of pieces) {
      const explained = this.entries.slice(from, piece.through + 1);
      if (!this.schedulePlan(scheduled, piece, explained, prohibitions)) return undefined;
      const { change, end } = explained[explained.length - 1];
      if (change && change.kind !== 'jump') this.scheduleChange(scheduled, change, end);
      from = piece.through + 1;
    }
    return scheduled;
  }

  /** Replays an outside change of the coarser level at the finer one. */
  scheduleChange(scheduled: ScheduledAlibi, change: OutsideChange, time: number): void {
    const { fineLife } = this.refiner.rules;
    const after = afterChange(fineLife, fineLife.atTime(scheduled.levelState.state, time), change);
    this.add(scheduled, { start: time, end: time, actions: [], change, after });
  }

  /**
   * Schedules one turn, whose actions must be able to run, and the rules and fades after it. The finest level leaves
   * out a turn without actions.
   */
  scheduleBeat(
    levelState: LevelState,
    { start, end, actions, told }: Omit<TurnDraft, 'level' | 'after'>,
    timingOf: CoarserLevel['timingOf'],
  ): ScheduledAlibi & { happenings: UpkeepChange[] } {
    const { link, project, rules } = this.refiner;
    const { fineLife } = rules;
    const scheduled: ScheduledAlibi = { turns: [], levelState, overrun: 0 };
    if (actions.length > 0 || link.fine.number < project.levels.length) {
      const after = fineLife.setTime(link.fine.afterTurn(fineLife.atTime(levelState.state, start), actions), end);
      this.add(scheduled, { start, end, actions, told, after });
    }
    const happenings = this.runUpkeep(scheduled, start, end, { ...this.coarser, timingOf });
    return { ...scheduled, happenings };
  }

  /**
   * Returns the state after an alibi, in which agents stay busy with long coarse actions that the finer level lacks.
   */
  stillBusy(levelState: LevelState, explained: readonly GroundTurn[]): LevelState {
    return withCoarseWork(this.refiner.link.fine, this.refiner.rules.coarseLife, levelState, explained);
  }

  /** Makes an anchor: an entry that sets the state without any action. */
  anchor(levelState: LevelState, entry: number, state: State): ScheduledAlibi {
    const { start, end, change } = this.entries[entry];
    const scheduled: ScheduledAlibi = { turns: [], levelState, overrun: 0 };
    this.add(scheduled, {
      start,
      end,
      actions: [],
      change,
      after: this.refiner.rules.fineLife.atTime(state, end),
      isAnchor: true,
    });
    return scheduled;
  }

  private schedulePlan(
    scheduled: ScheduledAlibi,
    piece: PlanPiece,
    explained: GroundTurn[],
    prohibitions: readonly Prohibition[],
  ): boolean {
    const [start, end] = [explained[0].start, explained[explained.length - 1].end];
    const { steps, slots, overrun } = this.cut(scheduled.levelState, piece.plan, explained);
    const told = new Set(
      explained.flatMap((turn) => turn.told ?? []).flatMap((action) => this.refiner.link.counterparts.of(action)),
    );
    for (const pace of PACES) {
      const attempt: ScheduledAlibi = { ...scheduled, turns: [] };
      const acting = steps.flatMap((actions, slot) =>
        actions.length > 0 ? [{ actions, start: start + ((end - start) * pace * slot) / slots }] : [],
      );
      const isScheduled = acting.every(({ actions, start: from }, index) => {
        const until = acting.at(index + 1)?.start ?? end;
        const isLast = index === acting.length - 1;
        return this.scheduleTurn(
          attempt,
          { start: from, end: until, actions, told: told.size > 0 ? actions.filter((action) => told.has(action)) : [] },
          prohibitions,
          isLast ? piece : undefined,
        );
      });
      if (!isScheduled || (acting.length === 0 && !this.scheduleIdling(attempt, start, end, piece))) continue;
      scheduled.turns.push(...attempt.turns);
      scheduled.levelState = attempt.levelState;
      scheduled.overrun += overrun;
      return true;
    }
    return false;
  }

  /** Cuts a plan into turns. `slots` is the number of equal parts into which those turns divide the available time. */
  private cut(
    { state, busyUntil }: LevelState,
    plan: readonly GroundAction[],
    explained: GroundTurn[],
  ): { steps: GroundAction[][]; slots: number; overrun: number } {
    const { link, rules, livesAlibis } = this.refiner;
    const { fineLife } = rules;
    const { lanes, level } = link.fine;
    const [{ start }] = explained;
    const span = explained[explained.length - 1].end - start;
    const turnsIn = (seconds: number): number => Math.max(Math.ceil(roundedTime(seconds / level.turnSeconds)), 0);
    const turnsTaken = fineLife.hasLongActions
      ? (action: GroundAction): number => turnsIn(fineLife.durationOf(action))
      : undefined;
    const firstTurn = (lane: number): number => turnsIn((busyUntil.get(lanes.names[lane]) ?? 0) - start);
    const steps = synchronise(link.fine, plan, {
      start: fineLife.atTime(state, start),
      guards: rules.prohibitionsByVariable,
      turnsTaken,
      firstTurn: livesAlibis && busyUntil.size > 0 ? firstTurn : undefined,
    });
    const slots = turnsTaken
      ? steps.reduce(
          (most, actions, slot) => Math.max(most, slot + Math.max(1, ...new Set(actions.map(turnsTaken)))),
          0,
        )
      : steps.length;
    const overrun = this.overrunOf(steps, explained);
    if (!livesAlibis) return { steps, slots, overrun };
    // As in a lived alibi, a long last action runs on past the turn, so that the steps before it are not squeezed.
    return {
      steps,
      slots: Math.min(slots, Math.max(steps.length, span / level.turnSeconds)),
      overrun: Math.min(overrun, roundedTime(Math.max(steps.length * level.turnSeconds - span, 0))),
    };
  }

  private scheduleTurn(
    scheduled: ScheduledAlibi,
    turn: Omit<TurnDraft, 'level' | 'after'>,
    prohibitions: readonly Prohibition[],
    ending?: PlanPiece,
  ): boolean {
    const { link, rules, search } = this.refiner;
    const before = rules.fineLife.atTime(scheduled.levelState.state, turn.start);
    if (!turn.actions.every((action) => link.fine.table.isApplicable(before, action.index))) return false;
    const after = link.fine.afterTurn(before, turn.actions);
    if (search.breaksProhibition(after, prohibitions) || (ending && !ending.accepts(after))) return false;
    rules.fineLife.setTime(after, turn.end);
    this.add(scheduled, { start: turn.start, end: turn.end, actions: turn.actions, told: turn.told, after });
    return turn.end === turn.start || this.runUpkeepAndCheck(scheduled, turn.start, turn.end, ending);
  }

  /**
   * Schedules an empty plan. A level that has a finer one gets an empty turn, which that finer level may have to fill.
   */
  private scheduleIdling(scheduled: ScheduledAlibi, start: number, end: number, piece: PlanPiece): boolean {
    const { link, project, rules } = this.refiner;
    if (end > start && link.fine.number < project.levels.length)
      return this.scheduleTurn(scheduled, { start, end, actions: [] }, [], piece);
    if (!piece.accepts(rules.fineLife.atTime(scheduled.levelState.state, start))) return false;
    return end === start || this.runUpkeepAndCheck(scheduled, start, end, piece);
  }

  /** Fires rules and fades facts after a turn. Returns false if that undoes what the `ending` piece had to reach. */
  private runUpkeepAndCheck(scheduled: ScheduledAlibi, start: number, end: number, ending?: PlanPiece): boolean {
    const happenings = this.runUpkeep(scheduled, start, end, this.coarser);
    return happenings.length === 0 || !ending || ending.accepts(scheduled.levelState.state);
  }

  private runUpkeep(scheduled: ScheduledAlibi, start: number, end: number, coarser: CoarserLevel): UpkeepChange[] {
    const { state, expiries } = scheduled.levelState;
    const atEnd = this.refiner.rules.fineLife.atTime(state, end);
    const happenings = this.upkeep.happenings(atEnd, expiries, start, end, coarser);
    for (const { change, after } of happenings) this.add(scheduled, { start: end, end, actions: [], change, after });
    return happenings;
  }

  private add(scheduled: ScheduledAlibi, draft: Omit<TurnDraft, 'level'>): void {
    const { state: before, expiries, absent, busyUntil } = scheduled.levelState;
    const { start, end, actions, told, change, after, isAnchor } = draft;
    scheduled.turns.push({ level: this.refiner.link.fine.number, start, end, actions, told, change, after, isAnchor });
    scheduled.levelState = {
      state: after,
      expiries: this.upkeep.renewed(expiries, { before, after, actions, change, end }),
      absent: absentAfter(absent, change),
      busyUntil: busyAfter(this.refiner.rules.fineLife, busyUntil, draft),
    };
  }

  /**
   * Returns the seconds by which the steps exceed their time. An agent has the time of the explained turns. It has more
   * if one of its coarse actions lasts beyond them, and less if an earlier action lasts into them.
   */
  private overrunOf(steps: GroundAction[][], explained: GroundTurn[]): number {
    const { link, rules } = this.refiner;
    const [{ start }] = explained;
    const span = explained[explained.length - 1].end - start;
    const areAllShort = this.longActions.length === 0 && !rules.fineLife.hasLongActions;
    if (areAllShort && steps.length * link.fine.level.turnSeconds <= span) return 0;
    const allowed = new Map<string, number>();
    for (const turn of explained) {
      for (const action of turn.actions)
        allowed.set(link.coarse.agentOf(action), turn.start - start + rules.coarseLife.durationOf(action));
    }
    const underWay = this.longActions.filter(({ from, to }) => from < start && to > start);
    const freeAt = new Map(underWay.map(({ agent, to }) => [agent, to - start]));
    const overruns = steps.flatMap((actions, slot) =>
      actions.map((action) => {
        const agent = link.fine.agentOf(action);
        const needed =
          Math.max(slot * link.fine.level.turnSeconds, freeAt.get(agent) ?? 0) + rules.fineLife.durationOf(action);
        freeAt.set(agent, needed);
        return needed - Math.max(span, allowed.get(agent) ?? 0);
      }),
    );
    return roundedTime(overruns.reduce((most, each) => Math.max(most, each), 0));
  }
}
