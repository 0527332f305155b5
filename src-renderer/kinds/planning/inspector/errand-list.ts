import type { AlibiStepView, TurnDetail } from '../../../../src-main/engine/regions/planning/site/views';

/** A step of an alibi, together with the finest turn that holds it. */
export interface TimedStep {
  step: AlibiStepView;
  time: number;
  turnId: number;
}

/** One thing that an agent did in an errand turn, which is either a deed or a trip. */
export interface ErrandLine {
  said: AlibiStepView;
  time: number;
  /** The steps that carry it out. A deed has itself as its only step, and a turn that is only proposed has none. */
  steps: TimedStep[];
}

/** Returns each agent's errands in order, each with the steps of the alibi that carry it out. */
export function errandsByAgent({ turn, steps, alibi }: TurnDetail): Map<string, ErrandLine[]> {
  const byAgent = new Map<string, ErrandLine[]>();
  for (const said of steps) {
    const lines = byAgent.get(said.agent) ?? [];
    byAgent.set(said.agent, [...lines, { said, time: said.start ?? turn.start, steps: [] }]);
  }
  for (const [index, finer] of (alibi?.turns ?? []).entries()) {
    const time = turn.alibi?.[index].start ?? turn.start;
    for (const step of finer.steps) {
      const line = byAgent.get(step.agent)?.findLast((each) => each.time <= time);
      line?.steps.push({ step, time, turnId: finer.id });
    }
  }
  return byAgent;
}
