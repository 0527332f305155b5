import { type Job, throwIfStopped } from '../../../../../base/job';
import type { Paced } from '../../../../../base/paced';
import type { RefinementSettings } from '../../../../../project/settings/schema';
import { Planner, type SearchRequest } from '../../../../../search/planner';
import type { GroundAction, State } from '../../../../../task/task';
import { formulaHolds, impliedBy } from '../../level/formula';
import type { GroundLevel } from '../../level/ground-level';
import { membersOf } from '../../level/joint-action';
import type { AlibiRules, Prohibition } from './alibi-rules';
import { attemptsFor, firstAnswer, type NoRoute } from './attempts';
import { ACTIONS_PER_SLICE, type ChargeBudget } from './budget';
import type { LastingFacts, PointsOfNoReturn } from './lasting-facts';
import { ANYWHERE, type Leg, type LegPlans } from './leg';
import type { Pacer } from './pacer';
import { StagedTask } from './staged-task';

export type { NoRoute };

/** The share of the state limit for a search among a few agents, which is tried before a search among all. */
export const NARROW_EFFORT = 0.1;

/** What a search for an alibi may use, and what it must avoid. */
export interface SearchScope {
  prohibitions: readonly Prohibition[];
  /** The agents whose actions may be used. The default is all of them. */
  agents?: Iterable<string>;
  /** Actions that must not be used. */
  banned?: ReadonlySet<GroundAction>;
  /** Agents that are not at the site, and so take part in no action. */
  absent?: ReadonlySet<string>;
  /** Controlled agents that did nothing at the coarser level. They take part in no action either. */
  bystanders?: readonly string[];
  /** If true, reserved actions may be used. This serves to find out whether reserving them is what blocks an alibi. */
  useReserved?: boolean;
  /** What can happen if the agents wait, written as actions without an agent. A plan includes those that it needs. */
  waits?: readonly GroundAction[];
  /** The share of the project's state limit that the search may use. */
  effort?: number;
}

const prohibitionSets = new WeakMap<SearchScope['prohibitions'], ReadonlySet<Prohibition>>();

/** Returns those of the prohibitions in `among` that apply in the scope. */
export function bindingIn({ prohibitions }: SearchScope, among: readonly Prohibition[]): Prohibition[] {
  if (among.length === 0) return [];
  const binding = prohibitionSets.get(prohibitions) ?? new Set(prohibitions);
  prohibitionSets.set(prohibitions, binding);
  return among.filter((prohibition) => binding.has(prohibition));
}

export function isInScope(action: GroundAction, { banned, absent, bystanders, useReserved }: SearchScope): boolean {
  if (!useReserved && bystanders?.some((agent) => action.terms.includes(agent))) return false;
  return !banned?.has(action) && !(absent?.size && action.terms.some((term) => absent.has(term)));
}

type MeteredScope = SearchScope & { charge: ChargeBudget };

/** Asks the planner for the finer actions that get through one or more legs. */
export class AlibiSearch {
  constructor(
    private readonly level: GroundLevel,
    private readonly rules: AlibiRules,
    private readonly settings: RefinementSettings,
    private readonly job: Job,
    private readonly pacer: Pacer,
  ) {}

  private get lasting(): LastingFacts {
    return this.rules.lasting;
  }

  find(start: State, legs: readonly Leg[], scope: SearchScope): LegPlans | NoRoute {
    throwIfStopped(this.job);
    const { budget } = this.pacer;
    const { found, slices } = this.pacer.search(() =>
      budget.metered((charge) => this.finding(start, legs, { ...scope, charge })),
    );
    budget.spend(slices);
    return found ?? 'undecided';
  }

  private *finding(start: State, legs: readonly Leg[], scope: MeteredScope): Paced<LegPlans | NoRoute> {
    const noReturn = this.lasting.pointsOfNoReturn(legs, scope.waits);
    const isHopeless = ({ target, events }: Leg): boolean =>
      target.formula === false || events.some(({ actions }) => actions.length === 0);
    if (legs.some(isHopeless) || noReturn.passedIn(start)) return 'impossible';
    const isPlain = legs.length === 1 && legs[0].events.length === 0 && !legs[0].instant && !scope.waits?.length;
    const stepByStep = (within: MeteredScope): Paced<LegPlans | NoRoute> =>
      isPlain ? this.findPlain(start, legs[0], noReturn, within) : this.findStaged(start, legs, noReturn, within);
    yield;
    const route = yield* stepByStep(scope);
    if (route !== 'impossible' || scope.prohibitions.length === 0 || scope.agents) return route;
    // Prohibitions are judged between turns, so actions that share a turn may avoid one that each alone would break.
    const { steps, isComplete } = this.rules.jointSteps;
    const joint = steps.length > 0 ? yield* this.findStaged(start, legs, noReturn, scope, steps) : route;
    if (joint !== 'impossible' || isComplete) return joint;
    return (yield* stepByStep({ ...scope, prohibitions: [] })) === 'impossible' ? 'impossible' : 'undecided';
  }

  breaksProhibition(state: State, prohibitions: readonly Prohibition[]): boolean {
    return prohibitions.some(({ formula }) => formulaHolds(this.level, state, formula));
  }

  private *findPlain(
    start: State,
    leg: Leg,
    noReturn: PointsOfNoReturn,
    scope: MeteredScope,
  ): Paced<LegPlans | NoRoute> {
    const { actions } = this.level.task;
    const allowed = new Uint8Array(actions.length);
    const usable = this.usableActions(noReturn, scope);
    scope.charge(usable.length / ACTIONS_PER_SLICE);
    for (const index of usable) {
      if (scope.useReserved || !this.rules.isReserved(actions[index])) allowed[index] = 1;
    }
    const watchesStates = this.lasting.hasConditionalEffects && !noReturn.isEmpty;
    const forbids = (state: State): boolean =>
      this.breaksProhibition(state, scope.prohibitions) || (watchesStates && noReturn.passedIn(state));
    const outcome = yield* this.run(this.level.planner, scope, {
      start,
      allowed,
      costs: this.rules.costsIn(start, usable),
      goal: impliedBy(leg.target.formula),
      accepts: leg.target.accepts,
      forbids: watchesStates || scope.prohibitions.length > 0 ? forbids : undefined,
      depthLimit: this.settings.depthCutoff,
    });
    if (typeof outcome === 'string') return outcome;
    return { plans: [outcome.plan.map((index) => actions[index])], end: this.level.after(outcome.end, [], leg.effect) };
  }

  private *findStaged(
    start: State,
    asked: readonly Leg[],
    noReturn: PointsOfNoReturn,
    scope: MeteredScope,
    jointSteps: readonly GroundAction[] = [],
  ): Paced<LegPlans | NoRoute> {
    // A target is tested just after its leg's checkpoint, so an effect needs an extra leg with a checkpoint of its own.
    const parts = asked.map(({ effect, ...leg }): Leg[] =>
      effect ? [leg, { target: ANYWHERE, events: [], effect, instant: true }] : [leg],
    );
    const legs = parts.flat();
    const { task } = this.level;
    const usable = this.usableActions(noReturn, scope).map((index) => task.actions[index]);
    if (jointSteps.length > 0) {
      const singles = new Set(usable);
      usable.push(...jointSteps.filter((step) => membersOf(step).every((member) => singles.has(member))));
    }
    scope.charge(usable.length / ACTIONS_PER_SLICE);
    const staged = new StagedTask(
      task,
      start,
      legs,
      scope.waits ? [...usable, ...scope.waits] : usable,
      (action) => !scope.useReserved && this.rules.isReserved(action),
    );
    const noReturns = legs.map((leg) => this.lasting.pointsOfNoReturn([leg], scope.waits));
    const { depthCutoff } = this.settings;
    const outcome = yield* this.run(new Planner(staged.task), scope, {
      costs: staged.task.actions.map((_, index) =>
        staged.isInvented(index)
          ? membersOf(staged.actions[index]).reduce((sum, action) => sum + this.rules.costOf(action, start), 0)
          : 1,
      ),
      depthLimit: depthCutoff === undefined ? undefined : depthCutoff * asked.length + legs.length,
      forbids: (state) => {
        const inner = staged.inner(state);
        const stage = staged.stage(state);
        if (stage < legs.length && noReturns[stage].passedIn(inner)) return true;
        if (staged.justPassedCheckpoint(state)) return !legs[stage - 1].target.accepts(inner);
        return this.breaksProhibition(inner, scope.prohibitions);
      },
    });
    if (typeof outcome === 'string') return outcome;
    const found = staged.plansOf(outcome.plan);
    if (found.some((plan) => plan.length > (depthCutoff ?? plan.length))) return 'undecided';
    return { plans: parts.map(({ length }) => found.splice(0, length)[0]), end: staged.inner(outcome.end).slice() };
  }

  private usableActions(noReturn: PointsOfNoReturn, scope: SearchScope): number[] {
    const { task, actionsByAgent } = this.level;
    return [...new Set(scope.agents ?? actionsByAgent.keys())]
      .flatMap((agent) => actionsByAgent.get(agent) ?? [])
      .filter((index) => !noReturn.passedBy(task.actions[index]) && isInScope(task.actions[index], scope));
  }

  private run(
    planner: Planner,
    { effort = 1, charge }: MeteredScope,
    request: SearchRequest,
  ): Paced<{ plan: number[]; end: State } | NoRoute> {
    const maxStates = Math.ceil(this.settings.maxStates * effort);
    return firstAnswer(planner, attemptsFor(this.settings, maxStates), { ...request, job: this.job, onWork: charge });
  }
}
