import type { SavedControl } from '../formats/control';
import type { ConditionTest, ControlHost, Notice } from './control-host';
import { type ReadCondition, readGameCondition } from './read-condition';

export type GivenGoal = SavedControl['goals'][number];

interface Pursuit extends GivenGoal {
  read: ReadCondition;
  test: ConditionTest;
}

/** The goals that a game has given to agents. An agent pursues them in the order given, before those of the project. */
export class GivenGoals {
  private readonly byAgent = new Map<string, Pursuit[]>();

  constructor(
    private readonly host: ControlHost,
    private readonly tell: (notice: Notice) => void,
  ) {}

  get size(): number {
    return this.byAgent.size;
  }

  /** Without `keep`, the goal ends when it is reached. Giving a goal again keeps its place in the order. */
  give(agent: string, read: ReadCondition, keep: boolean): void {
    const own = this.byAgent.get(agent) ?? [];
    const pursuit = this.pursuitOf({ agent, goal: read.value.text, keep, holds: false }, read);
    const at = own.findIndex((each) => each.read.key === read.key);
    this.replace(agent, at < 0 ? [...own, pursuit] : own.with(at, pursuit));
    this.host.stir(agent, false);
    this.lookAt(agent, this.byAgent.get(agent) ?? []);
  }

  has(agent: string, { key }: ReadCondition): boolean {
    return this.byAgent.get(agent)?.some(({ read }) => read.key === key) ?? false;
  }

  /** Without `read`, all of the agent's given goals are withdrawn. */
  withdraw(agent: string, read?: ReadCondition): void {
    const own = this.byAgent.get(agent);
    if (!own) return;
    this.replace(agent, read ? own.filter((each) => each.read.key !== read.key) : []);
    this.host.stir(agent, false);
  }

  /** Ends the goals of an agent that has left the site. */
  drop(agent: string): void {
    for (const { goal } of this.byAgent.get(agent) ?? [])
      this.tell({ kind: 'goal', time: this.host.time, agent, goal, outcome: 'dropped' });
    this.withdraw(agent);
  }

  list(): GivenGoal[] {
    return [...this.byAgent.values()].flat().map(({ agent, goal, keep, holds }) => ({ agent, goal, keep, holds }));
  }

  look(): void {
    for (const [agent, own] of this.byAgent) this.lookAt(agent, own);
  }

  /** Returns a note for each goal that is lost, because the project no longer has its agent or its words. */
  load(saved: readonly GivenGoal[], isRewound: boolean): string[] {
    const { host } = this;
    return saved.flatMap((given) => {
      const { agent, goal } = given;
      const read = readGameCondition(host.project, goal, agent);
      const fault = host.hasAgent(agent) ? read.errors.at(0)?.message : 'there is no such agent';
      if (fault) return `${agent} no longer has the goal ${goal}: ${fault}`;
      const pursuit = this.pursuitOf({ ...given, holds: given.holds && !isRewound }, read);
      this.replace(agent, [...(this.byAgent.get(agent) ?? []), pursuit]);
      return [];
    });
  }

  private lookAt(agent: string, own: readonly Pursuit[]): void {
    for (const pursuit of own) {
      const holds = pursuit.test();
      if (holds === undefined || holds === pursuit.holds) continue;
      pursuit.holds = holds;
      if (holds) this.tell({ kind: 'goal', time: this.host.time, agent, goal: pursuit.goal, outcome: 'reached' });
      if (holds && !pursuit.keep) this.withdraw(agent, pursuit.read);
      // An agent is woken only by those changes of numbers and of the clock that the project's own goals care about.
      else this.host.stir(agent, false);
    }
  }

  private pursuitOf(given: GivenGoal, read: ReadCondition): Pursuit {
    return { ...given, read, test: this.host.testOf(read.value, given.agent) };
  }

  private replace(agent: string, pursuits: Pursuit[]): void {
    if (pursuits.length > 0) this.byAgent.set(agent, pursuits);
    else this.byAgent.delete(agent);
    this.host.setGoals(
      agent,
      pursuits.map(({ read }) => read.value),
    );
  }
}
