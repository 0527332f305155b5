import { expect } from 'vitest';
import { Interpreter } from '../../../src-main/engine/pddl/interpreter/interpreter';
import type { NamedState } from '../../../src-main/engine/pddl/interpreter/named-state';
import { type Call, callFromText, callText } from '../../../src-main/engine/pddl/model';
import { agentsOf } from '../../../src-main/engine/project/agents';
import type { Level, Project } from '../../../src-main/engine/project/project';
import type { TurnRecord } from '../../../src-main/engine/regions/planning/inspection/history-file';
import { stateText } from './brute-force';

function permutations<T>(items: T[]): T[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/** One level, run by the interpreter alone. */
export class PlainLevel {
  readonly interpreter: Interpreter;
  state: NamedState;

  constructor(readonly level: Level) {
    this.interpreter = new Interpreter(level.domain, level.problem);
    this.state = this.interpreter.state(level.problem);
  }

  /** The paper's rule: the state after a turn whose actions run in every order with one result, else nothing. */
  afterTurn(state: NamedState, calls: Call[]) {
    const results = permutations(calls).map((order) =>
      order.reduce<NamedState | undefined>((current, call) => {
        const outcome = current && this.interpreter.apply(current, call);
        return outcome?.applicable ? outcome.state : undefined;
      }, state),
    );
    return results.every((result) => result && stateText(result) === stateText(results[0] ?? result))
      ? results[0]
      : undefined;
  }

  /** For an effect of plain literals, of which the level takes those that it declares. */
  afterEffect(state: NamedState, effect: string) {
    const literals = [...effect.matchAll(/(\(not )?(\([^()]*\))/g)]
      .map(([, not, text]) => ({ isAdded: !not, text, fact: callFromText(text) }))
      .filter(({ fact }) => this.level.domain.predicates.some(({ name }) => name === fact.name));
    const kept = state.facts().filter((fact) => !literals.some(({ text }) => text === callText(fact)));
    const added = literals.filter(({ isAdded }) => isAdded).map(({ fact }) => fact);
    return this.interpreter.state({ facts: [...kept, ...added], values: state.values() });
  }

  /** For levels that share their objects. */
  projectionOf(finer: NamedState) {
    const { predicates, functions, rules } = this.level.domain;
    const declared = new Set([...predicates, ...functions].map(({ name }) => name));
    for (const { name } of rules) declared.delete(name);
    return this.interpreter.state({
      facts: finer.facts().filter(({ name }) => declared.has(name)),
      values: finer.values().filter(({ fluent }) => declared.has(fluent.name)),
    });
  }
}

/** Replays a history by the rules of turns and alibis, and fails the test where it breaks one. Gives each entry's outcome. */
export function expectConsistent(project: Project, turns: TurnRecord[]) {
  const levels = project.levels.map((level) => new PlainLevel(level));
  const agents = agentsOf(project);
  const unexplained = levels.map(() => 0);
  const outcomes: { turn: TurnRecord; state: NamedState }[] = [];
  const replay = (turn: TurnRecord) => {
    const index = turn.level - 1;
    const level = levels[index];
    const calls = turn.actions.map(callFromText);
    const after = turn.change?.effect
      ? level.afterEffect(level.state, turn.change.effect)
      : level.afterTurn(level.state, calls);
    if (!after) throw new Error(`${turn.actions} is no turn`);
    expect(new Set(calls.map(({ terms }) => terms.find((term) => agents.has(term)))).size).toBe(calls.length);
    level.state = after;
    outcomes.push({ turn, state: after });
    unexplained[index]++;
    if (!turn.alibi) return;
    expect(turn.covers ?? 1).toBe(unexplained[index]);
    unexplained[index] = 0;
    for (const finer of turn.alibi) {
      expect(finer.level).toBe(turn.level + 1);
      replay(finer);
    }
    const reached = level.projectionOf(levels[index + 1].state);
    const binding = reached
      .facts()
      .filter((fact) => level.state.has(fact) || !project.settings.allowExtra.includes(fact.name));
    expect(binding.map(callText).sort()).toEqual(level.state.facts().map(callText).sort());
    expect(stateText(level.interpreter.state({ facts: level.state.facts(), values: reached.values() }))).toBe(
      stateText(level.state),
    );
  };
  for (const turn of turns) {
    expect(unexplained.slice(0, turn.level - 1).filter(Boolean)).toEqual([]);
    replay(turn);
    for (let index = turn.level - 2; index >= 0; index--)
      levels[index].state = levels[index].projectionOf(levels[index + 1].state);
  }
  return outcomes;
}
