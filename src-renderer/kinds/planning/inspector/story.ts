/** Picks out what is worth telling about a history's alibis. */
import type { AlibiStepView, TurnView } from '../../../../src-main/engine/regions/planning/site/views';

export interface AddedStep {
  step: AlibiStepView;
  /** The step's number among the added steps, from 1. */
  number: number;
  /** Why the step was needed, leaving out what an earlier step's reason has already said. */
  reason: string;
}

/** Returns whether a turn's alibi has a step that does more than repeat one of the turn's own actions. */
function addsSteps({ actions, alibi = [] }: TurnView): boolean {
  const own = new Set(actions.map(({ agent, call }) => `${agent} ${call.name}`));
  return alibi.some((finer) => finer.actions.some(({ agent, call }) => !own.delete(`${agent} ${call.name}`)));
}

/**
 * Returns the latest turn whose alibi adds steps, preferring coarser levels. Failing that, it returns the latest turn
 * that has an alibi.
 */
export function latestStory(turns: readonly TurnView[]): TurnView | undefined {
  return latestAdding(turns) ?? turns.findLast((turn) => turn.alibi);
}

function latestAdding(turns: readonly TurnView[]): TurnView | undefined {
  const finer = turns.flatMap((turn) => turn.alibi ?? []);
  return turns.findLast(addsSteps) ?? (finer.length > 0 ? latestAdding(finer) : undefined);
}

export function addedSteps(steps: readonly AlibiStepView[]): AddedStep[] {
  const said = new Set<string>();
  return steps
    .filter((step) => step.reason)
    .map((step, index) => {
      const clauses = step.reason?.split('; ') ?? [];
      const fresh = clauses.filter((clause) => !said.has(clause));
      for (const clause of clauses) said.add(clause);
      return { step, number: index + 1, reason: (fresh.length > 0 ? fresh : clauses.slice(-1)).join('; ') };
    });
}
