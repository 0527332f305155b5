import type { NamedState } from '../../../src-main/engine/pddl/interpreter/named-state';
import { type Call, callFromText, callText } from '../../../src-main/engine/pddl/model';
import { bindParameters, substituteCall } from '../../../src-main/engine/pddl/substitute';
import { readsOf, simpleEffects } from '../../../src-main/engine/pddl/walk';
import type { Project, Rule } from '../../../src-main/engine/project/project';
import { stateText } from './brute-force';
import { PlainLevel } from './history-oracle';

/** A state, with the seconds that each of its fading facts has left. */
interface Moment {
  state: NamedState;
  left: Record<string, number>;
}

const texts = new WeakMap<NamedState, string>();
const textOf = (state: NamedState) => texts.get(state) ?? (texts.set(state, stateText(state)).get(state) as string);
const keyOf = ({ state, left }: Moment) => `${textOf(state)} ${Object.entries(left).sort()}`;
const distinct = (moments: Moment[]) => [...new Map(moments.map((moment) => [keyOf(moment), moment])).values()];

/** The rules of a turn at one level, on the interpreter, for the worlds of `complicatedWorld`. */
class Turns extends PlainLevel {
  private readonly known = new Map<string, { calls: Call[]; state: NamedState }[]>();
  private readonly clashes = new Map<string, boolean>();

  constructor(
    private readonly project: Project,
    readonly number: number,
  ) {
    super(project.levels[number - 1]);
  }

  /** Every turn: nobody acts, one agent does, or both do and neither changes what the other mentions. */
  from(state: NamedState) {
    const key = textOf(state);
    const options = this.known.has(key) ? [] : this.interpreter.applicableActions(state);
    // Pairs matter only to a prohibition. Elsewhere, leaving them out can only make the oracle find fewer alibis.
    const pairs = (this.project.never.length > 0 ? options : []).flatMap((first) =>
      options
        .filter((second) => first.terms[0] < second.terms[0] && !this.clash(first, second))
        .map((second) => [first, second]),
    );
    const turns =
      this.known.get(key) ??
      [[], ...options.map((call) => [call]), ...pairs].map((calls) => ({
        calls,
        state: this.afterTurn(state, calls) as NamedState,
      }));
    this.known.set(key, turns);
    return turns;
  }

  fades({ state: before, left }: Moment, calls: Call[], state: NamedState): Moment {
    const { lifetimes } = this.project.settings;
    if (Object.keys(lifetimes).length === 0) return { state, left };
    const added = calls
      .flatMap((call) => this.writes(call).filter(({ kind }) => kind === 'add'))
      .map(({ text }) => text);
    const timed = state
      .facts()
      .filter(({ name }) => name in lifetimes)
      .map((fact): [string, number] => {
        const [text, lifetime] = [callText(fact), lifetimes[fact.name]];
        const isFresh = added.includes(text) || !before.has(fact);
        return [text, isFresh ? lifetime : (left[text] ?? lifetime) - this.level.turnSeconds];
      });
    const faded = timed.filter(([, seconds]) => seconds <= 0).map(([text]) => `(not ${text})`);
    return {
      state: faded.length > 0 ? this.afterEffect(state, faded.join(' ')) : state,
      left: Object.fromEntries(timed.filter(([, seconds]) => seconds > 0)),
    };
  }

  hasRule({ when, effect }: Rule) {
    return [when, ...effect.parts].every((part) => part?.levels.includes(this.number));
  }

  /** Tells whether the rule would fire and change something. */
  setsOff(rule: Rule, state: NamedState) {
    if (!rule.when || !this.hasRule(rule) || !this.interpreter.holds(state, rule.when.condition)) return false;
    return stateText(this.afterEffect(state, rule.effect.text)) !== stateText(state);
  }

  agrees(said: NamedState, finer: NamedState) {
    const found = this.projectionOf(finer);
    const facts = (state: NamedState) => state.facts().map(callText).sort().join();
    const isNear = ({ fluent, value }: ReturnType<NamedState['values']>[number], index: number) =>
      Math.abs(value - found.values()[index].value) <= (this.project.settings.tolerance[fluent.name] ?? 0);
    return facts(found) === facts(said) && said.values().every(isNear);
  }

  private declarationOf(call: Call) {
    const action = this.level.domain.actions.filter(({ name }) => name === call.name)[0];
    return { action, binding: bindParameters(action.parameters, call.terms) };
  }

  private writes(call: Call) {
    const { action, binding } = this.declarationOf(call);
    return simpleEffects(action.effect).map(({ effect }) => ({
      kind: effect.kind,
      text: callText(substituteCall(effect.kind === 'numeric' ? effect.fluent : effect.atom, binding)),
    }));
  }

  private clash(...calls: [Call, Call]) {
    const key = calls.map(callText).join();
    if (!this.clashes.has(key)) this.clashes.set(key, this.mentionWrites(calls));
    return this.clashes.get(key);
  }

  private mentionWrites(calls: [Call, Call]) {
    return [calls, calls.toReversed()].some(([writer, other]) => {
      const { action, binding } = this.declarationOf(other);
      const read = readsOf(action.precondition).facts.map((fact) => callText(substituteCall(fact, binding)));
      return this.writes(writer).some(
        ({ kind, text }) =>
          read.includes(text) || this.writes(other).some((each) => each.text === text && each.kind !== kind),
      );
    });
  }
}

/**
 * Tells by brute force whether the last turns of a history, which ran at its coarsest level, have alibis down to level
 * `target`. The turns before them ran at finer levels. With time, each turn needs an alibi of its own that fits into
 * it. Without time, one alibi of any length may cover them all.
 */
export function hasAlibis(project: Project, turns: { level: number; actions: string[] }[], target: number) {
  const levels = project.levels.map(({ number }) => new Turns(project, number));
  const coarse = levels[turns[turns.length - 1].level - 1];
  const moments = levels.map(({ state }): Moment => ({ state, left: {} }));
  let time = 0;
  const told: { said: NamedState; fired: Rule[]; seconds: number }[] = [];
  for (const { level, actions } of turns) {
    const [running, before, calls] = [levels[level - 1], moments[level - 1], actions.map(callFromText)];
    const moment = running.fades(before, calls, running.afterTurn(before.state, calls) as NamedState);
    const fired = project.life.rules.filter((rule) => running.setsOff(rule, moment.state));
    const seconds = running.level.turnSeconds - (time % running.level.turnSeconds);
    time += seconds;
    if (running === coarse) told.push({ said: moment.state, fired, seconds });
    const state = fired.reduce((now, { effect }) => running.afterEffect(now, effect.text), moment.state);
    moments[level - 1] = { ...moment, state };
    for (const coarser of levels.slice(0, level - 1))
      moments[coarser.number - 1] = { state: coarser.projectionOf(state), left: {} };
  }
  const fine = levels[coarse.number];
  const isTimed = coarse.level.turnSeconds > fine.level.turnSeconds;

  const ends = (level: Turns, starts: Moment[], said: NamedState[], fired: Rule[], beats = 0) =>
    starts.flatMap((start) => {
      const binding = project.never.filter(
        ({ condition, levels: stating }) =>
          !level.interpreter.holds(start.state, condition) &&
          !(stating.includes(coarse.number) && said.some((state) => coarse.interpreter.holds(state, condition))),
      );
      const shared = project.life.rules.filter((rule) => coarse.hasRule(rule));
      const triggers = shared.filter((rule) => !fired.includes(rule) && !level.setsOff(rule, start.state));
      // A rule that the coarser level cannot test must not be set off, unless that level reports such a change itself.
      const isReported = ({ effect }: Rule) => {
        const names = effect.parts.flatMap((part) => (part.effect.kind === 'numeric' ? [] : part.effect.atom.name));
        const of = (state: NamedState) =>
          String(
            state
              .facts()
              .filter(({ name }) => names.includes(name))
              .map(callText)
              .sort(),
          );
        return said.some((state) => of(state) !== of(coarse.projectionOf(start.state)));
      };
      const next = (moment: Moment) =>
        level.from(moment.state).flatMap(({ calls, state }) => {
          if (binding.some(({ condition }) => level.interpreter.holds(state, condition))) return [];
          if (triggers.some((rule) => level.setsOff(rule, state))) return [];
          const after = level.fades(moment, calls, state);
          for (const rule of project.life.rules.filter((each) => !shared.includes(each))) {
            const changed = level.setsOff(rule, after.state) && level.afterEffect(after.state, rule.effect.text);
            if (changed && coarse.agrees(coarse.projectionOf(after.state), changed)) after.state = changed;
            else if (changed && !level.setsOff(rule, start.state) && !isReported(rule)) return [];
          }
          return [after];
        });
      if (isTimed) return Array.from({ length: beats }).reduce<Moment[]>((now) => distinct(now.flatMap(next)), [start]);
      const reached = new Map([[keyOf(start), start]]);
      for (const [, moment] of reached) for (const each of next(moment)) reached.set(keyOf(each), each);
      return [...reached.values()];
    });

  let candidates = [moments[fine.number - 1]];
  const isTimeless = !isTimed && project.life.rules.length === 0;
  for (const group of isTimeless ? [told] : told.map((turn) => [turn])) {
    const { said, fired, seconds } = group[group.length - 1];
    candidates = distinct(
      ends(
        fine,
        candidates,
        group.map((turn) => turn.said),
        fired,
        seconds / fine.level.turnSeconds,
      ),
    )
      .filter(({ state }) => coarse.agrees(said, state))
      .map(({ state, left }) => ({
        left,
        state: fired.reduce((now, { effect }) => fine.afterEffect(now, effect.text), state),
      }));
  }
  if (target === fine.number) return candidates.length > 0;
  const finest = ends(levels[target - 1], [moments[target - 1]], [], []);
  return candidates.some((middle) => finest.some(({ state }) => fine.agrees(middle.state, state)));
}
