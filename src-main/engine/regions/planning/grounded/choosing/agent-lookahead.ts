import { signatureOf } from '../../../../task/signature';
import type { State, Task } from '../../../../task/task';
import { applyInPlace, isApplicable } from '../../../../task/transition';
import { formulaHolds, type GroundFormula } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';
import { Subtask } from '../level/subtask';

/** What agents with equal spheres share: the task, and two states to work in. */
interface Workshop {
  task: Task;
  start: State;
  state: State;
}

const workshops = new WeakMap<GroundLevel, Map<string, Workshop>>();

function workshopFor(level: GroundLevel, subtask: Subtask): Workshop {
  const task = subtask.task();
  const signature = signatureOf(task);
  const known = workshops.get(level) ?? new Map<string, Workshop>();
  const workshop = known.get(signature) ?? {
    task,
    start: task.initial.slice(),
    state: task.initial.slice(),
  };
  workshops.set(level, known.set(signature, workshop));
  return workshop;
}

/** Tries out one agent's own actions. It costs the same however many other agents there are. */
export class AgentLookahead {
  private readonly subtask: Subtask;
  private readonly workshop: Workshop;
  /** The indices of its actions. */
  private readonly own: readonly number[];

  constructor(level: GroundLevel, agent: string) {
    this.own = level.actionsByAgent.get(agent) ?? [];
    const actions = this.own.map((index) => level.task.actions[index]);
    this.subtask = new Subtask(level, actions, () => true);
    this.workshop = workshopFor(level, this.subtask);
  }

  /** Of some rows of the agent's actions, by index, those that can run and leave the goal true. */
  achieving<Row extends readonly number[]>(start: State, rows: readonly Row[], goal: GroundFormula): Row[] {
    const { task, state } = this.workshop;
    const [ownStart, ownGoal] = [this.ownPart(start), this.subtask.formula(goal, start)];
    return rows.filter((row) => {
      state.set(ownStart);
      for (const action of row) {
        const place = this.own.indexOf(action);
        if (place < 0 || !isApplicable(task, state, place)) return false;
        applyInPlace(task, state, place);
      }
      return formulaHolds(this.workshop, state, ownGoal);
    });
  }

  private ownPart(state: State): State {
    const { start } = this.workshop;
    this.subtask.gather(state, start.fill(0));
    return start;
  }
}
