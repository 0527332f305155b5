import type { Job } from '../../../jobs/job';
import { callFromText, callText } from '../../../pddl/model';
import { type LevelCondition, type Project, SELF } from '../../../project/project';
import type { GroundAction, State } from '../../../task/task';
import { isApplicable } from '../../../task/transition';
import { type Formula, formulaHolds, junction } from '../formula';
import type { LevelLife } from './level-life';
import { outlookOf } from './outlook';

/** What an agent wants of a turn: the next step of its plan, if it has one, and that its met goals stay met. */
export interface Wish {
  step?: GroundAction;
  upholds: Formula[];
}

const goalsByAgent = new WeakMap<Project['life'], Map<string, Project['life']['goals']>>();

function goalsOf({ life }: Project, agent: string): Project['life']['goals'] | undefined {
  let known = goalsByAgent.get(life);
  if (!known) {
    known = new Map();
    for (const goal of life.goals) for (const each of goal.agents) known.set(each, [...(known.get(each) ?? []), goal]);
    goalsByAgent.set(life, known);
  }
  return known.get(agent);
}

/** Pursues the project's goals with the planner, each agent by its own actions. */
export class Intent {
  /** By agent, the calls of its plan as of the last turn chosen. */
  readonly plans = new Map<string, string[]>();
  /** By agent, a goal that goes before those of the project. */
  readonly errands = new Map<string, LevelCondition>();

  constructor(private readonly job: Job) {}

  /** The agents that have a goal or an errand, or still the plan of one. */
  steered({ life }: Project): string[] {
    return [...this.errands.keys(), ...this.plans.keys(), ...life.goals.flatMap(({ agents }) => agents)];
  }

  wishOf(
    life: LevelLife,
    agent: string,
    state: State,
    time: number,
    isUsable: (action: GroundAction) => boolean,
  ): Wish {
    const self = new Map([[SELF, agent]]);
    const upholds: Formula[] = [];
    const goals = goalsOf(life.project, agent) ?? [];
    const errand = this.errands.get(agent);
    for (const goal of errand ? [{ agents: [agent], goal: errand }, ...goals] : goals) {
      if (!life.canState(goal.goal) || !life.applies(goal, state, time, self)) continue;
      const formula = life.formula(goal.goal, self);
      if (formulaHolds(life.level, state, formula)) {
        upholds.push(formula);
        continue;
      }
      const wanted = junction('and', [...upholds, formula]);
      const plan =
        this.standingPlan(life, agent, state, wanted, isUsable) ?? outlookOf(life.level, agent).planFor(state, wanted, isUsable, this.job);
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
    const works = (plan: GroundAction[]): boolean =>
      plan.every(isUsable) && outlookOf(level, agent).achieves(start, plan, goal) && isApplicable(level.task, start, plan[0]);
    return [steps.slice(1), steps].find((plan) => plan.length > 0 && works(plan));
  }
}
