import { type Job, throwIfStopped } from '../../../base/job';
import { type Call, callText } from '../../../pddl/model';
import { Planner } from '../../../search/planner';
import { type GroundCondition, holds, NO_CONDITION, type State, type Task } from '../../../task/task';
import { applyInPlace } from '../../../task/transition';
import { StateSweep } from '../sampling/sweep';

const SWEPT_STATES = 4000;
const SEARCHED_STATES = 2500;
const GOAL_STATES = 100_000;

export type GoalReach = 'reachable' | 'unreachable' | 'unknown';

function reachOf(
  planner: Planner,
  goal: GroundCondition | undefined,
  maxStates: number,
  job: Job,
): number[] | Exclude<GoalReach, 'reachable'> {
  const outcome = goal && planner.search({ goal, maxStates, job });
  throwIfStopped(job);
  if (outcome?.status === 'solved') return outcome.plan;
  return outcome?.status === 'limit' ? 'unknown' : 'unreachable';
}

export function goalReach(task: Task, job: Job): GoalReach {
  const found = reachOf(new Planner(task), task.goal, GOAL_STATES, job);
  return typeof found === 'string' ? found : 'reachable';
}

/** Knows which facts of a task can come to differ from how they start, as far as short searches can tell. */
export class Outcomes {
  private readonly changed: State;
  private readonly index: Map<string, number>;
  private readonly planner: Planner;
  private readonly isExhausted: boolean;
  private readonly failed = new Set<number>();

  constructor(
    private readonly task: Task,
    private readonly job: Job,
  ) {
    this.changed = new Int32Array(task.words);
    this.index = new Map(task.facts.map((fact, index) => [callText(fact), index]));
    this.planner = new Planner(task);
    const sweep = new StateSweep(task, SWEPT_STATES);
    for (let state = sweep.next(); state; state = sweep.next()) this.note(state);
    this.isExhausted = !sweep.isCut;
  }

  canChange(call: Call): boolean {
    const { task, changed } = this;
    const fact = this.index.get(callText(call));
    if (fact === undefined) return false;
    if (holds(changed, fact) || this.isExhausted || this.failed.has(fact)) return holds(changed, fact);
    const goal = { ...NO_CONDITION, [holds(task.initial, fact) ? 'negative' : 'positive']: [fact] };
    const plan = reachOf(this.planner, goal, SEARCHED_STATES, this.job);
    if (typeof plan === 'string') this.failed.add(fact);
    const state = task.initial.slice();
    for (const action of typeof plan === 'string' ? [] : plan) {
      applyInPlace(task, state, action);
      this.note(state);
    }
    return holds(changed, fact);
  }

  private note(state: State): void {
    for (let word = 0; word < state.length; word++) this.changed[word] |= state[word] ^ this.task.initial[word];
  }
}
