import { type Job, LimitError } from '../../../jobs/job';
import { callFromText, callText } from '../../../pddl/model';
import { type LevelCondition, SELF } from '../../../project/project';
import type { SearchRequest } from '../../../search/planner';
import type { GroundAction, State } from '../../../task/task';
import { applied, isApplicable } from '../../../task/transition';
import { type Formula, formulaHolds, impliedBy, junction } from '../formula';
import type { LevelLife } from './level-life';

/** An agent looks for its shortest plan, then for any; a goal that takes more is out of reach for now. */
const ATTEMPTS: SearchRequest[] = [
  { algorithm: 'astar', optimal: true, maxStates: 500 },
  { algorithm: 'weighted-astar', heuristic: 'ff', maxStates: 2000 },
];

/** What an agent wants of a turn: the next step of its plan, if it has one, and that its met goals stay met. */
export interface Wish {
  step?: GroundAction;
  upholds: Formula[];
}

/** Pursues the project's goals with the planner, each agent by its own actions. */
export class Intent {
  /** By agent, the calls of its plan as of the last turn chosen. */
  readonly plans = new Map<string, string[]>();
  /** By agent, a goal that goes before those of the project. */
  readonly errands = new Map<string, LevelCondition>();

  constructor(private readonly job: Job) {}

  wishOf(
    life: LevelLife,
    agent: string,
    state: State,
    time: number,
    isUsable: (action: GroundAction) => boolean,
  ): Wish {
    const self = new Map([[SELF, agent]]);
    const upholds: Formula[] = [];
    const { goals } = life.project.life;
    const errand = this.errands.get(agent);
    for (const goal of errand ? [{ agents: [agent], goal: errand }, ...goals] : goals) {
      if (!goal.agents.includes(agent) || !life.canState(goal.goal) || !life.applies(goal, state, time, self)) continue;
      const formula = life.formula(goal.goal, self);
      if (formulaHolds(life.level, state, formula)) {
        upholds.push(formula);
        continue;
      }
      const wanted = junction('and', [...upholds, formula]);
      const plan =
        this.standingPlan(life, agent, state, wanted, isUsable) ?? this.newPlan(life, agent, state, wanted, isUsable);
      if (!plan) continue;
      this.plans.set(agent, plan.map(callText));
      return { step: plan[0], upholds };
    }
    this.plans.delete(agent);
    return { upholds };
  }

  /** What is left of the agent's plan, if it still works, whether or not its first step was taken. */
  private standingPlan(
    { level }: LevelLife,
    agent: string,
    start: State,
    goal: Formula,
    isUsable: (action: GroundAction) => boolean,
  ): GroundAction[] | undefined {
    const steps = this.plans.get(agent)?.map((text) => level.findAction(callFromText(text)));
    if (!steps?.every((step) => step !== undefined)) return undefined;
    return [steps.slice(1), steps].find((plan) => {
      let state = start;
      for (const step of plan) {
        if (!isUsable(step) || !isApplicable(level.task, state, step)) return false;
        state = applied(level.task, state, step);
      }
      return formulaHolds(level, state, goal);
    });
  }

  private newPlan(
    { level }: LevelLife,
    agent: string,
    start: State,
    goal: Formula,
    isUsable: (action: GroundAction) => boolean,
  ): GroundAction[] | undefined {
    if (goal === false) return undefined;
    const { actions } = level.task;
    const allowed = new Uint8Array(actions.length);
    for (const index of level.actionsByAgent.get(agent) ?? []) allowed[index] = Number(isUsable(actions[index]));
    const accepts = (state: State): boolean => formulaHolds(level, state, goal);
    const request = {
      start,
      allowed,
      accepts,
      goal: impliedBy(goal),
      costs: new Uint8Array(actions.length).fill(1),
      job: this.job,
    };
    for (const attempt of ATTEMPTS) {
      const outcome = level.planner.search({ ...request, ...attempt });
      if (outcome.status === 'solved') return outcome.plan.map((index) => actions[index]);
      if (outcome.status === 'unsolvable') break;
      if (outcome.limit === 'stopped') throw new LimitError('stopped', `stopped while planning for ${agent}`);
    }
    return undefined;
  }
}
