import type { Domain } from '../../../../pddl/model';
import type { GroundAction, Task } from '../../../../task/task';
import { WORLD_AGENT } from '../../site/views';

/**
 * Says which agent each action of a level belongs to. A *lane* is an agent's index, and has one action in a turn at
 * most.
 */
export class AgentLanes {
  /** The name of each lane: the agents in order, then `WORLD_AGENT`, then any other object that an `:agent` names. */
  readonly names: string[];
  readonly ofAction: Int32Array;
  /** The indices of each agent's actions in the task. Agents without any action are not listed. */
  readonly actionsByAgent = new Map<string, number[]>();
  private readonly byName: Map<string, number>;
  private readonly masks = new WeakMap<ReadonlySet<string>, Uint8Array>();
  private naming: Map<string, number[]> | undefined;

  constructor(
    domain: Domain,
    private readonly task: Task,
    agents: readonly string[],
  ) {
    const isAgent = new Set(agents);
    this.names = [...agents, WORLD_AGENT];
    this.byName = new Map(this.names.map((name, lane) => [name, lane]));
    const declaredPosition = new Map(
      domain.actions.map(({ name, parameters, agents: [agent] }) => [
        name,
        parameters.findIndex((parameter) => parameter.name === agent),
      ]),
    );
    this.ofAction = Int32Array.from(task.actions, ({ name, terms }, index) => {
      const position = declaredPosition.get(name) ?? -1;
      const agent = (position >= 0 ? terms[position] : terms.find((term) => isAgent.has(term))) ?? WORLD_AGENT;
      if (this.actionsByAgent.get(agent)?.push(index) === undefined) this.actionsByAgent.set(agent, [index]);
      if (!this.byName.has(agent)) this.byName.set(agent, this.names.push(agent) - 1);
      return this.laneOf(agent);
    });
  }

  /** Returns an agent's lane, or -1 if it has none. */
  laneOf(agent: string): number {
    return this.byName.get(agent) ?? -1;
  }

  inOrder(actions: readonly GroundAction[]): GroundAction[] {
    const { ofAction } = this;
    const isInOrder = actions.every(({ index }, at) => at === 0 || ofAction[actions[at - 1].index] <= ofAction[index]);
    return isInOrder ? [...actions] : [...actions].sort((one, other) => ofAction[one.index] - ofAction[other.index]);
  }

  /**
   * Returns a mask with 1 for each action that names one of the objects. It is cached, so the set must not change later.
   */
  actionsNaming(agents: ReadonlySet<string>): Uint8Array {
    let mask = this.masks.get(agents);
    if (!mask) {
      mask = new Uint8Array(this.task.actions.length);
      this.naming ??= this.actionsByTerm();
      for (const agent of agents) for (const action of this.naming.get(agent) ?? []) mask[action] = 1;
      this.masks.set(agents, mask);
    }
    return mask;
  }

  private actionsByTerm(): Map<string, number[]> {
    const naming = new Map<string, number[]>();
    for (const { terms, index } of this.task.actions)
      for (const term of terms) if (naming.get(term)?.push(index) === undefined) naming.set(term, [index]);
    return naming;
  }
}
