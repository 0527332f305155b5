import { callFromText, callText } from '../../../../pddl/model';
import { tripActionName } from '../../../../project/loading/errand-domain';
import type { OutsideChange, PastEvent } from '../../site/views';
import { eachStep, type Trip } from '../agents/trip';
import { Machine } from '../machine/machine';
import { namedAct, numberedCall } from '../machine/naming';
import { borrowMachine, returnMachine } from '../machine/spare-machine';
import type { Act, HistoryEntry, TimedAct } from '../model/entries';
import type { LiftedModel } from '../model/model';
import { rolesOf } from '../model/roles';
import type { Log, LoggedAct } from './log';
import { Replay } from './replay';

const MOST_FORGOTTEN_EVENTS = 10_000;

/** A part of an agent's way, from the turn of its first step to the turn before which its last is over. */
interface Leg {
  agent: number;
  from: number;
  to: number;
  turn: number;
  over: number;
}

/** Joins each leg to the one that ended just as it began, unless that would lead back to the start. */
function joined(legs: Leg[]): Leg[] {
  const whole: Leg[] = [];
  for (const leg of legs.sort((one, other) => one.agent - other.agent || one.turn - other.turn)) {
    const last = whole.at(-1);
    if (last?.agent === leg.agent && last.over === leg.turn && last.to === leg.from && last.from !== leg.to)
      Object.assign(last, { to: leg.to, over: leg.over });
    else whole.push(leg);
  }
  return whole;
}

/** Reads a log by name, and keeps a summary of the time that has been dropped from it. */
export class LoggedPast {
  /** The first turn that is remembered. */
  firstTurn = 0;
  forgotten: { events: PastEvent[]; eventCount: number } = { events: [], eventCount: 0 };
  private madeReplay: Replay | undefined = undefined;
  /** The lane of each agent, which orders the acts within a turn. */
  private readonly lanes: Map<number, number>;

  constructor(
    private readonly model: LiftedModel,
    private readonly log: Log,
    /** Lists the fades before a turn as effects, if the running machine still knows them. That spares a replay. */
    private readonly knownFades: (turn: number) => string[] | undefined,
    private readonly makeMachine = (): Machine => new Machine(model),
  ) {
    this.lanes = new Map([...rolesOf(model).keys()].map((agent, lane) => [agent, lane]));
  }

  get replay(): Replay {
    this.madeReplay ??= new Replay(this.makeMachine(), this.log);
    return this.madeReplay;
  }

  /** Returns the same past on a copy of the log. It replays on a borrowed machine, until `giveBackMachine`. */
  on(log: Log): LoggedPast {
    const { model, firstTurn, forgotten } = this;
    const past = new LoggedPast(
      model,
      log,
      () => undefined,
      () => borrowMachine(model),
    );
    return Object.assign(past, { firstTurn, forgotten });
  }

  giveBackMachine(): void {
    if (this.madeReplay) returnMachine(this.madeReplay.machine);
    this.dropReplay();
  }

  /** Discards the cached replay. Call it when the log has been replaced. */
  dropReplay(): void {
    this.madeReplay = undefined;
  }

  acts(from: number, to: number, agent?: string): TimedAct[] {
    const object = agent === undefined ? undefined : this.model.universe.numberOf(agent);
    return this.inOrder(this.log.acts(Math.max(from, this.firstTurn), to, object)).map((act) => this.timed(act));
  }

  /**
   * Lists some turns as the errand level sees them. Steps without a pause between them count as one trip, even if they
   * were taken one by one. Only the part of a trip within the turns is listed, which stays true if the rest is cut
   * short.
   */
  errands(from: number, to: number): TimedAct[] {
    const first = Math.max(from, this.firstTurn);
    return this.asErrands(this.log.openActs(first, to), this.log.trips(first, to), first, to);
  }

  /** Lists some acts of a turn in that way, together with the trips that ended at its start, from turn `since` on. */
  errandsEndingAt(turn: number, since: number, acts: readonly LoggedAct[]): TimedAct[] {
    const ended = this.log.trips(turn - 1, turn).filter(({ end }) => end === turn);
    return this.asErrands(acts, ended, since, turn);
  }

  entries(from: number, to: number): HistoryEntry[] {
    const { model } = this;
    const first = Math.max(from, this.firstTurn);
    const entries: HistoryEntry[] = [];
    for (const { turn, schema, self, objects, isTold } of this.inOrder(this.log.acts(first, to))) {
      if (entries.at(-1)?.before.turn !== turn) {
        const [start, end] = [model.timeAt(turn), model.timeAt(turn + 1)];
        entries.push({ start, end, acts: [], before: { turn }, after: { turn: turn + 1, changes: 0 } });
      }
      entries[entries.length - 1].acts.push(namedAct(model, schema, self, objects, isTold));
    }
    return [...this.changes(from, to), ...entries].sort((one, other) => one.before.turn - other.before.turn);
  }

  /**
   * Lists the fades, rules and outside changes after the turns from `from` up to `to`, and any before the very first
   * turn.
   */
  changes(from: number, to: number): HistoryEntry[] {
    const first = from <= 0 && this.firstTurn === 0 ? 0 : Math.max(from, this.firstTurn) + 1;
    const changes: { turn: number; change: OutsideChange }[] = [];
    const known = Math.max(first, 1) === to ? this.knownFades(to) : undefined;
    for (const effect of known ?? []) changes.push({ turn: to, change: { kind: 'fade', effect } });
    if (!known && first <= to && this.model.vocabulary.layouts.some(({ lifetime }) => lifetime > 0)) {
      this.replay.goTo(first === 0 ? { turn: 0, changes: 0 } : { turn: first - 1 });
      this.replay.goOnTo({ turn: to }, (turn, effect) => changes.push({ turn, change: { kind: 'fade', effect } }));
    }
    for (const logged of this.log.changes(first, to)) if (!logged.state) changes.push(logged);
    changes.sort((one, other) => one.turn - other.turn);
    let count = 0;
    return changes.map(({ turn, change }, at) => {
      count = changes[at - 1]?.turn === turn ? count + 1 : 0;
      const time = this.model.timeAt(turn);
      return {
        start: time,
        end: time,
        acts: this.actIn(change),
        change,
        before: { turn, changes: count },
        after: { turn, changes: count + 1 },
      };
    });
  }

  /** Lists the actions that were done at once before each of the turns from `first` to `last`. */
  performed(first: number, last: number, agent?: string): TimedAct[] {
    return this.log
      .changes(this.firstTurn === 0 ? first : Math.max(first, this.firstTurn + 1), last)
      .flatMap(({ turn, change }) => this.actIn(change).map((act) => ({ ...act, start: this.model.timeAt(turn) })))
      .filter(({ call }) => agent === undefined || call.terms.includes(agent));
  }

  outsideChanges(from: number, to: number): HistoryEntry[] {
    const hasAny = this.log.changes(from, to).some(({ change, state }) => change.kind !== 'rule' && !state);
    if (!hasAny) return [];
    return this.changes(from, to).filter(({ change }) => change?.kind !== 'rule' && change?.kind !== 'fade');
  }

  /** Drops the oldest segments until the log fits into its memory limit. */
  keepWithinBytes(): void {
    const { log } = this;
    while (log.segments.length > 2 && log.bytes > log.mostBytes)
      this.forgetBefore(Math.max(log.segments[1].from, this.firstTurn), true);
  }

  forgetBefore(turn: number, isDue = false): void {
    const { log, model, forgotten } = this;
    if (turn <= this.firstTurn && !isDue) return;
    const { keep, horizon } = model.project.settings;
    const level = model.level.number;
    const events: PastEvent[] = [];
    for (const { turn: at, change, state } of log.changes(this.firstTurn === 0 ? 0 : this.firstTurn + 1, turn))
      if (change.action) events.push({ time: model.timeAt(at), level, calls: [change.action] });
      else if (!['rule', 'reaction', 'supply'].includes(change.kind) && !state)
        events.push({ time: model.timeAt(at), level, change });
    const isKept = model.schemas.map(({ action }) => keep.includes(action.name));
    const kept = log.openActs(this.firstTurn, turn, undefined, (schema, isTold) => isTold || isKept[schema.index]);
    for (const act of kept)
      events.push({ time: model.timeAt(act.turn), level, calls: [callText(this.timed(act).call)] });
    if (events.length > 0) {
      const most = horizon?.events ?? MOST_FORGOTTEN_EVENTS;
      const all = [...forgotten.events, ...events.sort((one, other) => one.time - other.time)];
      this.forgotten = {
        events: all.slice(Math.max(0, all.length - most)),
        eventCount: forgotten.eventCount + events.length,
      };
    }
    this.firstTurn = turn;
    log.segments.splice(0, log.segmentAt(turn));
  }

  private asErrands(openActs: readonly LoggedAct[], trips: readonly Trip[], first: number, to: number): TimedAct[] {
    const { model } = this;
    const { names } = model.universe;
    const moves = model.project.levels[0].errands?.moves ?? [];
    const acts: TimedAct[] = [];
    const legs: Leg[] = [];
    for (const act of openActs) {
      const { schema, objects, self: agent, turn, isTold } = act;
      const move = !isTold && moves.includes(schema.action.name) ? schema.move : undefined;
      if (move) legs.push({ agent, from: objects[move.from], to: objects[move.to], turn, over: turn + schema.turns });
      else acts.push(this.timed(act));
    }
    for (const trip of trips) {
      let leg: Leg | undefined;
      eachStep(trip, to, (step, turn) => {
        if (turn < first) return;
        leg ??= { agent: trip.agent, from: step.from, to: step.to, turn, over: turn };
        leg.to = step.to;
        leg.over = turn + step.schema.turns;
      });
      if (leg) legs.push(leg);
    }
    const name = tripActionName(model.level.domain);
    for (const leg of joined(legs)) {
      const call = { name, terms: [names[leg.agent], names[leg.from], names[leg.to]] };
      acts.push({ agent: names[leg.agent], call, start: model.timeAt(leg.turn), end: model.timeAt(leg.over) });
    }
    const laneOf = ({ agent }: TimedAct): number => this.lanes.get(model.universe.numberOf(agent)) ?? this.lanes.size;
    return acts.sort((one, other) => one.start - other.start || laneOf(one) - laneOf(other));
  }

  /** Returns the action of a change that is one, unless the project no longer has it. */
  private actIn({ action }: OutsideChange): Act[] {
    const call = action === undefined ? undefined : numberedCall(this.model, callFromText(action));
    return call ? [namedAct(this.model, call.schema, call.self, call.objects)] : [];
  }

  private inOrder(acts: LoggedAct[]): LoggedAct[] {
    const laneOf = ({ self }: LoggedAct): number => this.lanes.get(self) ?? 0;
    return acts.sort((first, second) => first.turn - second.turn || laneOf(first) - laneOf(second));
  }

  private timed({ turn, schema, self, objects, isTold }: LoggedAct): TimedAct {
    return Object.assign(namedAct(this.model, schema, self, objects, isTold), { start: this.model.timeAt(turn) });
  }
}
