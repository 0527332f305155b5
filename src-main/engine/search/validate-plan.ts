import { countText } from '../base/count-text';
import type { Job } from '../base/job';
import { nearestName } from '../base/nearest-name';
import { type ApplyResult, Interpreter } from '../pddl/interpreter/interpreter';
import {
  type Call,
  type Condition,
  callText,
  type Domain,
  type PlanStep,
  type Problem,
  type TypedName,
} from '../pddl/model';
import { printCondition, printEffect, typesText } from '../pddl/printing/print';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { updateClash } from '../pddl/update-clash';
import { type EffectiveStep, Interference } from './interference';

type CallFault = 'unknown-action' | 'wrong-arity' | 'unknown-object' | 'wrong-type';
type StepFault = CallFault | 'precondition' | 'undefined-number' | 'interference';

/** The metric's value at the end, or the number of steps without a metric. It is `null` if the metric has no value. */
export type PlanCost = number | null;

/** Something about a step, counted from 1, that other tools would refuse. Each action is warned of once. */
export interface PlanWarning {
  step: number;
  message: string;
}

export type PlanVerdict =
  | { valid: true; steps: number; cost: PlanCost; warnings?: PlanWarning[] }
  | {
      valid: false;
      reason: StepFault;
      /** The number of the failing step, from 1. `locate(plan[step - 1])` gives its place. */
      step: number;
      action: string;
      /** The ground conditions that fail, as PDDL. */
      unmet: string[];
      message: string;
    }
  | { valid: false; reason: 'goal'; steps: number; unmet: string[]; message: string };

const ITEMS_IN_MESSAGE = 5;

/** Rounds a cost to twelve digits, so that the order in which it was added up does not show. */
export function shownCost(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

/** Returns the comment that ends the file of a plan. */
export function costComment(cost: PlanCost): string {
  return cost === null ? '; the metric has no value' : `; cost = ${cost}`;
}

/** Lists the first few texts, and counts the rest. */
export function listText(texts: string[]): string {
  const more = texts.length - ITEMS_IN_MESSAGE;
  return texts.slice(0, ITEMS_IN_MESSAGE).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function failureText(unmet: string[]): string {
  return `${listText(unmet)} ${unmet.length === 1 ? 'does' : 'do'} not hold`;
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

/**
 * Runs a plan on the model, without any grounding, so that it checks the planner independently. Steps at one time must
 * each be able to run before any of them has, and must not interfere, so that their order makes no difference.
 */
export function validatePlan(domain: Domain, problem: Problem, plan: readonly PlanStep[], job?: Job): PlanVerdict {
  const interpreter = new Interpreter(domain, problem, job);
  const interference = new Interference(domain, problem.objects);
  const faultOf = callChecker(domain, problem.objects);
  const warnings = new Map<string, PlanWarning>();
  let state = interpreter.state(problem);
  let before = state;
  let simultaneous: EffectiveStep[] = [];

  for (const [index, call] of plan.entries()) {
    if (call.time === undefined || call.time !== plan[index - 1]?.time) [before, simultaneous] = [state, []];
    const action = callText(call);
    const lead = `step ${index + 1}, ${action}`;
    const failure = (reason: StepFault, cause: string, unmet: string[] = []): PlanVerdict => {
      const company =
        simultaneous.length > 0
          ? ` at the same time as ${listText(simultaneous.map((other) => callText(other.call)))}`
          : '';
      return {
        valid: false,
        step: index + 1,
        action,
        reason,
        unmet,
        message: `${lead}, cannot run${company}: ${cause}`,
      };
    };
    const fault = faultOf(call);
    if (fault) return failure(fault.reason, fault.cause);
    let outcome = interpreter.apply(before, call);
    if (outcome.applicable) {
      const step = { call, effects: outcome.effects };
      for (const other of simultaneous) {
        const cause = interference.between(other, step);
        if (cause) return failure('interference', cause);
      }
      if (state !== before) outcome = interpreter.apply(state, call);
    }
    if (!outcome.applicable) {
      const { unmet, cause } = explain(outcome);
      return failure(outcome.reason, cause, unmet);
    }
    const clash = updateClash(outcome.effects);
    if (clash && !warnings.has(call.name))
      warnings.set(call.name, { step: index + 1, message: `in ${lead}, ${clash.message}` });
    simultaneous.push({ call, effects: outcome.effects });
    state = outcome.state;
  }
  const steps = plan.length;
  const unmet = conditionTexts(interpreter.unmetConditions(state, problem.goal));
  if (unmet.length > 0)
    return { valid: false, reason: 'goal', steps, unmet, message: `the goal is not reached: ${failureText(unmet)}` };
  const value = interpreter.metricValue(state);
  const cost = value === undefined ? null : shownCost(value);
  return { valid: true, steps, cost, ...(warnings.size > 0 && { warnings: [...warnings.values()] }) };
}
