import { levelEffect } from '../../../../project/embedded-pddl';
import type { OutsideChange } from '../../site/views';
import { type Trip, TripSettler } from '../agents/trip';
import { changeTemplate } from '../code/conditions';
import type { Machine, MachineState } from '../machine/machine';
import { cellText } from '../machine/naming';
import { partNeeds } from '../model/access';
import type { HistoryPoint } from '../model/entries';
import type { LiftedAtom } from '../model/formula';
import type { LiftedModel } from '../model/model';
import { effectsIn } from './former-effects';
import { listAction, listSupply } from './frequent-changes';
import type { Log, LoggedAct, LoggedChange } from './log';
import { Walkers } from './walkers';

/**
 * Puts an outside change's writes into the buffer. A part that the project can no longer state is left out. An agent
 * that the change brings in already counts as present.
 */
export function listChange(machine: Machine, change: OutsideChange): void {
  if (change.action !== undefined) listAction(machine, change.action);
  else if (change.kind === 'supply') listSupply(machine, change.effect ?? '');
  else listEffect(machine, change);
}

function listEffect(machine: Machine, { kind, name = '', effect }: OutsideChange): void {
  const { model, writes } = machine;
  if (effect === undefined) return;
  const { value, errors } = levelEffect(effect, model.project.levels);
  writes.writer = -1;
  if (errors.length > 0) return;
  const agent = model.universe.numberOf(name);
  const isComing = kind === 'spawn' && machine.absent[agent] === 1;
  if (isComing) machine.setAbsence(agent, false);
  changeTemplate(model, model.effectOf(value))(machine)();
  if (isComing) machine.setAbsence(agent, true);
}

/** Lists what an outside change reads and writes. */
export function atomsOfChange(model: LiftedModel, { kind, name = '', effect }: OutsideChange): LiftedAtom[] {
  if (kind === 'supply') {
    const layout = model.vocabulary.find(name, false) ?? model.vocabulary.find(name, true);
    return layout ? [{ layout, terms: layout.columns.map((column) => ({ kind: column })) }] : [];
  }
  const read = effect === undefined ? undefined : levelEffect(effect, model.project.levels);
  const parts = read?.errors.length === 0 ? model.effectOf(read.value) : [];
  return [...parts, ...parts.flatMap((part) => partNeeds(part, 0))];
}

/** Returns the effect that deletes some facts, which are given as a flat list of table and cell. */
export function fadeText(machine: Machine, cells: readonly number[]): string {
  const deletes: string[] = [];
  for (let at = 0; at < cells.length; at += 2) deletes.push(`(not ${cellText(machine, cells[at], cells[at + 1])})`);
  return `(and ${deletes.join(' ')})`;
}

/** Marks the agent of a spawn as present, and that of a retirement as absent. */
export function changePresence(machine: Machine, { kind, name = '' }: OutsideChange): void {
  const agent = machine.model.universe.numberOf(name);
  if (agent >= 0 && (kind === 'spawn' || kind === 'retire')) machine.setAbsence(agent, kind === 'retire');
}

/** Receives the facts that fade before a turn, as a PDDL effect. */
export type FadeListener = (turn: number, effect: string) => void;

/** Reconstructs past states from a log, on a machine of its own. It continues from its current position when it can. */
export class Replay {
  /** A name that the caller of `show` may give to that state. It is cleared when the machine is loaded again. */
  shown: string | undefined = undefined;
  /** The turn before which the replay stands, or -1 if it has no position in the log. */
  private turn = -1;
  /**
   * The progress through the changes before that turn: whether the fades are applied, how many changes were shown, and
   * how many logged ones are applied.
   */
  private hasFaded = false;
  private told = 0;
  private made = 0;
  private readonly settler: TripSettler;
  private readonly walkers: Walkers;
  /** Whether `walkers` has all the trips that began before `turn`. */
  private hasWalkers = false;

  constructor(
    /** It may be in any state. */
    readonly machine: Machine,
    private readonly log: Log,
  ) {
    this.settler = new TripSettler(this.machine);
    this.walkers = new Walkers(this.machine);
  }

  /** The number of logged changes that have been applied since the last turn. */
  get loggedChanges(): number {
    return this.made;
  }

  /**
   * Loads a state in which some trips are under way, and applies their steps before `turn`. See `TripSettler.settle`
   * for `now`.
   */
  show(state: MachineState, travelling: readonly Trip[], turn: number, now: number): void {
    this.shown = undefined;
    this.machine.load(state);
    for (const trip of travelling) this.settler.settle(trip, turn, now);
    this.turn = -1;
    this.walkers.clear();
    this.hasWalkers = false;
  }

  /** Starts again from the checkpoint of a segment. */
  startAt(segment: number): void {
    const { checkpoint, travelling, from } = this.log.segments[segment];
    this.show(checkpoint, travelling, from, from - 1);
    this.enter(from);
  }

  /**
   * Moves to a point of the history by the shortest way. With `around`, the places of agents on trips are right only
   * for that agent and as to who shares its place, which is much quicker.
   */
  goTo(point: HistoryPoint, around?: number): void {
    const segment = this.log.segmentAt(point.turn);
    const isPast =
      this.turn > point.turn || (this.turn === point.turn && this.told > (point.changes ?? Number.POSITIVE_INFINITY));
    const isBeforeFade = this.turn === point.turn && point.changes === 0 && this.hasFaded;
    if (isPast || isBeforeFade || this.turn < this.log.segments[segment].from - 1 || this.turn < 0)
      this.startAt(segment);
    this.replayTo(point);
    if (around === undefined) this.walkers.showAll();
    else this.walkers.showAround(around);
  }

  /** Moves to the point after the fades before a turn, and after this many of the changes that are logged there. */
  goToChange(turn: number, made: number): void {
    if (this.turn !== turn || this.made > made) this.goTo({ turn, changes: 0 });
    if (!this.hasFaded) this.fade(undefined);
    this.walkers.showAll();
    for (const change of this.log.changes(turn, turn).slice(this.made, made)) this.make(change);
  }

  /** Replays forwards to a point, without using any checkpoint on the way. */
  goOnTo(point: HistoryPoint, onFade?: FadeListener): void {
    this.replayTo(point, onFade);
    this.walkers.showAll();
  }

  private replayTo(
    { turn: last, changes: limit = Number.POSITIVE_INFINITY }: HistoryPoint,
    onFade?: FadeListener,
  ): void {
    const { walkers, hasWalkers } = this;
    const acts = this.log.openActs(this.turn, last);
    const trips = this.log.trips(this.turn, last).filter(({ start }) => !hasWalkers || start >= this.turn);
    trips.sort((one, other) => one.start - other.start);
    this.hasWalkers ||= last > this.turn;
    const changes = this.log.changes(this.turn, last);
    let [act, trip, change] = [0, 0, this.made];
    for (;;) {
      const most = this.turn === last ? limit : Number.POSITIVE_INFINITY;
      if (!this.hasFaded && most > 0) this.fade(onFade);
      for (; changes[change]?.turn === this.turn && this.told < most; change++) this.make(changes[change]);
      if (this.turn === last) break;
      const first = act;
      while (acts[act]?.turn === this.turn) act++;
      for (; trips[trip]?.start <= this.turn; trip++) walkers.add(trips[trip], this.turn);
      if (act > first || walkers.mayStepIn(this.turn)) this.act(acts.slice(first, act));
      this.enter(this.turn + 1);
    }
    this.machine.setClock(this.turn);
  }

  private enter(turn: number): void {
    this.turn = turn;
    this.hasFaded = false;
    this.told = 0;
    this.made = 0;
  }

  private act(acts: readonly LoggedAct[]): void {
    const { machine, turn } = this;
    machine.setClock(turn);
    machine.reads.close(0);
    this.walkers.step(turn, acts);
    for (const { schema, self, objects } of acts) {
      machine.writes.writer = self;
      effectsIn(machine, this.log.formerEffects, schema, turn)(self, objects);
      machine.tally.runs[schema.index]++;
    }
    machine.apply(0, turn + 1);
  }

  private fade(onFade: FadeListener | undefined): void {
    const { machine, turn } = this;
    const { writes, fading } = machine;
    this.hasFaded = true;
    if (!fading.mayFadeAt(turn)) return;
    fading.list(turn, writes);
    if (writes.count === 0) return;
    const cells = (): number[] =>
      Array.from({ length: writes.count }, (_, at) => [writes.tables[at], writes.cells[at]]).flat();
    onFade?.(turn, fadeText(machine, cells()));
    machine.apply(0, turn);
    this.told++;
  }

  private make({ change, rule, state }: LoggedChange): void {
    const { machine, turn } = this;
    this.made++;
    this.walkers.showAll();
    if (state) {
      machine.load(state);
      return;
    }
    this.told++;
    machine.setClock(turn);
    machine.writes.writer = -1;
    for (let time = 0; time < (change.times ?? 1); time++) {
      if (change.action !== undefined)
        listAction(machine, change.action, (schema) => effectsIn(machine, this.log.formerEffects, schema, turn));
      else if (rule === undefined) listChange(machine, change);
      else machine.ruleEffects[rule]();
      changePresence(machine, change);
      machine.apply(0, turn, turn, change.site === undefined);
    }
  }
}
