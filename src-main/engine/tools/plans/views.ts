/** What the window is told about a plan, found or read from a file. */
import type { Place } from '../../pddl/diagnostic';
import type { ActionView } from '../../regions/planning/site/views';
import type { SolveStatistics } from '../../search/solve';
import type { PlanCost } from '../../search/validate-plan';

export interface PlanView {
  level: number;
  /** The steps that can run, each as early as the causal order allows. */
  turns: ActionView[][];
  /** The agents that act in them. */
  lanes: string[];
}

export interface ValidPlan {
  status: 'valid';
  plan: PlanView;
  cost: PlanCost;
  /** What other tools would refuse in a plan that was read from a file. */
  warnings?: string[];
  optimal: boolean;
  /** The plan in the format of the International Planning Competition. */
  text: string;
  /** The statistics of the search, if the plan was searched for. */
  statistics?: SolveStatistics;
}

export interface InvalidPlan {
  status: 'invalid';
  /** The steps before the fault. */
  plan: PlanView;
  message: string;
  place: Place;
}

/** `undecided` where a limit ended the search; `refused` where the project or the options allow none. */
export interface NoPlan {
  status: 'unsolvable' | 'undecided' | 'refused';
  message: string;
  place?: Place;
}

export type PlanReport = ValidPlan | InvalidPlan | NoPlan;
