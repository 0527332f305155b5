import type { Job } from '../../../base/job';
import { Interpreter } from '../../../pddl/interpreter/interpreter';
import { type Call, callText, type Problem, TOTAL_COST } from '../../../pddl/model';
import { printCondition, printDomain, printEffect, printProblem } from '../../../pddl/printing/print';
import type { Level } from '../../../project/project';
import type { Trail } from '../../../regions/planning/site/views';
import { callChecker, costComment } from '../../../search/validate-plan';

type NamedFacts = Pick<Problem, 'facts' | 'values'>;

/** A level as files that need nothing else, by name. */
export function levelFiles({ domain, problem }: Level): Record<'domain.pddl' | 'problem.pddl', string> {
  return { 'domain.pddl': printDomain(domain), 'problem.pddl': printProblem({ ...problem, domainName: domain.name }) };
}

/** A level's problem that begins in another state. */
export function problemFrom({ domain, problem }: Level, state: NamedFacts): Problem {
  const derived = new Set(domain.rules.map(({ name }) => name));
  const isCost = ({ fluent }: Problem['values'][number]): boolean => fluent.name === TOTAL_COST;
  const cost = state.values.find(isCost) ?? problem.values.find(isCost);
  return {
    ...problem,
    domainName: domain.name,
    facts: state.facts.filter(({ name }) => !derived.has(name)),
    values: [...state.values.filter((value) => !isCost(value)), ...(cost ? [cost] : [])],
  };
}

export type HistoryPlan =
  | { text: string; end: NamedFacts }
  /** `call` is the one of the turns that cannot run. */
  | { fault: string; call: Call };

/** Turns from a level's initial state as a plan in the competition's format, if they can be run. */
export function historyPlan({ domain, problem }: Level, turns: readonly (readonly Call[])[], job?: Job): HistoryPlan {
  const interpreter = new Interpreter(domain, problem, job);
  const faultOf = callChecker(domain, problem.objects);
  let state = interpreter.state(problem);
  const lines: string[] = [];
  for (const [index, turn] of turns.entries()) {
    lines.push(`; turn ${index + 1}`);
    for (const call of turn) {
      const failure = (cause: string): HistoryPlan => ({ fault: `${callText(call)} cannot run: ${cause}`, call });
      const fault = faultOf(call);
      if (fault) return failure(fault.cause);
      const outcome = interpreter.apply(state, call);
      if (!outcome.applicable) {
        if (outcome.reason === 'undefined-number') return failure(`${printEffect(outcome.effect)} has no value`);
        return failure(`it needs ${outcome.unmet.map(printCondition).join(' and ')}`);
      }
      state = outcome.state;
      lines.push(callText(call));
    }
  }
  const steps = turns.reduce((sum, turn) => sum + turn.length, 0);
  const cost = problem.metric ? (interpreter.value(state, problem.metric.expression) ?? null) : steps;
  const text = `${[...lines, costComment(cost)].join('\n')}\n`;
  return { text, end: { facts: state.facts(), values: state.values() } };
}

/** The running world's history as a plan. Throws where the level's own actions do not tell all of it. */
export function trailPlan(level: Level, { turns }: Trail): string {
  const untold = turns.findIndex(({ calls, changes }) => calls.length === 0 && changes.length > 0);
  if (untold >= 0) {
    const cause = 'it ran at a finer level, or its state was set';
    throw new Error(`Turn ${untold + 1} has no actions at level ${level.number}: ${cause}.`);
  }
  const plan = historyPlan(
    level,
    turns.map(({ calls }) => calls),
  );
  if ('fault' in plan) throw new Error(`The history is no plan at level ${level.number}: ${plan.fault}.`);
  return plan.text;
}
