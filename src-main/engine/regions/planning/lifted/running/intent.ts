import type { Random } from '../../../../base/random';
import { type Agent, FAILURES, PLAN, type Setback } from '../agents/agent';
import type { Waiting } from '../agents/waiting';
import type { Machine } from '../machine/machine';
import { NEVER } from '../model/model';
import type { Aim } from '../planning/aim';
import { Plan } from '../planning/plan';
import { AgentPlanner, type PlanFailure } from '../planning/planner';
import { allowanceOf, restAfter, type SearchAllowance, workOfTurn } from '../planning/search-allowance';
import type { GoalTask } from '../planning/task';

/**
 * Each time in a row that a search gives up, the next one runs longer and the wait before it doubles, up to this
 * factor.
 */
const MOST_PATIENCE = 8;
/** When a plan for all objects of a kind has this many legs and breaks, it is repaired piece by piece. */
const CAMPAIGN_LEGS = 6;

/** How often one goal of one agent was out of reach. Times are turns. */
export interface FailureRecord {
  lane: number;
  goal: number;
  reason: string;
  times: number;
  first: number;
  last: number;
}

/** An agent has a plan to follow, is free to choose by weight, or must wait for its turn to search. */
export type IntentStatus = 'plan' | 'free' | 'postponed';

/** Goes through an agent's goals, keeps its plan or finds another, and remembers what is out of reach. */
export class LiftedIntent {
  readonly planner: AgentPlanner;
  /** The record of failures, keyed by goal and lane. */
  readonly failures = new Map<number, FailureRecord>();
  /** How much work the searches may still do in this turn. */
  workLeft = 0;
  /** The aims that do not mention their agent and whose search has run out of work in this round of decisions. */
  private readonly givenUp = new Map<Aim, { failure: PlanFailure; work: number }>();

  constructor(
    private readonly machine: Machine,
    private readonly waiting: Waiting,
    private readonly random: Random,
    private readonly agentCount: number,
  ) {
    this.planner = new AgentPlanner(machine);
  }

  beginTurn(): void {
    this.workLeft = workOfTurn(this.agentCount);
  }

  /** Call this when every agent that had a reason to decide has done so. */
  endRound(): void {
    if (this.givenUp.size > 0) this.givenUp.clear();
  }

  /** Decides what an agent does about its goals. What the goals themselves read is left in the machine's read log. */
  resolve(agent: Agent, turn: number): IntentStatus {
    const { id, roleData, firstGoal, givenGoals } = agent;
    if (agent.news & (1 << FAILURES)) this.doubt(agent);
    agent.retryAt = NEVER;
    let kept = roleData.noAim;
    const goals = givenGoals.length === 0 ? roleData.activeGoals : [...givenGoals, ...roleData.activeGoals];
    for (let at = firstGoal ? -1 : 0; at < goals.length; at++) {
      const code = at < 0 ? (firstGoal as GoalTask) : goals[at];
      if (!code.applies(id)) continue;
      if (code.holds(id)) {
        kept = kept.with(code);
        continue;
      }
      const resolve = this.pursue(agent, kept.with(code), turn);
      if (resolve !== 'free') return resolve;
    }
    agent.kept = kept;
    agent.campaign = undefined;
    if (agent.plan) this.dropPlan(agent);
    return 'free';
  }

  /**
   * Tells whether a traveller's goals still call for its plan. If only the plan is in doubt, the traveller finds that
   * out on arrival, unless it is going to meet somebody. What the goals read is left in the machine's read log.
   */
  staysOnCourse(agent: Agent): boolean {
    const { id, roleData, plan, firstGoal } = agent;
    if (plan === undefined || firstGoal !== undefined || agent.givenGoals.length > 0 || agent.setbacks.length > 0)
      return false;
    if (agent.news & (1 << PLAN)) for (const leg of plan.legs) if (leg[0].schema.isSocial) return false;
    let kept = roleData.noAim;
    for (const task of roleData.activeGoals) {
      if (!task.applies(id)) continue;
      kept = kept.with(task);
      if (!task.holds(id)) return kept === plan.aim;
    }
    return false;
  }

  restore(record: FailureRecord): void {
    this.failures.set(record.goal * this.agentCount + record.lane, record);
  }

  failureOf({ lane }: Agent, { goal }: GoalTask): FailureRecord | undefined {
    return this.failures.get(goal.index * this.agentCount + lane);
  }

  /** Forgets that a goal was out of an agent's reach, as the agent no longer has it. */
  forgetGoal(agent: Agent, { goal }: GoalTask): void {
    this.failures.delete(goal.index * this.agentCount + agent.lane);
    agent.setbacks = agent.setbacks.filter(({ aim }) => !aim.has(goal.index));
  }

  dropPlan(agent: Agent): void {
    agent.plan = undefined;
    this.waiting.cancel(agent, PLAN);
  }

  /** Marks all of an agent's failures as due for another try. */
  doubt(agent: Agent): void {
    if (agent.setbacks.length === 0) return;
    this.waiting.cancel(agent, FAILURES);
    for (const setback of agent.setbacks) setback.isStale = true;
  }

  private pursue(agent: Agent, aim: Aim, turn: number): IntentStatus {
    const { id, plan, roleData } = agent;
    if (plan?.aim === aim && (agent.news & (1 << PLAN)) === 0) return 'plan';
    const allowance = allowanceOf(this.workLeft, this.agentCount);
    // A step that no longer works is found out when it is due.
    if (plan?.aim === aim && plan.isPartial && allowance === 'none') return 'plan';
    let setback: Setback | undefined;
    for (const each of agent.setbacks) if (each.aim === aim) setback = each;
    if (setback && !setback.isStale) return 'free';
    const start = this.machine.reads.open();
    if (plan) {
      const works = this.planner.stillWorks(id, plan, aim, roleData.routes);
      this.workLeft -= this.planner.work;
      if (works) {
        plan.aim = aim;
        return this.adopt(agent, plan, start, turn);
      }
    }
    this.machine.reads.close(start);
    if (setback && turn < setback.notBefore) {
      agent.retryAt = Math.min(agent.retryAt, setback.notBefore);
      return 'free';
    }
    // If another agent has just searched in vain for the same thing, this one makes only a short search.
    const lesson = this.givenUp.size > 0 ? this.givenUp.get(aim) : undefined;
    const outcome =
      this.plan(agent, aim, lesson && allowance === 'full' ? 'glance' : allowance, setback?.patience ?? 1) ??
      lesson?.failure;
    const { work } = this.planner;
    this.workLeft -= work;
    if (outcome instanceof Plan) {
      if (setback) agent.setbacks = agent.setbacks.filter((each) => each !== setback);
      // The plan depends on less than the search has read, since the search also looked at other ways.
      if (work > 0) {
        this.machine.reads.close(start);
        this.planner.stillWorks(id, outcome, aim, roleData.routes);
      }
      return this.adopt(agent, outcome, start, turn);
    }
    if (!outcome) {
      this.machine.reads.close(start);
      this.dropPlan(agent);
      return 'postponed';
    }
    this.waiting.waitOnReads(agent, FAILURES, start);
    if (!setback) {
      setback = { aim, isStale: false, notBefore: 0, patience: 1 };
      agent.setbacks.push(setback);
    }
    if (!outcome.isFinal && !lesson && aim.last?.isImpersonal) this.givenUp.set(aim, { failure: outcome, work });
    const rest = restAfter(outcome === lesson?.failure ? lesson.work : work, this.machine.model);
    setback.isStale = !outcome.isFinal;
    setback.notBefore = turn + (outcome.isFinal ? rest : Math.max(1, rest) * setback.patience);
    if (!outcome.isFinal) {
      setback.patience = Math.min(2 * setback.patience, MOST_PATIENCE);
      agent.retryAt = Math.min(agent.retryAt, setback.notBefore);
    }
    this.record(agent, aim, outcome.reason, turn);
    return 'free';
  }

  private plan(
    agent: Agent,
    aim: Aim,
    allowance: SearchAllowance,
    persistence: number,
  ): Plan | PlanFailure | undefined {
    const { planner } = this;
    const { id, roleData } = agent;
    const lot = this.random.below(2 ** 20) | 0;
    const stretch =
      agent.campaign === aim && allowance !== 'none'
        ? planner.findNextStretch(id, aim, roleData.routes, lot)
        : undefined;
    if (stretch !== undefined) return stretch;
    const outcome = planner.find(id, aim, roleData.routes, lot, allowance, persistence);
    if (outcome instanceof Plan)
      agent.campaign = outcome.legs.length >= CAMPAIGN_LEGS && aim.last?.isCounted ? aim : undefined;
    return outcome;
  }

  private adopt(agent: Agent, plan: Plan, readsFrom: number, turn: number): IntentStatus {
    const { waiting } = this;
    agent.plan = plan;
    waiting.cancel(agent, PLAN);
    waiting.waitOnReads(agent, PLAN, readsFrom);
    let end = turn;
    for (let leg = plan.leg; leg < plan.legs.length; leg++) {
      const { schema, objects } = plan.legs[leg][0];
      end += plan.legs[leg].length * schema.turns;
      if (!schema.isSocial) continue;
      for (let at = 0; at < objects.length; at++) {
        // A step may be shared or restored, so the agent's own place among its objects holds anybody.
        const other = at === schema.actorAt ? undefined : waiting.agentOf[objects[at]];
        if (other !== undefined && other !== agent && other.soughtUntil <= end)
          other.soughtUntil = Math.min(end + 1, NEVER);
      }
    }
    return 'plan';
  }

  private record({ lane }: Agent, { goals }: Aim, reason: string, turn: number): void {
    const goal = goals[goals.length - 1].goal.index;
    const record = this.failures.get(goal * this.agentCount + lane);
    if (!record) this.restore({ lane, goal, reason, times: 1, first: turn, last: turn });
    else {
      record.reason = reason;
      // An agent may think several times in one turn, and how often can depend on whether the turn was looked at.
      if (record.last !== turn) record.times++;
      record.last = turn;
    }
  }
}
