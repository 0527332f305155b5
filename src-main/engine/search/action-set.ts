import type { Paced } from '../base/paced';
import { SuccessorGenerator } from '../task/successors';
import { type GroundCondition, isTrivial, type State, type Task } from '../task/task';
import { Exploration, type OperatorCosts, operatorCosts, type TieBreak, UNREACHED } from './heuristics/exploration';
import { GoalCost } from './heuristics/goal-cost';
import { GoalCount } from './heuristics/goal-count';
import type { Heuristic, SearchGuide } from './heuristics/heuristic';
import { LandmarkCount } from './heuristics/landmark-count';
import { LandmarkCut } from './heuristics/landmark-cut';
import { findLandmarks } from './heuristics/landmarks';
import { inverted, type Lists } from './heuristics/lists';
import { Lookahead } from './heuristics/lookahead';
import { Novelty } from './heuristics/novelty';
import { relax } from './heuristics/relaxation';
import { RelaxedGoal } from './heuristics/relaxed-goal';
import { RelaxedPlan } from './heuristics/relaxed-plan';
import type { HeuristicName } from './space/request';

/** What a heuristic takes an action to cost: one step, the task's cost, or the caller's. */
export type CostKind = 'steps' | 'task' | ArrayLike<number>;

/** A set of allowed actions, with the structures that all searches over it share. */
export class ActionSet {
  private generator: SuccessorGenerator | undefined;
  private readonly buffers: Int32Array[] = [];
  private forAnyGoal: RelaxedTask | undefined;
  private forOneGoal: { goal: GroundCondition; relaxed: RelaxedTask } | undefined;

  constructor(
    private readonly task: Task,
    readonly actions: readonly number[],
  ) {}

  get successors(): SuccessorGenerator {
    this.generator ??= new SuccessorGenerator(this.task, this.actions);
    return this.generator;
  }

  /** Lends a list with room for every action. A search inside a callback gets one of its own. */
  *withBuffer<T>(use: (buffer: Int32Array) => Paced<T>): Paced<T> {
    const buffer = this.buffers.pop() ?? new Int32Array(this.actions.length);
    const result = yield* use(buffer);
    this.buffers.push(buffer);
    return result;
  }

  estimatorFor(goal: GroundCondition): HeuristicFactory {
    const { task, actions } = this;
    const isAuxiliary = (fact: number): boolean => fact >= task.declaredFactCount;
    if (goal === task.goal || goal.positive.some(isAuxiliary) || goal.negative.some(isAuxiliary)) {
      if (this.forOneGoal?.goal !== goal) this.forOneGoal = { goal, relaxed: new RelaxedTask(task, actions, goal) };
      return new HeuristicFactory(this.forOneGoal.relaxed, goal);
    }
    this.forAnyGoal ??= new RelaxedTask(task, actions, undefined);
    return new HeuristicFactory(this.forAnyGoal, goal);
  }
}

/** A relaxation with the tables that are built from it on demand. */
class RelaxedTask {
  readonly exploration: Exploration;
  private readonly known: { steps?: OperatorCosts; task?: OperatorCosts; achievers?: Lists } = {};

  constructor(task: Task, actions: readonly number[], goal: GroundCondition | undefined) {
    this.exploration = new Exploration(relax(task, actions, goal));
  }

  get achievers(): Lists {
    const { effects, propositionCount } = this.exploration.relaxation;
    this.known.achievers ??= inverted(effects, propositionCount);
    return this.known.achievers;
  }

  costs(prices: CostKind): OperatorCosts {
    const { relaxation } = this.exploration;
    if (typeof prices !== 'string') return operatorCosts(relaxation, (action) => Math.max(0, prices[action]));
    const { actions } = relaxation.task;
    this.known[prices] ??= operatorCosts(relaxation, (at) => (prices === 'steps' ? 1 : Math.max(0, actions[at].cost)));
    return this.known[prices];
  }
}

/** Makes the heuristics for one goal. */
export class HeuristicFactory {
  private readonly relaxedGoal: RelaxedGoal;

  constructor(
    private readonly relaxed: RelaxedTask,
    private readonly goal: GroundCondition,
  ) {
    this.relaxedGoal = new RelaxedGoal(relaxed.exploration.relaxation, goal);
  }

  /** About the work of one relaxed exploration. */
  get workPerEstimate(): number {
    return 2 * this.relaxed.exploration.relaxation.preconditions.items.length;
  }

  /** The parts of the goal that fail relaxed reachability, if any do. */
  unreachable(start: State): GroundCondition | undefined {
    const { exploration } = this.relaxed;
    exploration.runSum(start, this.relaxedGoal.witnesses, this.relaxed.costs('steps'));
    const parts = this.relaxedGoal.unreachable(start, (proposition) => exploration.costs[proposition] !== UNREACHED);
    return isTrivial(parts) ? undefined : parts;
  }

  /** The further orders of the default search: the landmarks to go, and novelty among states with as many. */
  guides(start: State): SearchGuide[] {
    const { relaxed } = this;
    const { exploration, achievers } = relaxed;
    const goals = this.relaxedGoal.from(start);
    const count = new LandmarkCount(findLandmarks(exploration, relaxed.costs('steps'), achievers, start, goals));
    return [count, new Novelty(exploration.relaxation.task.basicFactCount, () => count.last)];
  }

  /** Returns the FF heuristic counted in steps, and the lookahead that follows its relaxed plans. */
  withLookahead(): [Heuristic, Lookahead] {
    const { relaxed } = this;
    const heuristic = new RelaxedPlan(relaxed.exploration, this.relaxedGoal, relaxed.costs('steps'), {
      prefersAlternatives: true,
    });
    return [heuristic, new Lookahead(relaxed.exploration, heuristic, () => relaxed.achievers, this.goal)];
  }

  heuristic(name: HeuristicName, prices: CostKind, ties: TieBreak = 0): Heuristic {
    const { relaxed, relaxedGoal } = this;
    const { exploration } = relaxed;
    if (name === 'blind') return { work: 0, estimate: () => 0 };
    if (name === 'goal-count') return new GoalCount(exploration.relaxation.task, this.goal);
    const costs = relaxed.costs(prices);
    if (name === 'ff') return new RelaxedPlan(exploration, relaxedGoal, costs, { ties });
    if (name === 'lmcut') return new LandmarkCut(exploration, relaxedGoal, costs, relaxed.achievers);
    return new GoalCost(exploration, relaxedGoal, costs, name === 'hmax' ? 'max' : 'sum');
  }
}
