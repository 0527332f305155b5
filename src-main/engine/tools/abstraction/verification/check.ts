import type { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { jointStepsFor } from '../../../regions/planning/grounded/alibis/search/joint-steps';
import { membersOf } from '../../../regions/planning/grounded/level/joint-action';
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

export interface PlayedTurn {
  level: number;
  actions: readonly GroundAction[];
}

/** Turns after which a coarse action has no alibi. */
export interface Refutation {
  turns: PlayedTurn[];
  /** The finer level's state after them. */
  state: State;
  /** It may be a joint action. */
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
  /**
   * The coarse turns whose alibi does not follow from the alibis of their actions, since each action alone would break
   * a prohibition that the turn keeps.
   */
  readonly joint: GroundAction[];
  /** The coarse actions that are proved by argument. */
  readonly argued: string[];
  searches = 0;
  /** Actions for which a search met its limit. They are not looked at again. */
  readonly unsettled = new Set<number>();
  /** The keys of alibi.json that call for more joint turns than can be checked. */
  private readonly uncovered: string[];

  constructor(
    { link: { coarse }, project, rules: { prohibitions } }: Refiner,
    arguable: string[],
    readonly limits: PairLimits,
  ) {
    const { actions } = coarse.task;
    const isFree = (action: GroundAction): boolean => !project.settings.controlled.includes(coarse.agentOf(action));
    const { steps, isComplete } = jointStepsFor(
      coarse,
      prohibitions.map(({ coarseFormula }) => coarseFormula),
    );
    this.joint = steps.filter((step) => membersOf(step).every(isFree));
    this.uncovered = isComplete ? [] : [...new Set(prohibitions.map(({ rule }) => (rule ? 'rules' : 'never')))];
    this.argued = isComplete && this.joint.length === 0 ? arguable : [];
    this.open = [...actions.keys()].filter(
      (index) => !this.argued.includes(actions[index].name) && isFree(actions[index]),
    );
  }

  /** The limit that ends the check, once one is passed. */
  get limit(): VerifyLimit | undefined {
    if (this.unsettled.size >= MAX_UNSETTLED) return 'search';
    return this.searches > this.limits.maxSearches ? 'searches' : undefined;
  }

  /** The finding once every state was checked without a fault. */
  get conclusion(): CheckResult {
    if (this.unsettled.size > 0) return { limit: 'search' };
    return this.uncovered.length > 0 ? { limit: 'unmodelled', unmodelled: this.uncovered } : { proved: 'exhaustion' };
  }
}
