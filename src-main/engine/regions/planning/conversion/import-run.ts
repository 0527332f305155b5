/** Converts a saved run of format 1, which lists every turn with what it changed, into a `LiftedSimulation`. */

import { throwIfStopped } from '../../../base/job';
import { Refusal } from '../../../base/refusal';
import { callFromText, callText } from '../../../pddl/model';
import { levelEffect } from '../../../project/embedded-pddl';
import { createdIn } from '../../../project/late-objects';
import type { Project } from '../../../project/project';
import { vocabularyOf } from '../../../project/vocabulary';
import { thoseThatFit } from '../directing/turn-edits';
import type { SavedGroundedRun, SavedPast, SavedTurn } from '../formats/grounded-run';
import { lossNotes } from '../grounded/restore';
import { requireInOrder } from '../grounded/saving/replay';
import type { Loss, StateDifference } from '../grounded/saving/state-difference';
import { LiftedSimulation } from '../lifted/lifted-simulation';
import { isUpkeep } from '../lifted/lifted-turn';
import { effectOfChanges } from '../lifted/state-effect';
import type { SimulationOptions } from '../site/site-simulation';
import { changesBetween, factsByText } from '../site/site-state';
import type { OutsideChange } from '../site/views';

/** Replays the run turn by turn. Where the edited project leads to another state, a `set` restores the saved one. */
export function importRun(
  project: Project,
  saved: SavedGroundedRun,
  options: SimulationOptions,
): { simulation: LiftedSimulation; notes: string[] } {
  if (saved.levels.length > 1) {
    throw new Refusal(
      `this run was made with the levels ${saved.levels.join(', ')}, which the project no longer has in a row`,
    );
  }
  requireInOrder(saved.turns, saved.past?.until ?? 0, Number.POSITIVE_INFINITY);
  const simulation = new LiftedSimulation(project, { ...options, seed: saved.seed });
  const finest = project.levels.length;
  simulation.setLevel(finest);
  const replay = new Replay(simulation);
  if (saved.past) replay.beginAt(saved.past);
  for (const turn of saved.turns) replay.take(turn);
  replay.reconcile();
  return { simulation, notes: [...replay.notes, ...simulation.control.load(saved.control)] };
}

class Replay {
  private readonly losses: Loss[] = [];
  private readonly unreadable = new Set<string>();
  /** All facts and numbers, as the saved run has them at this point of the replay. */
  private readonly expected: Map<string, number | true>;
  /** The keys of `expected` that have changed or could change. Only these are compared. */
  private readonly watched = new Set<string>();

  constructor(private readonly simulation: LiftedSimulation) {
    this.expected = factsByText(simulation.present().snapshot());
    for (const text of simulation.present().changing().keys()) this.watched.add(text);
  }

  get notes(): string[] {
    return [...lossNotes(this.losses), ...this.unreadable];
  }

  /** Starts the simulation at the horizon of the saved run, which is the earliest time that it remembers. */
  beginAt({ until, edges: [edge], busyUntil, counts, events, eventCount }: SavedPast): void {
    const { simulation } = this;
    const { simulator, history } = simulation;
    const absent = new Set(edge.absent);
    const created = createdIn(simulation.project).map(({ name }) => name);
    for (const name of new Set([...simulation.agentsAt(), ...created])) {
      if (absent.has(name) !== simulation.absent.has(name))
        simulation.applyChange({ kind: absent.has(name) ? 'retire' : 'spawn', name, effect: '(and)' });
    }
    this.expect(edge);
    this.reconcile();
    const turn = history.turnsBy(until);
    const forgotten = { events: events.map((event) => ({ ...event, level: simulation.level })), eventCount };
    simulator.beginAt({ turn, busyUntil, expiries: edge.expiries, counts, forgotten });
    history.periods.extend(turn);
  }

  /**
   * Replays one saved entry. The simulator fires rules and fades facts itself, so for those only the outcome is used.
   */
  take(turn: SavedTurn): void {
    throwIfStopped(this.simulation.job);
    if (isUpkeep(turn.change)) {
      this.expect(turn);
      return;
    }
    this.reconcile();
    this.expect(turn);
    if (turn.change) this.change(turn.change);
    else this.act(turn);
  }

  reconcile(): void {
    const effect = this.correction();
    if (effect) this.simulation.applyChange({ kind: 'set', effect });
  }

  private act({ actions = [], told = [], observability }: SavedTurn): void {
    const { simulation } = this;
    const calls = thoseThatFit(simulation, actions.map(callFromText));
    const kept = new Set(calls.map(callText));
    for (const text of actions) if (!kept.has(text)) this.lose('action', text);
    simulation.noteObservability(observability);
    simulation.proposeEdited({ actions: calls, told: told.map(callFromText), resting: [] });
    simulation.accept();
  }

  /**
   * Replays an outside change. If it has no effect that can still be read, as with a jump, the saved outcome is used.
   */
  private change(change: OutsideChange): void {
    const { simulation } = this;
    const [error] = change.effect === undefined ? [] : levelEffect(change.effect, simulation.project.levels).errors;
    const needsAgent = change.kind === 'spawn' || change.kind === 'retire';
    if (error) this.unreadable.add(`${change.effect} is kept only as its outcome: ${error.message}`);
    const { name = '' } = change;
    if (needsAgent && !simulation.agentsAt().includes(name) && !simulation.absent.has(name)) {
      this.unreadable.add(`${change.name} is no longer an agent, so its coming and going is left out`);
      return;
    }
    const isStated = change.kind === 'reveal' || change.kind === 'action' || (change.effect !== undefined && !error);
    simulation.applyChange(isStated ? change : { ...change, effect: this.correction() ?? '(and)' });
  }

  private expect({ added = [], removed = [], values = [] }: StateDifference): void {
    const { levels } = this.simulation.project;
    const words = vocabularyOf(levels[levels.length - 1]);
    const note = (text: string, value: number | true | undefined, isKnown: boolean, kind: Loss['kind']): void => {
      if (!isKnown) this.lose(kind, text);
      else if (value === undefined) this.expected.delete(text);
      else this.expected.set(text, value);
      if (isKnown) this.watched.add(text);
    };
    const isFact = (text: string): boolean => words.hasCondition({ kind: 'atom', atom: callFromText(text) });
    for (const text of removed) note(text, undefined, isFact(text), 'fact');
    for (const text of added) note(text, true, isFact(text), 'fact');
    for (const [text, value] of values)
      note(text, value === null ? undefined : Number(value), words.hasNumber(callFromText(text)), 'number');
  }

  /** Returns the PDDL effect that turns the simulator's state into the saved one, or `undefined` if they agree. */
  private correction(): string | undefined {
    const actual = this.simulation.present().changing();
    const wanted = new Map<string, number | true>();
    for (const text of actual.keys()) this.watched.add(text);
    for (const text of this.watched) {
      const value = this.expected.get(text);
      if (value !== undefined) wanted.set(text, value);
    }
    return effectOfChanges(this.simulation.project, changesBetween(actual, wanted));
  }

  private lose(kind: Loss['kind'], text: string): void {
    this.losses.push({ kind, level: this.simulation.project.levels.length, text });
  }
}
