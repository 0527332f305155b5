import { countText } from '../base/count-text';
import type { Job } from '../base/job';
import { nearestName } from '../base/nearest-name';
import { type ApplyResult, Interpreter } from '../pddl/interpreter/interpreter';
import { type Call, type Condition, callText, type Domain, type Problem, type TypedName } from '../pddl/model';
import { printCondition, printEffect, typesText } from '../pddl/printing/print';
import { TypeHierarchy } from '../pddl/type-hierarchy';

type CallFault = 'unknown-action' | 'wrong-arity' | 'unknown-object' | 'wrong-type';

export type PlanVerdict =
  /** `cost` is the metric's value at the end, or the number of steps without a metric. */
  | { valid: true; steps: number; cost: number }
  | {
      valid: false;
      reason: CallFault | 'precondition' | 'undefined-number';
      /** The number of the failing step, from 1. `locate(plan[step - 1])` gives its place. */
      step: number;
      action: string;
      /** The ground conditions that fail, as PDDL. */
      unmet: string[];
      message: string;
    }
  | { valid: false; reason: 'goal'; steps: number; unmet: string[]; message: string };

const CONDITIONS_IN_MESSAGE = 5;

/** Rounds a cost to twelve digits, so that the order in which it was added up does not show. */
export function shownCost(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

function failureText(unmet: string[]): string {
  const more = unmet.length - CONDITIONS_IN_MESSAGE;
  const listed = unmet.slice(0, CONDITIONS_IN_MESSAGE).join(', ') + (more > 0 ? ` and ${more} more` : '');
  return `${listed} ${unmet.length === 1 ? 'does' : 'do'} not hold`;
}

function conditionTexts(conditions: Condition[]): string[] {
  return [...new Set(conditions.map(printCondition))];
}

function unknownName(what: string, name: string, known: Iterable<string>): string {
  const nearest = nearestName(name, known);
  return `there is no ${what} "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`;
}

/** Returns a function that says why a call is not one of the task's actions, if it is not. */
export function callChecker(
  domain: Domain,
  problemObjects: readonly TypedName[],
): (call: Call) => { reason: CallFault; cause: string } | undefined {
  const actions = new Map(domain.actions.map((action) => [action.name, action]));
  const objects = new Map([...domain.constants, ...problemObjects].map((object) => [object.name, object]));
  const types = new TypeHierarchy(domain);
  return ({ name, terms }) => {
    const parameters = actions.get(name)?.parameters;
    if (!parameters) return { reason: 'unknown-action', cause: unknownName('action', name, actions.keys()) };
    if (terms.length !== parameters.length) {
      const wanted = countText(parameters.length, 'argument');
      return { reason: 'wrong-arity', cause: `"${name}" takes ${wanted}, not ${terms.length}` };
    }
    for (const [index, parameter] of parameters.entries()) {
      const object = objects.get(terms[index]);
      if (!object) return { reason: 'unknown-object', cause: unknownName('object', terms[index], objects.keys()) };
      if (types.fits(object.types, parameter.types)) continue;
      const cause = `"${object.name}" has type ${typesText(object.types)}, but ${parameter.name} takes ${typesText(parameter.types)}`;
      return { reason: 'wrong-type', cause };
    }
    return undefined;
  };
}

function explain(outcome: Extract<ApplyResult, { applicable: false }>): { unmet: string[]; cause: string } {
  if (outcome.reason === 'undefined-number') {
    return { unmet: [], cause: `${printEffect(outcome.effect)} uses a number that has no value, or divides by zero` };
  }
  const unmet = conditionTexts(outcome.unmet);
  return { unmet, cause: failureText(unmet) };
}

/** Runs a plan on the model, without any grounding, so that it checks the planner independently. */
export function validatePlan(domain: Domain, problem: Problem, plan: readonly Call[], job?: Job): PlanVerdict {
  const interpreter = new Interpreter(domain, problem, job);
  const faultOf = callChecker(domain, problem.objects);
  let state = interpreter.state(problem);

  for (const [index, call] of plan.entries()) {
    const step = { valid: false, step: index + 1, action: callText(call) } as const;
    const lead = `step ${step.step}, ${step.action}, cannot run`;
    const fault = faultOf(call);
    if (fault) return { ...step, reason: fault.reason, unmet: [], message: `${lead}: ${fault.cause}` };
    const outcome = interpreter.apply(state, call);
    if (!outcome.applicable) {
      const { unmet, cause } = explain(outcome);
      return { ...step, reason: outcome.reason, unmet, message: `${lead}: ${cause}` };
    }
    state = outcome.state;
  }
  const unmet = conditionTexts(interpreter.unmetConditions(state, problem.goal));
  if (unmet.length === 0) return { valid: true, steps: plan.length, cost: shownCost(interpreter.metricValue(state)) };
  return {
    valid: false,
    reason: 'goal',
    steps: plan.length,
    unmet,
    message: `the goal is not reached: ${failureText(unmet)}`,
  };
}
