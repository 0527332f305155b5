import { type Call, callFromText, type Effect, TOTAL_COST } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { isClockFunction } from '../../../project/clock';
import type { Project } from '../../../project/project';
import { givingOf } from '../../../project/travellers';
import { vocabularyOf } from '../../../project/vocabulary';
import type { StateChange } from '../site/views';

/**
 * Returns the PDDL effect that makes some changes, or `undefined` if none needs one. Derived facts, the cost and the
 * clock follow by themselves, and no effect can take a number's value away.
 */
export function effectOfChanges({ levels, settings }: Project, changes: readonly StateChange[]): string | undefined {
  const words = vocabularyOf(levels[levels.length - 1]);
  const parts = changes.flatMap((change): Effect[] => {
    const call: Call = callFromText(change.text);
    if (change.kind !== 'number')
      return words.hasBasicFact(call) ? [{ kind: change.kind === 'added' ? 'add' : 'delete', atom: call }] : [];
    const { to } = change;
    if (to === null || !Number.isFinite(to) || call.name === TOTAL_COST || isClockFunction(call.name, settings.clock))
      return [];
    return words.hasNumber(call) ? givingOf({ facts: [], values: [{ fluent: call, value: to }] }) : [];
  });
  return parts.length > 0 ? printEffect({ kind: 'and', parts }) : undefined;
}
