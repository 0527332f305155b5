import type { GroundAction, State } from '../../../task/task';
import { applied, isApplicable } from '../../../task/transition';
import { formulaHolds, junction } from '../formula';
import type { LevelLink } from '../ground-world';
import type { Target } from '../projector';
import type { AlibiRules } from './alibi-rules';
import { type AlibiSearch, isInScope, type NoRoute, type Scope } from './alibi-search';
import { ANYWHERE, type Claim, type Leg, type Route } from './leg';

/** The share of the state limit for a search among some agents, before one among all. */
const NARROW_EFFORT = 0.1;

export type Matters = (text: string) => boolean;

/** Finds the alibi of a single turn, the cheap way first. */
export class TurnExplainer {
  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    private readonly search: AlibiSearch,
  ) {}

  /** The leg that explains a claim. With `matters`, it need agree only on those coarse facts. */
  legOf(claim: Claim, matters?: Matters): Leg {
    const agreement = claim.instant ? ANYWHERE : this.link.projector.target(claim.after, matters);
    return { ...claim, target: this.alsoHolding(agreement, claim) };
  }

  alsoHolding(target: Target, { alsoHolds }: Claim): Target {
    if (alsoHolds === true) return target;
    return {
      formula: junction('and', [target.formula, alsoHolds]),
      accepts: (state) => formulaHolds(this.link.fine, state, alsoHolds) && target.accepts(state),
    };
  }

  explain(start: State, claim: Claim, scope: Scope, matters?: Matters): Route | NoRoute {
    const leg = this.legOf(claim, matters);
    const byAction = claim.instant ? { plan: [], end: start } : this.explainEachAction(start, claim, scope, matters);
    if (typeof byAction !== 'string') {
      if (leg.target.accepts(byAction.end)) {
        return { plans: [byAction.plan], end: this.link.fine.after(byAction.end, [], claim.effect) };
      }
      const rest = this.search.find(byAction.end, [{ ...leg, events: [] }], scope);
      if (typeof rest !== 'string') return { plans: [[...byAction.plan, ...rest.plans[0]]], end: rest.end };
    } else if (claim.actions.length === 1) return byAction;
    return this.search.find(start, [leg], scope);
  }

  /** A turn's actions commute, so each can be explained after the one before. */
  private explainEachAction(
    start: State,
    claim: Claim,
    scope: Scope,
    matters?: Matters,
  ): { plan: GroundAction[]; end: State } | NoRoute {
    const plan: GroundAction[] = [];
    let coarseState = claim.before;
    let state = start;
    for (const action of claim.actions) {
      coarseState = applied(this.link.coarse.task, coarseState, action);
      const target = this.link.projector.target(coarseState, matters);
      const leg = { target, events: claim.events.filter((event) => event.coarse === action) };
      const route = this.withoutSearch(state, action, leg, scope) ?? this.byWideningSearch(state, action, leg, scope);
      if (typeof route === 'string') return route;
      plan.push(...route.plans[0]);
      state = route.end;
    }
    return { plan, end: state };
  }

  /** The finer action that does the same directly, or a macro's own steps. */
  private withoutSearch(start: State, action: GroundAction, leg: Leg, scope: Scope): Route | undefined {
    const { task } = this.link.fine;
    const isEvent = leg.events.length > 0;
    const candidates = this.link.counterparts.of(action).map((counterpart) => [counterpart]);
    const steps = isEvent ? undefined : this.macroSteps(action);
    for (const plan of steps ? [...candidates, steps] : candidates) {
      let end = start;
      const runs = plan.every((step) => {
        if (!isInScope(step, scope) || (!isEvent && this.rules.isReserved(step))) return false;
        if (!isApplicable(task, end, step)) return false;
        end = applied(task, end, step);
        return !this.search.breaksTaboo(end, scope.taboos);
      });
      if (runs && leg.target.accepts(end)) return { plans: [plan], end };
    }
    return undefined;
  }

  private macroSteps({ name, terms }: GroundAction): GroundAction[] | undefined {
    const { coarse, fine } = this.link;
    const macro = coarse.level.macros.find((each) => each.name === name);
    if (!macro) return undefined;
    const steps = macro.steps.map((step) =>
      fine.findAction({
        name: step.name,
        terms: step.terms.map((term) => terms[macro.parameters.indexOf(term)] ?? term),
      }),
    );
    return steps.every((step) => step !== undefined) ? steps : undefined;
  }

  /** Among the acting agent's own actions, then those of the agents that the action names, then everybody's. */
  private byWideningSearch(start: State, action: GroundAction, leg: Leg, scope: Scope): Route | NoRoute {
    const { coarse, fine } = this.link;
    const actor = coarse.agentOf(action);
    const named = new Set([actor, ...action.terms.filter((term) => fine.actionsByAgent.has(term))]);
    const circles = named.size > 1 ? [[actor], [...named]] : [[actor]];
    for (const agents of circles.filter(({ length }) => length < fine.actionsByAgent.size)) {
      const route = this.search.find(start, [leg], { ...scope, agents, effort: NARROW_EFFORT * (scope.effort ?? 1) });
      if (typeof route !== 'string') return route;
    }
    return this.search.find(start, [leg], scope);
  }
}
