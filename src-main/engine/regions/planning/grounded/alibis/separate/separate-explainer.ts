import type { RefinementSettings } from '../../../../../project/settings/schema';
import { type GroundAction, holds, type State } from '../../../../../task/task';
import { deriveFacts } from '../../../../../task/transition';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { conjunctsOf, formulaHolds, type GroundFormula, junction, readByFormula } from '../../level/formula';
import type { AlibiRules } from '../search/alibi-rules';
import { isInScope, NARROW_EFFORT, type SearchScope } from '../search/alibi-search';
import type { Claim, KeptEvent } from '../search/leg';
import type { GroupStep } from './agent-group';
import type { AgentGroups } from './agent-groups';
import type { SearchControl } from './alibi-cache';
import { PartialAlibi } from './partial-alibi';
import { roundTripsIn } from './round-trips';

const NO_EVENTS: readonly GroundAction[] = [];
const NO_FACTS: readonly number[] = [];
const ACTIONS_BETWEEN_PAUSES = 64;
const MOST_STATES = 2 ** 30;

/**
 * Explains one coarse action at a time, looking only at the agents that it concerns. This is cheap, but its failure
 * does not prove that there is no alibi.
 */
export class SeparateExplainer {
  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    private readonly groups: AgentGroups,
    private readonly settings: RefinementSettings,
    private readonly pace: SearchControl,
  ) {}

  draft(start: State, coarseStart: State, scope: SearchScope): PartialAlibi {
    return new PartialAlibi(this.link, this.rules, start, coarseStart, scope);
  }

  /** Explains each action of several turns in a row, skipping round trips. It can be paused between any two actions. */
  explainTurns(start: State, claims: readonly Claim[], scope: SearchScope): PartialAlibi | undefined {
    const { coarse } = this.link;
    const { pacer } = this.pace;
    const at = pacer.resume(() => ({
      draft: this.draft(start, claims[0].before, scope),
      needless: claims.length > 1 ? roundTripsIn(coarse, claims) : undefined,
      claim: 0,
      action: 0,
      event: 0,
      /**
       * Indices over all the turns' actions: the next action, and the last one that was applied to the coarse state.
       */
      place: 0,
      told: -1,
    }));
    for (; at.claim < claims.length; at.claim++, at.action = 0, at.event = 0) {
      const { actions, events } = claims[at.claim];
      while (at.action < actions.length) {
        const action = actions[at.action];
        const event = at.event < events.length && events[at.event].coarse === action ? events[at.event] : undefined;
        if (!at.needless?.has(at.place)) {
          if (at.told < at.place) at.draft.applyCoarse(action);
          at.told = at.place;
          if (!this.explain(at.draft, action, event)) return undefined;
        }
        if (event) at.event++;
        at.action++;
        if (++at.place % ACTIONS_BETWEEN_PAUSES === 0) pacer.offerPause();
      }
      deriveFacts(coarse.task, at.draft.coarse);
    }
    return at.draft;
  }

  /**
   * Finds finer steps for the coarse action that was applied last. It tries the direct plans, then the action's agent
   * alone, then the agents that the action names, and last those together with their helpers.
   */
  explain(draft: PartialAlibi, action: GroundAction, event: KeptEvent | undefined): boolean {
    const { job } = this.pace;
    return job.timeSteps ? this.findTimed(draft, action, event) === true : this.findSteps(draft, action, event);
  }

  private findTimed(draft: PartialAlibi, action: GroundAction, event: KeptEvent | undefined): boolean | undefined {
    const { number } = this.link.coarse.level;
    return this.pace.job.timeSteps?.(number, action.name, () => this.findSteps(draft, action, event));
  }

  private findSteps(draft: PartialAlibi, action: GroundAction, event: KeptEvent | undefined): boolean {
    for (const plan of this.rules.directPlans(action, event !== undefined)) if (draft.tryOut(plan)) return true;
    const events = event ? event.actions.filter((each) => isInScope(each, draft.scope)) : NO_EVENTS;
    if (event && events.length === 0) return false;
    const step = { state: draft.state, coarse: draft.coarse, events, alsoHolds: true, wanted: NO_FACTS };
    if (this.within(this.link.coarse.agentOf(action), draft, step)) return true;
    return this.groups.around(action).some((agents, width) => width > 0 && this.within(agents, draft, step));
  }

  /** Lets one agent make some facts true and end in agreement with the draft's coarse state. */
  bringAbout(draft: PartialAlibi, agent: string, wanted: readonly number[]): boolean {
    const { state, coarse } = draft;
    if (wanted.every((fact) => holds(state, fact))) return true;
    return this.within(agent, draft, { state, coarse, events: NO_EVENTS, alsoHolds: true, wanted });
  }

  /** Makes a formula true by giving each part of it to the agents that the part is about. */
  meet(draft: PartialAlibi, formula: GroundFormula): boolean {
    const left = this.pace.pacer.resume(() => [...this.partsByAgents(formula)].reverse());
    for (let next = left.at(-1); next; left.pop(), next = left.at(-1)) {
      const [agents, parts] = next;
      const step = {
        state: draft.state,
        coarse: draft.coarse,
        events: NO_EVENTS,
        alsoHolds: junction('and', parts),
        wanted: NO_FACTS,
      };
      if (formulaHolds(this.link.fine, draft.state, step.alsoHolds)) continue;
      if (agents === '' || !this.within(agents, draft, step)) return false;
    }
    return true;
  }

  private partsByAgents(formula: GroundFormula): Map<string, GroundFormula[]> {
    const { fine } = this.link;
    const { facts, numbers } = fine.task;
    const byAgents = new Map<string, GroundFormula[]>();
    for (const part of conjunctsOf(formula)) {
      const terms = [...readByFormula(fine, part)].flatMap(
        (each) => (facts[each] ?? numbers[each - facts.length]).terms,
      );
      const agents = [...new Set(terms.filter((term) => fine.actionsByAgent.has(term)))].sort().join(' ');
      if (byAgents.get(agents)?.push(part) === undefined) byAgents.set(agents, [part]);
    }
    return byAgents;
  }

  private within(agents: string, draft: PartialAlibi, step: GroupStep): boolean {
    const { scope } = draft;
    const maxStates = Math.min(Math.ceil(this.settings.maxStates * NARROW_EFFORT * (scope.effort ?? 1)), MOST_STATES);
    const plan = this.groups.of(agents, this.pace.pacer).propose(step, scope, maxStates, this.pace);
    return plan !== undefined && draft.tryOut(plan, step.alsoHolds);
  }
}
