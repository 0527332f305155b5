import { type Call, type Condition, callText, type TypedName } from '../../../../pddl/model';
import type { LevelCondition } from '../../../../project/project';
import type { Snapshot } from '../../../../project/snapshot';
import { readNumber } from '../../../../task/numbers';
import { holds, type State } from '../../../../task/task';
import type { CallFilter, SiteState } from '../../site/site-state';
import type { StateChange } from '../../site/views';
import type { LevelLife } from './level-life';

/** A packed state of a ground level, read by name. */
export class GroundState implements SiteState {
  constructor(
    private readonly life: LevelLife,
    private readonly state: State,
    readonly absent: ReadonlySet<string>,
  ) {}

  get level(): number {
    return this.life.level.number;
  }

  snapshot(): Snapshot {
    return this.life.level.snapshot(this.state);
  }

  changing(): Map<string, number | true> {
    const { level } = this.life;
    const found = new Map<string, number | true>();
    level.task.facts.forEach((fact, index) => {
      if (holds(this.state, index) && level.declares(fact)) found.set(callText(fact), true);
    });
    level.task.numbers.forEach((fluent, index) => {
      const value = readNumber(level.task, this.state, index);
      const isDeclared = level.level.domain.functions.some(({ name }) => name === fluent.name);
      if (!Number.isNaN(value) && isDeclared) found.set(callText(fluent), value);
    });
    return found;
  }

  has(fact: Call): boolean {
    return this.life.level.factHolds(this.state, callText(fact));
  }

  value(fluent: Call): number {
    return this.life.level.numberValue(this.state, callText(fluent));
  }

  holds(condition: LevelCondition): boolean {
    return this.life.holds(this.state, condition);
  }

  bindings(variables: readonly TypedName[], condition: Condition): string[][] {
    const { interpreter, named } = this.life.level.interpret(this.state);
    return interpreter
      .bindings(named, variables, condition)
      .map((binding) => variables.map(({ name }) => binding.get(name) ?? ''));
  }

  applicable({ agent, matches, limit }: CallFilter = {}): { calls: Call[]; total: number } {
    const { level } = this.life;
    const actions = level
      .applicable(this.state)
      .filter((action) => (agent === undefined || level.agentOf(action) === agent) && (matches?.(action) ?? true));
    return { calls: level.inAgentOrder(actions).slice(0, limit), total: actions.length };
  }

  changesTo(later: GroundState): StateChange[] {
    return this.life.level.changes(this.state, later.state);
  }
}
