import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import type { RefinementFailure } from '../../../regions/planning/site/views';
import type { GroundAction, State } from '../../../task/task';
import type { VerifyLimit } from './verdict';

const MAX_UNSETTLED = 4;

export interface PairLimits {
  maxStates: number;
  maxSearches: number;
  /** The share of the project's state limit that one search may spend. */
  effort: number;
}

/** Finer turns that lead to a state from which a coarse action has no alibi. */
export interface Refutation {
  turns: GroundAction[][];
  state: State;
  action: GroundAction;
  /** Where a run has named them already. */
  obstacles?: RefinementFailure['obstacles'];
}

export type CheckResult =
  { proved: 'argument' | 'exhaustion' } | { refuted: Refutation } | { limit: VerifyLimit; unmodelled?: string[] };

/** The check of one pair of levels. It pauses often, so that pairs can take turns and be stopped. */
export interface Check {
  readonly refiner: Refiner;
  readonly argued: string[];
  readonly ignored: string[];
  readonly states: number;
  readonly sampled: number;
  run(): Generator<void, CheckResult>;
}

/** What a check has to look at, has spent, and could not settle. */
export class CheckProgress {
  /** The coarse actions that the engine may choose and no argument proves, by index. */
  readonly open: number[];
  searches = 0;
  /** Actions for which a search met its limit. They are not looked at again. */
  readonly unsettled = new Set<number>();

  constructor(
    { link, project }: Refiner,
    argued: readonly string[],
    readonly limits: PairLimits,
  ) {
    const { actions } = link.coarse.task;
    this.open = [...actions.keys()].filter(
      (index) =>
        !argued.includes(actions[index].name) &&
        !project.settings.controlled.includes(link.coarse.agentOf(actions[index])),
    );
  }

  /** The limit that ends the check, once one is passed. */
  get limit(): VerifyLimit | undefined {
    if (this.unsettled.size >= MAX_UNSETTLED) return 'search';
    return this.searches > this.limits.maxSearches ? 'searches' : undefined;
  }

  /** The finding once every state was checked without a fault. */
  get conclusion(): CheckResult {
    return this.unsettled.size > 0 ? { limit: 'search' } : { proved: 'exhaustion' };
  }
}
