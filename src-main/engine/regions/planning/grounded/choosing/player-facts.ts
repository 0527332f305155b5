/**
 * No alibi acts for a controlled agent. So the finer facts that only such agents' own actions change, such as where the
 * player stands, are known without a search. A coarse level must respect them, or its turn could never be explained.
 */

import type { LevelCondition } from '../../../../project/project';
import { type GroundAction, holds, type State } from '../../../../task/task';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundedHistory, GroundTurn } from '../history/history';
import type { LevelState } from '../history/level-state';
import type { GroundFormula } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';
import { afterChange } from '../level/outside-change';

/** A finer level's last state, with the outside changes and the players' actions since then applied to it. */
interface Estimate {
  base: LevelState;
  /** The last waiting entry that is included. */
  last: GroundTurn | undefined;
  state: State;
}

/** Answers for one run. It only reads the history, and its answers follow from that alone. */
export class PlayerFacts {
  private readonly controlled: ReadonlySet<string>;
  /** For each level, the basic facts about a controlled agent that no other agent's action writes. */
  private readonly ownFacts = new Map<GroundLevel, ReadonlySet<number>>();
  private readonly estimates = new Map<GroundLevel, Estimate>();
  private readonly ground: GroundedProject;
  private readonly history: GroundedHistory['history'];

  constructor({ ground, history }: GroundedHistory) {
    this.ground = ground;
    this.history = history;
    this.controlled = new Set(ground.project.settings.controlled);
  }

  /** Leaves out the other agents' actions that involve a player in something that a finer level rules out. */
  possibleAmong(level: number, actions: GroundAction[]): GroundAction[] {
    const { controlled, ground } = this;
    if (controlled.size === 0 || level === ground.levels.length) return actions;
    return actions.filter(
      (action) =>
        controlled.has(ground.levels[level - 1].agentOf(action)) ||
        !action.terms.some((term) => controlled.has(term)) ||
        this.isPossible(level, action),
    );
  }

  /** Tells whether alibis might make a condition true now at the levels finer than `level`. */
  allow(level: number, condition: LevelCondition): boolean {
    if (this.controlled.size === 0) return true;
    return this.ground.lives.slice(level).every((life) => this.mayHold(life.level, life.formula(condition)));
  }

  private isPossible(level: number, action: GroundAction): boolean {
    const link = this.ground.links.at(level - 1);
    const namesakes = link?.counterparts.of(action) ?? [];
    if (!link || namesakes.length === 0) return true;
    const state = this.stateOf(link.fine);
    return namesakes.some((each) => this.mayRun(link.fine, state, each) && this.isPossible(level + 1, each));
  }

  private mayHold(level: GroundLevel, formula: GroundFormula): boolean {
    if (typeof formula === 'boolean' || formula.kind === 'comparison') return true;
    if (formula.kind === 'fact')
      return !this.ownFactsOf(level).has(formula.fact) || holds(this.stateOf(level), formula.fact) === formula.value;
    const mayHold = (part: GroundFormula): boolean => this.mayHold(level, part);
    return formula.kind === 'and' ? formula.parts.every(mayHold) : formula.parts.some(mayHold);
  }

  private mayRun(level: GroundLevel, state: State, { precondition: { positive, negative } }: GroundAction): boolean {
    const own = this.ownFactsOf(level);
    return (
      !positive.some((fact) => own.has(fact) && !holds(state, fact)) &&
      !negative.some((fact) => own.has(fact) && holds(state, fact))
    );
  }

  private ownFactsOf(level: GroundLevel): ReadonlySet<number> {
    const known = this.ownFacts.get(level);
    if (known) return known;
    const { controlled, ground } = this;
    const { task } = level;
    // Rules and lifetimes may act within an alibi, at times that only the alibi knows.
    const timed = new Set([
      ...Object.keys(ground.project.settings.lifetimes),
      ...ground.project.life.rules.flatMap(({ effect }) =>
        effect.parts.flatMap((part) => (part.effect.kind === 'numeric' ? [] : part.effect.atom.name)),
      ),
    ]);
    const own = new Set<number>();
    for (const [fact, { name, terms }] of task.facts.slice(0, task.basicFactCount).entries())
      if (!timed.has(name) && terms.some((term) => controlled.has(term))) own.add(fact);
    for (const action of task.actions.filter((each) => !controlled.has(level.agentOf(each))))
      for (const { adds, deletes } of [action, ...action.conditional])
        for (const fact of [...adds, ...deletes]) own.delete(fact);
    this.ownFacts.set(level, own);
    return own;
  }

  /** Returns a state of the level in which the players' own facts are those of the present. */
  private stateOf(level: GroundLevel): State {
    const { history, ground } = this;
    const base = history.levelStateAt(level.number);
    const known = this.estimates.get(level);
    const estimate = known?.base === base ? known : { base, last: undefined, state: base.state };
    // The entries that wait at a finer level are older than those that wait at a coarser one.
    const fresh: GroundTurn[] = [];
    let isJoined = false;
    for (let number = 1; number < level.number && !isJoined; number++) {
      const waiting = history.waitingAt(number);
      for (let at = waiting.length - 1; at >= 0 && !isJoined; at--) {
        isJoined = waiting[at] === estimate.last;
        if (!isJoined) fresh.push(waiting[at]);
      }
    }
    let state = isJoined ? estimate.state : base.state;
    for (const { change, actions, level: number } of fresh.toReversed()) {
      if (change && change.kind !== 'rule' && change.kind !== 'fade')
        state = afterChange(ground.lives[level.number - 1], state, change);
      for (const action of actions)
        if (this.controlled.has(ground.levels[number - 1].agentOf(action)))
          state = this.after(level, state, number, action);
    }
    this.estimates.set(level, { base, last: fresh.at(0) ?? estimate.last, state });
    return state;
  }

  /** Applies the action that stands at `level` for a player's action of the coarser level `from`. */
  private after(level: GroundLevel, state: State, from: number, action: GroundAction): State {
    const namesakes = this.ground.links
      .slice(from - 1, level.number - 1)
      .reduce((coarser, { counterparts }) => coarser.flatMap((each) => counterparts.of(each)), [action]);
    const step = namesakes.find((each) => this.mayRun(level, state, each));
    return step ? level.after(state, [step]) : state;
  }
}
