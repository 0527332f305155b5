import type { GroundAction, State } from '../../../../../task/task';
import { applied, isApplicable } from '../../../../../task/transition';
import type { LevelLink } from '../../hierarchy/grounded-project';
import type { ProjectionTarget } from '../../hierarchy/projector';
import { interfere } from '../../level/footprint';
import { formulaHolds, junction } from '../../level/formula';
import { jointAction } from '../../level/joint-action';
import type { AlibiRules } from '../search/alibi-rules';
import { type AlibiSearch, isInScope, NARROW_EFFORT, type NoRoute, type SearchScope } from '../search/alibi-search';
import { ANYWHERE, type Claim, type Leg, type LegPlans } from '../search/leg';
import type { SeparateExplainer } from '../separate/separate-explainer';

export type FactFilter = (text: string) => boolean;

/** Finds a plan of finer actions for a single coarse turn. It tries the cheapest methods first. */
export class TurnExplainer {
  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    private readonly search: AlibiSearch,
    private readonly separate: SeparateExplainer,
  ) {}

  /** Turns a claim into a leg for a search. If `matters` is given, only the coarse facts that it accepts must agree. */
  legOf(claim: Claim, matters?: FactFilter): Leg {
    const agreement = claim.instant ? ANYWHERE : this.link.projector.target(claim.after, matters);
    const { events, effect, instant, absent } = claim;
    return { target: this.alsoHolding(agreement, claim), events, effect, instant, absent };
  }

  alsoHolding(target: ProjectionTarget, { alsoHolds }: Claim): ProjectionTarget {
    if (alsoHolds === true) return target;
    return {
      get formula() {
        return junction('and', [target.formula, alsoHolds]);
      },
      accepts: (state) => formulaHolds(this.link.fine, state, alsoHolds) && target.accepts(state),
    };
  }

  /**
   * Returns one plan for several turns in a row, if the agents of each action can find its steps without the others.
   */
  separately(start: State, claims: readonly Claim[], scope: SearchScope): GroundAction[] | undefined {
    const last = claims[claims.length - 1];
    const draft = this.separate.explainTurns(start, claims, scope);
    const isMet = draft && (last.alsoHolds === true || this.separate.meet(draft, last.alsoHolds));
    return isMet && this.legOf(last).target.accepts(draft.state) ? draft.plan : undefined;
  }

  /** Finds a plan for one claim. It explains the actions one by one, and searches for the whole turn if that fails. */
  explain(start: State, claim: Claim, scope: SearchScope, matters?: FactFilter): LegPlans | NoRoute {
    const leg = this.legOf(claim, matters);
    const byAction = claim.instant ? { plan: [], end: start } : this.explainEachAction(start, claim, scope, matters);
    if (typeof byAction !== 'string') {
      if (leg.target.accepts(byAction.end)) {
        return { plans: [byAction.plan], end: this.link.fine.after(byAction.end, [], claim.effect) };
      }
      const rest = this.search.find(byAction.end, [{ ...leg, events: [] }], scope);
      if (typeof rest !== 'string') return { plans: [[...byAction.plan, ...rest.plans[0]]], end: rest.end };
    } else if (claim.actions.length === 1) return byAction;
    return this.inOneTurn(start, claim, leg, scope) ?? this.search.find(start, [leg], scope);
  }

  /** Tries the finer actions of the same names in a single turn, where one after another they break a prohibition. */
  private inOneTurn(start: State, claim: Claim, leg: Leg, scope: SearchScope): LegPlans | undefined {
    if (scope.prohibitions.length === 0 || claim.actions.length < 2) return undefined;
    const { fine } = this.link;
    const members: GroundAction[] = [];
    const fits = (step: GroundAction): boolean =>
      isInScope(step, scope) &&
      isApplicable(fine.task, start, step) &&
      members.every(
        (other) =>
          fine.agentOf(other) !== fine.agentOf(step) && !interfere(fine.footprints.of(other), fine.footprints.of(step)),
      );
    for (const action of claim.actions) {
      const isEvent = claim.events.some(({ coarse }) => coarse === action);
      const plan = this.rules.directPlans(action, isEvent).find((steps) => steps.length === 1 && fits(steps[0]));
      if (!plan) return undefined;
      members.push(plan[0]);
    }
    const end = fine.afterTurn(start, members);
    if (this.search.breaksProhibition(end, scope.prohibitions) || !leg.target.accepts(end)) return undefined;
    return { plans: [[jointAction(members)]], end: fine.after(end, [], claim.effect) };
  }

  /** The actions of a turn do not interfere, so they can be explained one after another. */
  private explainEachAction(
    start: State,
    claim: Claim,
    scope: SearchScope,
    matters?: FactFilter,
  ): { plan: GroundAction[]; end: State } | NoRoute {
    const draft = this.separate.draft(start, claim.before, scope);
    const events = new Map(claim.events.map((event) => [event.coarse, event]));
    for (const action of claim.actions) {
      const event = events.get(action);
      draft.applyCoarse(action);
      if (!matters && this.separate.explain(draft, action, event)) continue;
      const state = draft.state.slice();
      const leg = { target: this.link.projector.target(draft.coarse.slice(), matters), events: event ? [event] : [] };
      const route = this.withoutSearch(state, action, leg, scope) ?? this.byWideningSearch(state, action, leg, scope);
      if (typeof route === 'string') return route;
      draft.adopt(route.plans[0], route.end);
    }
    return { plan: draft.plan, end: draft.state };
  }

  /** Tries the plans that need no search: the finer action of the same name, or the steps of a macro. */
  private withoutSearch(start: State, action: GroundAction, leg: Leg, scope: SearchScope): LegPlans | undefined {
    const { task } = this.link.fine;
    for (const plan of this.rules.directPlans(action, leg.events.length > 0)) {
      let end = start;
      const runs = plan.every((step) => {
        if (!isInScope(step, scope) || !isApplicable(task, end, step)) return false;
        end = applied(task, end, step);
        return !this.search.breaksProhibition(end, scope.prohibitions);
      });
      if (runs && leg.target.accepts(end)) return { plans: [[...plan]], end };
    }
    return undefined;
  }

  /**
   * Searches among the acting agent's own actions, then those of the agents that the action names, then everybody's.
   */
  private byWideningSearch(start: State, action: GroundAction, leg: Leg, scope: SearchScope): LegPlans | NoRoute {
    const { coarse, fine } = this.link;
    const actor = coarse.agentOf(action);
    const named = new Set([actor, ...action.terms.filter((term) => fine.actionsByAgent.has(term))]);
    const groups = named.size > 1 ? [[actor], [...named]] : [[actor]];
    for (const agents of groups.filter(({ length }) => length < fine.actionsByAgent.size)) {
      const route = this.search.find(start, [leg], { ...scope, agents, effort: NARROW_EFFORT * (scope.effort ?? 1) });
      if (typeof route !== 'string') return route;
    }
    return this.search.find(start, [leg], scope);
  }
}
