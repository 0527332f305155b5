// A spread gives its copy a hidden class of its own, and each new class that the hot loops meet has them compiled again.
import type { GroundAction, Task } from './task';

/** Copies an action with some changes. The copy has the same hidden class as the actions that grounding makes. */
export function actionWith(action: GroundAction, changes: Partial<GroundAction>): GroundAction {
  const { index, name, terms, precondition, adds, deletes, updates, conditional, cost, charges } = {
    ...action,
    ...changes,
  };
  return { index, name, terms, precondition, adds, deletes, updates, conditional, cost, charges };
}

/** Copies a task with some changes. The copy has the same hidden class as the tasks that grounding makes. */
export function taskWith(task: Task, changes: Partial<Task>): Task {
  const changed = { ...task, ...changes };
  return {
    facts: changed.facts,
    basicFactCount: changed.basicFactCount,
    declaredFactCount: changed.declaredFactCount,
    staticFacts: changed.staticFacts,
    numbers: changed.numbers,
    staticNumbers: changed.staticNumbers,
    actions: changed.actions,
    strata: changed.strata,
    words: changed.words,
    initial: changed.initial,
    goal: changed.goal,
    impossibleGoals: changed.impossibleGoals,
    conditions: changed.conditions,
    metric: changed.metric,
  };
}
