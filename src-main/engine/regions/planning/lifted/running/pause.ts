/** Turns a run between two turns into plain data, from which another run of the same model continues identically. */

import { levelCondition } from '../../../../project/embedded-pddl';
import { SELF } from '../../../../project/project';
import { taskOf } from '../agents/create-agents';
import type { Trip } from '../agents/trip';
import type { PausedFocus } from '../errands/focus';
import type { Goal, LiftedModel } from '../model/model';
import type { Aim } from '../planning/aim';
import type { MoveRoute } from '../planning/map-cache';
import { Plan } from '../planning/plan';
import type { GoalTask } from '../planning/task';
import type { TurnLoop } from './turn-loop';

/** Names a goal: a goal of the project by its index, and any other by its text. */
export type GoalKey = number | string;

/** The plain fields of an agent, in the order in which they are listed. */
const FIELDS = [
  'news',
  'wakeAt',
  'freeAt',
  'dueAt',
  'retryAt',
  'readyAt',
  'soughtUntil',
  'setOutAt',
  'chance',
] as const;

interface PausedAgent<RouteKey, TripKey> {
  fields: number[];
  isInCrowd: boolean;
  weights: number[];
  kept: GoalKey[];
  campaign?: GoalKey[];
  firstGoal?: GoalKey;
  plan?: { aim: GoalKey[]; legs: RouteKey[]; leg: number; step: number; isPartial: boolean };
  setbacks: { aim: GoalKey[]; isStale: boolean; notBefore: number; patience: number }[];
  trip?: TripKey;
}

/** A paused run, without the machine's state. The caller chooses how routes and trips are represented. */
export interface PausedRun<RouteKey, TripKey> {
  agents: PausedAgent<RouteKey, TripKey>[];
  isOnErrands: boolean;
  random: number;
  preparedAt: number;
  ready: number[];
  latecomers?: { turn: number; first: number };
  focus?: PausedFocus;
  workLeft: number;
  nextHours: number;
  nextRule: number;
  isRestless: boolean;
  /** The active goals of each role. */
  activeGoals: number[][];
  calendar: number[];
  waits: number[];
}

export function goalKey({ project }: LiftedModel, { index, text }: Goal): GoalKey {
  return index < project.life.goals.length ? index : text;
}

export function goalOf(model: LiftedModel, key: GoalKey): Goal {
  if (typeof key === 'number') return model.goals[key];
  const self = [{ name: SELF, types: ['object'] }];
  return model.extraGoal(levelCondition(key, model.project.levels, () => self).value);
}

export function pause<RouteKey, TripKey>(
  run: TurnLoop,
  routeKey: (route: MoveRoute) => RouteKey,
  tripKey: (trip: Trip) => TripKey,
): PausedRun<RouteKey, TripKey> {
  const { model } = run.machine;
  const keysOf = ({ goals }: Aim): GoalKey[] => goals.map(({ goal }) => goalKey(model, goal));
  return {
    agents: run.agents.map((agent) => {
      const { plan, trip, firstGoal } = agent;
      return {
        fields: FIELDS.map((field) => agent[field]),
        isInCrowd: agent.isInCrowd,
        weights: [...agent.weights],
        kept: keysOf(agent.kept),
        campaign: agent.campaign && keysOf(agent.campaign),
        firstGoal: firstGoal && goalKey(model, firstGoal.goal),
        plan: plan && {
          aim: keysOf(plan.aim),
          legs: plan.legs.map(routeKey),
          leg: plan.leg,
          step: plan.step,
          isPartial: plan.isPartial,
        },
        setbacks: agent.setbacks.map((setback) => ({ ...setback, aim: keysOf(setback.aim) })),
        trip: trip && tripKey(trip),
      };
    }),
    isOnErrands: run.isOnErrands,
    random: run.random.counter,
    preparedAt: run.decisions.preparedAt,
    ready: run.decisions.ready.map(({ lane }) => lane),
    latecomers: run.latecomers,
    focus: run.focus?.pause(),
    workLeft: run.intent.workLeft,
    nextHours: run.wakeTimes.next,
    nextRule: run.rules.nextTimed,
    isRestless: run.rules.isRestless,
    activeGoals: run.roleDataList.map(({ activeGoals }) => activeGoals.map(({ goal }) => goal.index)),
    calendar: run.waiting.calendar.entries(),
    waits: run.waiting.waits(),
  };
}

/** Resumes a paused run. `run` must be new, and must have the turn and the machine state of the paused one. */
export function resume<RouteKey, TripKey>(
  run: TurnLoop,
  paused: PausedRun<RouteKey, TripKey>,
  routeOf: (key: RouteKey) => MoveRoute,
  tripOf: (key: TripKey) => Trip,
): void {
  const { machine, trips } = run;
  for (const [lane, agent] of run.agents.entries()) {
    const { fields, isInCrowd, weights, kept, campaign, firstGoal, plan, setbacks, trip } = paused.agents[lane];
    const codeOf = (key: GoalKey): GoalTask => taskOf(machine, agent.roleData, goalOf(machine.model, key));
    const aimOf = (keys: GoalKey[]): Aim => keys.reduce((aim: Aim, key) => aim.with(codeOf(key)), agent.roleData.noAim);
    for (const [at, field] of FIELDS.entries()) agent[field] = fields[at];
    agent.isInCrowd = isInCrowd;
    agent.weights.set(weights);
    agent.kept = aimOf(kept);
    agent.campaign = campaign && aimOf(campaign);
    agent.firstGoal = firstGoal === undefined ? undefined : codeOf(firstGoal);
    if (agent.firstGoal) run.wakeTimes.watch(agent.firstGoal.goal.formula);
    agent.plan =
      plan &&
      Object.assign(new Plan(aimOf(plan.aim), plan.legs.map(routeOf), plan.isPartial), {
        leg: plan.leg,
        step: plan.step,
      });
    agent.setbacks = setbacks.map(({ aim, isStale, notBefore, patience }) => ({
      aim: aimOf(aim),
      isStale,
      notBefore,
      patience,
    }));
    if (trip !== undefined) trips?.adopt(agent, tripOf(trip));
  }
  run.setErrands(paused.isOnErrands);
  run.random.counter = paused.random;
  run.decisions.preparedAt = paused.preparedAt;
  for (const lane of paused.ready) run.decisions.ready.push(run.agents[lane]);
  run.latecomers = paused.latecomers ?? run.latecomers;
  if (paused.focus) run.focus?.resume(paused.focus);
  run.intent.workLeft = paused.workLeft;
  run.wakeTimes.next = paused.nextHours;
  run.rules.nextTimed = paused.nextRule;
  run.rules.isRestless = paused.isRestless;
  for (const [at, roleData] of run.roleDataList.entries())
    roleData.activeGoals = roleData.goals.filter(({ goal }) => paused.activeGoals[at].includes(goal.index));
  run.waiting.calendar.load(paused.calendar);
  run.waiting.load(paused.waits);
}
