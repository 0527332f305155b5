import { LimitError } from '../engine/base/job';
import type { Paced } from '../engine/base/paced';
import { Refusal } from '../engine/base/refusal';
import type { World } from '../engine/world/world';

/** A task holds a copy of a part of the run, so a game that forgets its tasks is told before memory runs out. */
const MOST_OPEN_TASKS = 1000;

interface OpenTask {
  work: Paced<unknown>;
  outcome?: { result: unknown } | { error: unknown };
}

/** The calls that a game has begun and not yet finished or cancelled. They are no part of the run. */
export class Tasks {
  private readonly open = new Map<number, OpenTask>();
  private count = 0;
  private isTimeUp = (): boolean => false;

  /** `start` does at once all that depends on the present. Its work pauses at the latest when `isTimeUp` says so. */
  begin(start: (isTimeUp: () => boolean) => Paced<unknown>): number {
    if (this.open.size >= MOST_OPEN_TASKS)
      throw new LimitError('size', `${MOST_OPEN_TASKS} tasks are open; finish or cancel some first`);
    const work = start(() => this.isTimeUp());
    this.open.set(++this.count, { work });
    return this.count;
  }

  /** Works on the oldest tasks first, until time is up, and says whether all are ready. */
  prepare(isTimeUp: () => boolean): boolean {
    for (const task of this.open.values()) if (!this.work(task, isTimeUp)) return false;
    return true;
  }

  isReady(id: number): boolean {
    return this.find(id).outcome !== undefined;
  }

  /** Does the work that is left, and returns the result or throws the error. */
  finish(id: number): unknown {
    const task = this.find(id);
    this.open.delete(id);
    this.work(task, () => false);
    if (task.outcome && 'error' in task.outcome) throw task.outcome.error;
    return task.outcome?.result;
  }

  cancel(id: number): void {
    this.find(id).work.return(undefined);
    this.open.delete(id);
  }

  private find(id: number): OpenTask {
    const task = this.open.get(id);
    if (task) return task;
    throw new Refusal(id <= this.count ? `task ${id} was already finished or cancelled` : `there is no task ${id}`);
  }

  private work(task: OpenTask, isTimeUp: () => boolean): boolean {
    this.isTimeUp = isTimeUp;
    try {
      while (!task.outcome && !isTimeUp()) {
        const step = task.work.next();
        if (step.done) task.outcome = { result: step.value };
      }
    } catch (error) {
      task.outcome = { error };
    }
    return task.outcome !== undefined;
  }
}

const tasksByWorld = new WeakMap<World, Tasks>();

export function tasksOf(world: World): Tasks {
  const tasks = tasksByWorld.get(world) ?? new Tasks();
  tasksByWorld.set(world, tasks);
  return tasks;
}
