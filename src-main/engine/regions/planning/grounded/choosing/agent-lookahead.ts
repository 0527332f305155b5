import { signatureOf } from '../../../../task/signature';
import type { State, Task } from '../../../../task/task';
import { applyInPlace, isApplicable } from '../../../../task/transition';
import { formulaHolds, type GroundFormula } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';
import { Subtask } from '../level/subtask';

/** What agents with equal subtasks share: the task, and two states to work in. */
interface Workspace {
  task: Task;
  start: State;
  state: State;
}

const workspaces = new WeakMap<GroundLevel, Map<string, Workspace>>();

function workspaceFor(level: GroundLevel, subtask: Subtask): Workspace {
  const task = subtask.task();
  const signature = signatureOf(task);
  const known = workspaces.get(level) ?? new Map<string, Workspace>();
  const workspace = known.get(signature) ?? {
    task,
    start: task.initial.slice(),
    state: task.initial.slice(),
  };
  workspaces.set(level, known.set(signature, workspace));
  return workspace;
}

/** Tries out one agent's own actions. It costs the same however many other agents there are. */
export class AgentLookahead {
  private readonly subtask: Subtask;
  private readonly workspace: Workspace;
  /** The indices of its actions. */
  private readonly own: readonly number[];

  constructor(level: GroundLevel, agent: string) {
    this.own = level.actionsByAgent.get(agent) ?? [];
    const actions = this.own.map((index) => level.task.actions[index]);
    this.subtask = new Subtask(level, actions, () => true);
    this.workspace = workspaceFor(level, this.subtask);
  }

  /** Filters sequences of the agent's actions down to those that can run and that leave the goal true. */
  achieving<Row extends readonly number[]>(start: State, rows: readonly Row[], goal: GroundFormula): Row[] {
    const { task, state } = this.workspace;
    const [ownStart, ownGoal] = [this.ownPart(start), this.subtask.formula(goal, start)];
    return rows.filter((row) => {
      state.set(ownStart);
      for (const action of row) {
        const place = this.own.indexOf(action);
        if (place < 0 || !isApplicable(task, state, place)) return false;
        applyInPlace(task, state, place);
      }
      return formulaHolds(this.workspace, state, ownGoal);
    });
  }

  private ownPart(state: State): State {
    const { start } = this.workspace;
    this.subtask.gather(state, start.fill(0));
    return start;
  }
}
