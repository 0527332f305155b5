import { callText } from '../../../../pddl/model';
import { roundedTime } from '../../../../project/clock';
import type { Rule } from '../../../../project/project';
import { factWords, type GroundAction, holds, type State, sameState, setFact } from '../../../../task/task';
import { satisfies } from '../../../../task/transition';
import type { OutsideChange } from '../../site/views';
import type { LevelLife } from './level-life';
import { afterChange, effectOfChange, firingOf } from './outside-change';

/**
 * The world time at which each fact with a lifetime fades, indexed by slot. The entry of a fact that has held from the
 * start is 0 or missing. The array is never modified.
 */
export type Expiries = Float64Array;

export const NO_EXPIRIES: Expiries = new Float64Array(0);

export interface UpkeepChange {
  change: OutsideChange;
  after: State;
}

/** Fires a level's rules and fades its facts, at the end of each turn. */
export class Upkeep {
  private readonly fading: { fact: number; name: string; text: string; slot: number; lifetime: number }[];

  /**
   * `slots` gives each fading fact a number, keyed by its text. All levels share this map, and each adds its own facts.
   */
  constructor(
    private readonly life: LevelLife,
    private readonly slots: Map<string, number>,
  ) {
    const { task } = life.level;
    const lifetimes = new Map(Object.entries(life.project.settings.lifetimes));
    this.fading = task.facts.slice(0, task.basicFactCount).flatMap((call, fact) => {
      const lifetime = lifetimes.get(call.name);
      if (!lifetime) return [];
      const text = callText(call);
      const slot = slots.get(text) ?? slots.set(text, slots.size).size - 1;
      return [{ fact, name: call.name, text, slot, lifetime }];
    });
  }

  named(expiries: Expiries): [fact: string, time: number][] {
    return [...this.slots].flatMap(([text, slot]) => (expiries[slot] ? [[text, expiries[slot]]] : []));
  }

  fromNamed(named: readonly [fact: string, time: number][]): Expiries {
    const times = new Map(named);
    return Float64Array.from(this.slots.keys(), (text) => times.get(text) ?? 0);
  }

  /**
   * Returns the expiries after a turn. A fact's lifetime restarts whenever an action, a rule or an outside change adds
   * it, also by a conditional effect.
   */
  renewed(
    expiries: Expiries,
    turn: { before: State; after: State; actions: readonly GroundAction[]; change?: OutsideChange; end: number },
  ): Expiries {
    if (this.fading.length === 0) return expiries;
    const { task } = this.life.level;
    const added = new Int32Array(factWords(task));
    for (const action of turn.actions) {
      for (const fact of action.adds) setFact(added, fact, true);
      for (const { condition, adds } of action.conditional)
        if (satisfies(task, turn.before, condition)) for (const fact of adds) setFact(added, fact, true);
    }
    if (turn.change) for (const fact of this.addedBy(turn.change, turn.before)) setFact(added, fact, true);
    const isFresh = (fact: number): boolean =>
      holds(turn.after, fact) && (!holds(turn.before, fact) || holds(added, fact));
    const fresh = this.fading.filter(({ fact }) => isFresh(fact));
    if (fresh.length === 0) return expiries;
    const renewed = new Float64Array(this.slots.size);
    renewed.set(expiries);
    for (const { slot, lifetime } of fresh) renewed[slot] = roundedTime(turn.end + lifetime);
    return renewed;
  }

  /**
   * Lists the facts that can fade by `until`: those that hold and expire, and those that would if added after `start`.
   */
  mayFade(state: State, expiries: Expiries, start: number, until: number): number[] {
    return this.fading
      .filter(
        ({ fact, slot, lifetime }) =>
          start + lifetime < until || (holds(state, fact) && (expiries[slot] || lifetime) <= until),
      )
      .map(({ fact }) => fact);
  }

  /**
   * Returns the rules that fire and the facts that fade after a turn from `start` to `end`. Within an alibi, pass
   * `coarser`. What that level handles is then left to it, and nothing happens that it would notice.
   */
  happenings(state: State, expiries: Expiries, start: number, end: number, coarser?: CoarserLevel): UpkeepChange[] {
    const happenings: UpkeepChange[] = [];
    let current = state;
    const offer = (change: OutsideChange, always = false, isReported = false): void => {
      const after = afterChange(this.life, current, change);
      if ((!always && sameState(after, current)) || (!isReported && coarser?.notices(current, after))) return;
      happenings.push({ change, after });
      current = after;
    };
    const faded = this.fading.filter(
      ({ fact, slot, lifetime }) => holds(state, fact) && (expiries[slot] || lifetime) <= end,
    );
    const unseen = faded.filter(({ name }) => !coarser?.life.level.declares({ name, terms: [] }));
    if (unseen.length > 0)
      offer({ kind: 'fade', effect: `(and ${unseen.map(({ text }) => `(not ${text})`).join(' ')})` });
    for (const { rule, times } of dueRules(this.life.project.life.rules, start, end)) {
      const timing = coarser && canFire(coarser.life, rule) ? (coarser.timingOf?.(rule) ?? 'later') : 'unreported';
      if (!canFire(this.life, rule) || timing === 'later') continue;
      const change = firingOf(this.life, rule, current, times);
      if (!change) continue;
      // A rule that changes nothing here may still change what only a finer level has.
      const hasFinerParts = rule.effect.parts.some(({ levels }) => !levels.includes(this.life.level.number));
      offer(change, hasFinerParts || this.restartsLifetime(change, current), timing === 'now');
    }
    return happenings;
  }

  private restartsLifetime(change: OutsideChange, state: State): boolean {
    const { level, project } = this.life;
    const fades = (fact: number): boolean => Object.hasOwn(project.settings.lifetimes, level.task.facts[fact].name);
    return this.fading.length > 0 && this.addedBy(change, state).some(fades);
  }

  private addedBy(change: OutsideChange, state: State): readonly number[] {
    const effect = change.kind === 'fade' ? undefined : effectOfChange(this.life.project, change);
    return effect ? this.life.effectOf(effect, state).adds : [];
  }
}

/**
 * When a rule fires in an alibi. One that the coarser level reported fires at its own time (`now`) or with that report
 * (`later`). Any other fires only if the coarser level would not notice.
 */
export type RuleTiming = 'now' | 'later' | 'unreported';

export interface CoarserLevel {
  life: LevelLife;
  notices(before: State, after: State): boolean;
  /**
   * Says when a rule that the coarser level can fire takes place. By default, all such rules are left to that level's
   * entries.
   */
  timingOf?(rule: Rule): RuleTiming;
}

export function canFire(life: LevelLife, { when, effect }: Rule): boolean {
  return (!when || life.canState(when)) && effect.parts.some(({ levels }) => levels.includes(life.level.number));
}

/**
 * Lists the timed rules that fell due after `start` and up to `end`, ordered by when they last did, then the untimed
 * rules.
 */
export function dueRules(rules: readonly Rule[], start: number, end: number): { rule: Rule; times: number }[] {
  const due: { rule: Rule; times: number; last: number }[] = [];
  for (const rule of rules) {
    if (!rule.timing) {
      due.push({ rule, times: 1, last: Number.MAX_VALUE });
      continue;
    }
    const { first, every } = rule.timing;
    const until = Math.floor(roundedTime((end - first) / every));
    const times = until - Math.floor(roundedTime((start - first) / every));
    if (times > 0) due.push({ rule, times, last: first + until * every });
  }
  return due.sort((first, second) => first.last - second.last);
}
