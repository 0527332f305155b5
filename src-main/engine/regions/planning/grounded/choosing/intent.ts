import { type Call, callFromText, callText } from '../../../../pddl/model';
import { isWithinHours, timeOfDay } from '../../../../project/clock';
import { type LevelCondition, SELF, type TimedCondition } from '../../../../project/project';
import type { GroundAction, State } from '../../../../task/task';
import { allowanceOf, restAfter, workOfTurn } from '../../lifted/planning/search-allowance';
import type { GoalFailure } from '../../site/views';
import { formulaHolds, type GroundFormula, junction } from '../level/formula';
import type { GroundLevel } from '../level/ground-level';
import type { LevelLife } from '../level/level-life';
import { AgentLookahead } from './agent-lookahead';
import { type GoalName, goalPlannerOf } from './goal-planner';
import type { GoalSteering } from './turn-choice';

/** A goal in the terms of one level and one agent. */
interface Aim extends Pick<TimedCondition, 'hours'> {
  when: GroundFormula;
  goal: GroundFormula;
  /** The goal as written in alibi.json, with its index in `goals`. */
  written: Pick<GoalFailure, 'goal' | 'index'>;
  name: GoalName;
}

/** The goals of one agent at one level. This holds nothing of a run. */
interface Pursuer {
  aims: Aim[];
  lookahead?: AgentLookahead;
}

interface Pursuers {
  byLane: Pursuer[];
  /** The lanes of the agents that have a goal. */
  aiming: number[];
}

const pursuers = new WeakMap<LevelLife, Pursuers>();

function pursuersAt(life: LevelLife): Pursuers {
  let known = pursuers.get(life);
  if (!known) {
    const { lanes } = life.level;
    const byLane = lanes.names.map((): Pursuer => ({ aims: [] }));
    for (const [index, { agents, hours, when, goal }] of life.project.life.goals.entries()) {
      for (const agent of life.canState(goal) ? agents : []) {
        const self = new Map([[SELF, agent]]);
        byLane[lanes.laneOf(agent)]?.aims.push({
          hours,
          when: !when || life.formula(when, self),
          goal: life.formula(goal, self),
          written: { goal: goal.text, index },
          name: index,
        });
      }
    }
    known = { byLane, aiming: [...byLane.keys()].filter((lane) => byLane[lane].aims.length > 0) };
    pursuers.set(life, known);
  }
  return known;
}

/** The situation in which a turn is chosen. */
export interface ChoiceContext {
  life: LevelLife;
  state: State;
  time: number;
  absent: ReadonlySet<string>;
  /** Holds 1 for each action that names an absent agent, or is among `failedCalls`. */
  barred: Uint8Array | undefined;
  /** The calls that failed in the game, and that their agents avoid for now. */
  failedCalls?: readonly Call[];
}

/**
 * Makes agents pursue the project's goals. It finds a plan for each agent among that agent's own actions, and keeps it.
 */
export class GroundIntent {
  /**
   * Each agent's plan as of the last turn that was chosen. It is a level's actions, or their calls from a saved run.
   */
  private readonly current = new Map<
    string,
    { level?: GroundLevel; steps: readonly GroundAction[]; texts?: string[] }
  >();
  /** The goals that take priority over the project's goals, keyed by agent. */
  readonly firstGoals = new Map<string, LevelCondition>();
  /** The goals that a game has given, keyed by agent. They come after `firstGoals`. */
  readonly givenGoals = new Map<string, readonly LevelCondition[]>();
  /** The record of failures, keyed by agent and goal. */
  private readonly failures = new Map<string, GoalFailure>();
  /** For each agent whose plan only gets nearer to a goal, that goal's index in `goals`, or -1 for a priority goal. */
  partialPlans = new Map<string, number>();
  /** The world time before which a failed search is not repeated, keyed by agent, level and goal. */
  setbacks = new Map<string, number>();
  /** How much work the searches may still do for the turn that is being chosen. */
  private workLeft = 0;

  /** Each agent's plan, as the texts of its calls. */
  get plans(): [string, string[]][] {
    return Array.from(this.current, ([agent, { steps, texts }]) => [agent, texts ?? steps.map(callText)]);
  }

  set plans(plans: [string, string[]][]) {
    this.current.clear();
    for (const [agent, texts] of plans) this.current.set(agent, { steps: [], texts });
  }

  get failedGoals(): GoalFailure[] {
    return Array.from(this.failures.values(), (failed) => ({ ...failed }));
  }

  set failedGoals(failedGoals: GoalFailure[]) {
    this.failures.clear();
    for (const failed of failedGoals) this.failures.set(`${failed.agent} ${failed.index ?? failed.goal}`, failed);
  }

  /** One agent's plan, as the texts of its calls. It begins with the step that was chosen last. */
  planOf(agent: string): string[] {
    const plan = this.current.get(agent);
    return plan?.texts ?? plan?.steps.map(callText) ?? [];
  }

  /** Returns why a goal, given by its index or else its text, is out of an agent's reach in the turn that starts at `time`. */
  standingFailure(agent: string, level: number, goal: number | string, time: number): string | undefined {
    const failure = this.failures.get(`${agent} ${goal}`);
    const stands = failure?.last === time || time < (this.setbacks.get(`${agent} ${level} ${goal}`) ?? 0);
    return stands ? failure?.reason : undefined;
  }

  dropPlan(agent: string): void {
    this.current.delete(agent);
    this.partialPlans.delete(agent);
    for (const key of this.setbacks.keys()) if (key.startsWith(`${agent} `)) this.setbacks.delete(key);
  }

  /**
   * Steers the next turn. An agent that has a plan takes its next step. Any other agent keeps its achieved goals true.
   */
  steering(context: ChoiceContext): GoalSteering {
    const { life, time } = context;
    const { lanes } = life.level;
    const { byLane, aiming } = pursuersAt(life);
    const steered = aiming.slice();
    this.workLeft = workOfTurn(aiming.length);
    for (const agent of [...this.firstGoals.keys(), ...this.givenGoals.keys(), ...this.current.keys()])
      steered.push(lanes.laneOf(agent));
    const hour = aiming.length > 0 ? timeOfDay(time, life.project.settings.clock) : 0;
    return {
      lanes: steered,
      optionsOf: (lane, applicable) => this.optionsOf(lanes.names[lane], byLane[lane], applicable, context, hour),
    };
  }

  private optionsOf(
    agent: string,
    pursuer: Pursuer,
    applicable: number[],
    context: ChoiceContext,
    hour: number,
  ): number[] | number {
    const { life, state, absent } = context;
    const { level } = life;
    if (absent.has(agent)) return [];
    const lookahead = (): AgentLookahead => {
      pursuer.lookahead ??= new AgentLookahead(level, agent);
      return pursuer.lookahead;
    };
    const errand = this.firstGoals.get(agent);
    const first = [...(errand ? [errand] : []), ...(this.givenGoals.get(agent) ?? [])]
      .filter((goal) => life.canState(goal))
      .map(
        (goal): Aim => ({
          when: true,
          goal: life.formula(goal, new Map([[SELF, agent]])),
          written: { goal: goal.text },
          name: goal,
        }),
      );
    const upholds: GroundFormula[] = [];
    const upheld: GoalName[] = [];
    for (const aim of [...first, ...pursuer.aims]) {
      const { hours, when, goal } = aim;
      if ((hours && !isWithinHours(hours, hour)) || !formulaHolds(level, state, when)) continue;
      if (formulaHolds(level, state, goal)) {
        upholds.push(goal);
        upheld.push(aim.name);
        continue;
      }
      const isPartial = this.partialPlans.get(agent) === (aim.written.index ?? -1);
      const wanted = junction('and', isPartial ? upholds : [...upholds, goal]);
      const isUsedUp = isPartial && this.stepsLeft(agent) <= 1;
      const standing = isUsedUp ? undefined : this.standingPlan(agent, lookahead(), wanted, context);
      const steps = standing ?? this.newPlan(agent, aim, upheld, context);
      // The lookahead knows nothing of costs, and an action whose cost has no value cannot run.
      if (!steps || !applicable.includes(steps[0].index)) continue;
      this.current.set(agent, { level, steps });
      return steps[0].index;
    }
    this.current.delete(agent);
    this.partialPlans.delete(agent);
    if (upholds.length === 0) return applicable;
    return lookahead()
      .achieving(
        state,
        applicable.map((action) => [action]),
        junction('and', upholds),
      )
      .map(([action]) => action);
  }

  /** Returns the number of steps in the agent's plan, including the one that was chosen last. */
  private stepsLeft(agent: string): number {
    const plan = this.current.get(agent);
    return (plan?.texts ?? plan?.steps)?.length ?? 0;
  }

  private newPlan(
    agent: string,
    aim: Aim,
    upheld: readonly GoalName[],
    context: ChoiceContext,
  ): GroundAction[] | undefined {
    const { life, state, absent, time } = context;
    const { level } = life.level;
    const key = `${agent} ${level.number} ${aim.written.index ?? aim.written.goal}`;
    if (time < (this.setbacks.get(key) ?? 0)) return undefined;
    const planner = goalPlannerOf(life);
    const allowance = allowanceOf(this.workLeft, pursuersAt(life).aiming.length);
    const outcome = planner.plan(agent, [...upheld, aim.name], state, absent, allowance, context.failedCalls);
    this.workLeft -= planner.work;
    if (!outcome) return undefined;
    if ('steps' in outcome) {
      if (outcome.isPartial) this.partialPlans.set(agent, aim.written.index ?? -1);
      else this.partialPlans.delete(agent);
      return outcome.steps;
    }
    const rest = restAfter(planner.work, { project: life.project, level });
    if (rest > 1) this.setbacks.set(key, time + rest * level.turnSeconds);
    this.noteFailure(agent, aim.written, outcome.reason, time);
    return undefined;
  }

  /** Records that a goal was out of reach. A turn may be chosen more than once, but its failure counts only once. */
  private noteFailure(agent: string, written: Aim['written'], reason: string, time: number): void {
    const key = `${agent} ${written.index ?? written.goal}`;
    const { times = 0, first = time, last } = this.failures.get(key) ?? {};
    if (last === time) return;
    this.failures.set(key, { agent, ...written, reason, times: times + 1, first, last: time });
  }

  /** Returns the rest of the agent's plan if it still works, whether or not its first step was taken. */
  private standingPlan(
    agent: string,
    lookahead: AgentLookahead,
    goal: GroundFormula,
    { life: { level }, state, barred }: ChoiceContext,
  ): GroundAction[] | undefined {
    const plan = this.current.get(agent);
    const steps =
      plan?.level === level
        ? plan.steps
        : (plan?.texts?.map(callFromText) ?? plan?.steps)?.map((call) => level.findAction(call));
    if (!steps?.every((step) => step !== undefined)) return undefined;
    const indices = steps.map(({ index }) => index);
    const rows = [indices.slice(1), indices].filter((row) => !row.some((index) => barred?.[index]));
    return lookahead
      .achieving(state, rows, goal)
      .at(0)
      ?.map((index) => level.task.actions[index]);
  }
}
