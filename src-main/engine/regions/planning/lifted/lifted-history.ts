import { roundedTime } from '../../../project/clock';
import type { SiteHistory, SiteTurn } from '../site/site-turn';
import type { ForgottenTime } from '../site/views';
import { type LevelPeriod, type LevelPeriods, turnAround } from './level-periods';
import { changeId, isUpkeep, LiftedTurn, once, turnId, turnsBeforeId } from './lifted-turn';
import type { Act, HistoryEntry, HistoryPoint } from './model/entries';
import type { Simulator } from './simulator';

/**
 * Finest turns are read from the log in batches that double up to this length, so that both one turn and many are
 * cheap.
 */
const LONGEST_READ = 256;
/** The timeline asks for the same alibis again and again. */
const CACHED_ALIBIS = 64;
const NOBODY_ACTS = (): Act[] => [];

/**
 * Presents a simulator's log as a `SiteHistory`. It has a turn for each errand turn, and for each finest turn that ran
 * while the finest level was the running one or the errand level had a focus.
 */
export class LiftedHistory implements SiteHistory {
  readonly anchors = 0;
  /** How often the history has changed other than by a turn. */
  edits = 0;
  private readonly alibis = new Map<string, HistoryEntry[]>();
  private readonly own = (): Simulator => this.simulator;

  /** `finest` is the number of the finest level. */
  constructor(
    readonly simulator: Simulator,
    readonly periods: LevelPeriods,
    private readonly finest: number,
  ) {}

  get time(): number {
    return this.simulator.time;
  }

  get turnCount(): number {
    return this.periods.countsBefore(this.simulator.turn).turnsBefore;
  }

  get revision(): number {
    return this.simulator.turn + this.edits;
  }

  get past(): SiteHistory['past'] {
    const { firstTurn, forgotten } = this.simulator;
    return { until: this.timeOf(firstTurn), events: forgotten.events, eventCount: forgotten.eventCount };
  }

  get forgotten(): ForgottenTime | undefined {
    const { firstTurn } = this.simulator;
    const period = this.periods.at(firstTurn);
    if (firstTurn === 0 || !period) return undefined;
    const { turnsBefore: turns } = this.periods.countsBefore(turnAround(period, firstTurn).from);
    return { until: this.timeOf(firstTurn), turns, anchors: 0 };
  }

  /** Returns the world time at which this many finest turns are over. */
  timeOf(turn: number): number {
    return roundedTime(turn * this.simulator.turnSeconds);
  }

  /** Returns how many finest turns are over by a world time. */
  turnsBy(time: number): number {
    return Math.floor(roundedTime(time / this.simulator.turnSeconds));
  }

  /** Returns how many finest turns have begun before a world time. */
  turnsBefore(time: number): number {
    return Math.ceil(roundedTime(time / this.simulator.turnSeconds));
  }

  find(id: number): SiteTurn | undefined {
    const turn = turnsBeforeId(id);
    const near = [...this.between(this.timeOf(turn), this.timeOf(turn))];
    const isIt = (each: SiteTurn): boolean => each.id === id;
    return near.find(isIt) ?? near.flatMap(({ alibi }) => alibi?.turns ?? []).find(isIt);
  }

  *between(from: number, to: number): Generator<LiftedTurn> {
    const { simulator, periods } = this;
    if (from > this.time || to < from) return;
    let turn = Math.max(this.turnsBefore(from) - 1, simulator.firstTurn);
    if (turn === 0 && from <= 0) for (const entry of this.outsideAt(0)) yield this.viewOf(entry);
    for (let length = 2; turn < simulator.turn; length = Math.min(2 * length, LONGEST_READ)) {
      const period = periods.at(turn);
      if (!period) return;
      const end = period.beat ? turnAround(period, turn).to : Math.min(period.to, turn + length);
      for (const each of period.beat ? this.errandEntries(period, turn) : this.finestEntries(period, turn, end)) {
        if (each.start > to) return;
        yield each;
      }
      turn = end;
    }
  }

  /** An errand turn is a view of the finest turns that ran, so its alibi leaves nothing out and is never squeezed. */
  omissionsOf(): [] {
    return [];
  }

  overrunOf(): undefined {}

  upkeepOf({ source: { before, after } }: LiftedTurn): LiftedTurn[] {
    return this.changesWith(before.turn, after.turn)
      .filter(({ change }) => isUpkeep(change))
      .map((entry) => this.viewOf(entry));
  }

  /** The turn that ran last. */
  latest(): LiftedTurn {
    const turn = this.simulator.turn - 1;
    const period = this.periods.at(turn);
    if (!period) throw new Error('no turn has run');
    return period.beat ? this.errandTurn(period, turn) : this.finestTurn(period, turn);
  }

  /** The change that was made last. */
  latestChange(): LiftedTurn {
    const entry = this.outsideAt(this.simulator.turn).at(-1);
    if (!entry) throw new Error('nothing has changed');
    return this.viewOf(entry);
  }

  /** The remembered errand turns since the finest level last ran. */
  latestErrandTurns(): LiftedTurn[] {
    const turns: LiftedTurn[] = [];
    for (let turn = this.simulator.turn - 1; turn >= this.simulator.firstTurn; ) {
      const period = this.periods.at(turn);
      if (!period?.beat) break;
      turns.push(this.errandTurn(period, turn));
      turn = turnAround(period, turn).from - 1;
    }
    return turns.reverse();
  }

  /** Returns the point after this many finest turns and their rules and fades, but before any outside change. */
  settledAt(turn: number): HistoryPoint {
    return this.outsideAt(turn).at(0)?.before ?? { turn };
  }

  /** Lists the outside changes that were made when this many finest turns were over. */
  private outsideAt(turn: number): HistoryEntry[] {
    return this.simulator.outsideChanges(turn - 1, turn).filter(({ after }) => after.turn === turn);
  }

  /** Lists the changes that follow each of these finest turns. */
  private changesWith(from: number, to: number): HistoryEntry[] {
    return this.simulator.changes(from, to).filter(({ after }) => after.turn > from);
  }

  private *finestEntries(period: LevelPeriod, from: number, to: number): Generator<LiftedTurn> {
    const changes = this.changesWith(from, to);
    const actsByTurn = once(() => {
      const byTurn = Array.from({ length: to - from }, (): Act[] => []);
      for (const act of this.simulator.acts(from, to)) byTurn[this.turnsBy(act.start) - from].push(act);
      return byTurn;
    });
    for (let turn = from, next = 0; turn < to; turn++) {
      yield this.finestTurn(period, turn, () => actsByTurn()[turn - from]);
      while (changes[next]?.after.turn === turn + 1) yield this.viewOf(changes[next++]);
    }
  }

  private finestTurn(
    { observability, isFocused }: LevelPeriod,
    turn: number,
    acts = (): Act[] => this.simulator.acts(turn, turn + 1),
  ): LiftedTurn {
    const [start, end] = [this.timeOf(turn), this.timeOf(turn + 1)];
    return new LiftedTurn(
      { id: turnId(turn, 'finest'), number: turn + 1, level: this.finest, start, end, observability, isFocused },
      { simulator: this.own, before: { turn }, after: { turn: turn + 1, changes: 0 }, acts },
    );
  }

  /** Lists an errand turn and the outside changes after it. Its rules and fades are part of its alibi. */
  private *errandEntries(period: LevelPeriod, turn: number): Generator<LiftedTurn> {
    const { to } = turnAround(period, turn);
    yield this.errandTurn(period, turn);
    for (const entry of this.outsideAt(to)) yield this.viewOf(entry);
  }

  /** Returns the errand turn around a finest turn. If part of it is forgotten, it begins where the memory does. */
  private errandTurn(period: LevelPeriod, turn: number): LiftedTurn {
    const whole = turnAround(period, turn);
    const [from, to] = [Math.max(whole.from, this.simulator.firstTurn), whole.to];
    const after = once(() => this.settledAt(to));
    return new LiftedTurn(
      {
        id: turnId(from, 'errands'),
        number: this.periods.countsBefore(whole.from).errandTurnsBefore + 1,
        level: 1,
        start: this.timeOf(from),
        end: this.timeOf(to),
        observability: period.observability,
      },
      {
        simulator: this.own,
        before: { turn: from },
        get after() {
          return after();
        },
        acts: NOBODY_ACTS,
        errands: () => this.simulator.errands(from, to),
        alibi: (holder) => this.alibiEntries(from, to).map((entry) => this.viewOf(entry, holder)),
      },
    );
  }

  private alibiEntries(from: number, to: number): HistoryEntry[] {
    const key = `${from} ${to}`;
    let entries = this.alibis.get(key);
    if (!entries) {
      entries = this.simulator
        .entries(from, to)
        .filter(({ change, after }) => !change || (isUpkeep(change) && after.turn > from));
      if (this.alibis.size >= CACHED_ALIBIS) this.alibis.clear();
      this.alibis.set(key, entries);
    }
    return entries;
  }

  private viewOf({ start, end, acts, change, before, after }: HistoryEntry, parent?: SiteTurn): LiftedTurn {
    const id = change ? changeId(after) : turnId(before.turn, 'finest');
    return new LiftedTurn(
      { id, number: after.turn, level: this.finest, start, end, change, parent },
      { simulator: this.own, before, after, acts: () => acts },
    );
  }
}
