import { callText } from '../../../pddl/model';
import type { Snapshot } from '../../../project/snapshot';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { StateChange } from '../../../regions/planning/site/views';
import { writeNumber } from '../../../task/numbers';
import { type State, setFact } from '../../../task/task';
import { deriveFacts } from '../../../task/transition';

/** The state after some changes. Those of facts and numbers that the level holds fixed are passed over. */
export function changedState(level: GroundLevel, before: State, changes: readonly StateChange[]): State {
  const state = before.slice();
  for (const change of changes) {
    const index = (change.kind === 'number' ? level.numberIndex : level.factIndex).get(change.text);
    if (index === undefined) continue;
    if (change.kind === 'number') writeNumber(level.task, state, index, change.to ?? Number.NaN);
    else setFact(state, index, change.kind === 'added');
  }
  deriveFacts(level.task, state);
  return state;
}

export function packedState(level: GroundLevel, { facts, values }: Snapshot): State {
  const { task } = level;
  const blank = task.initial.slice();
  task.facts.forEach((fact, index) => {
    if (level.declares(fact)) setFact(blank, index, false);
  });
  for (const index of task.numbers.keys()) writeNumber(task, blank, index, Number.NaN);
  return changedState(level, blank, [
    ...facts.map((fact): StateChange => ({ kind: 'added', text: callText(fact) })),
    ...values.map(
      ({ fluent, value }): StateChange => ({ kind: 'number', text: callText(fluent), from: null, to: value }),
    ),
  ]);
}
