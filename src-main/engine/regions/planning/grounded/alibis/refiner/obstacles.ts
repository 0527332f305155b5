import { type Call, callFromText, callText } from '../../../../../pddl/model';
import { firstReaderOf } from '../../../../../project/loading/check-settings';
import { holds, type State } from '../../../../../task/task';
import type { Contradiction, RefinementFailure } from '../../../site/views';
import { type Blocker, blockersOf } from '../../hierarchy/blockers';
import type { SearchScope } from '../search/alibi-search';
import type { Claim, Leg, LegPlans } from '../search/leg';
import { changedBy } from './near-alibi';
import type { Refiner } from './refiner';

const EFFORT = 0.05;
/** Each unmet precondition costs a search, so those of a turn's further actions are listed without one. */
const MOST_EXAMINED_ACTIONS = 4;

type Obstacle = RefinementFailure['obstacles'][number];

/** Finds the facts that block a turn's alibi, by dropping one demand after another until a plan exists. */
export function obstaclesTo(refiner: Refiner, start: State, claim: Claim, scope: SearchScope): Obstacle[] {
  const { link, explainer, search } = refiner;
  const attempt = (leg: Leg, relaxed: Partial<SearchScope> = {}): LegPlans | undefined => {
    const route = search.find(start, [leg], { ...scope, ...relaxed, effort: EFFORT });
    return typeof route === 'string' ? undefined : route;
  };
  const exact = explainer.legOf(claim);
  const unforbidden = scope.prohibitions.length > 0 && attempt(exact, { prohibitions: [] });
  if (unforbidden) return brokenProhibitions(refiner, start, unforbidden, scope);
  const uncontrolled = attempt(exact, { useReserved: true });
  const reported = new Set(claim.events.flatMap(({ actions }) => actions));
  const reserved = (uncontrolled?.plans[0] ?? []).flatMap((action): Obstacle[] => {
    const bystander = scope.bystanders?.find((agent) => action.terms.includes(agent));
    const why = bystander
      ? `${bystander} is controlled`
      : !reported.delete(action) && refiner.rules.whyReserved(action);
    return why ? [{ fact: callText(action), reason: `would be needed, but ${why}` }] : [];
  });
  if (reserved.length > 0) return reserved;
  if (claim.demands?.length && attempt(explainer.legOf({ ...claim, alsoHolds: true }))) {
    const reason = 'must hold at the end of this turn, having been revealed or asked for on arrival, and cannot';
    return claim.demands.map(({ text }) => ({ fact: text, reason }));
  }
  const blocked = claim.actions.flatMap((action, index) =>
    asObstacles(
      action,
      index < MOST_EXAMINED_ACTIONS
        ? lastingBlockers(refiner, start, claim, scope, action)
        : blockersOf(link, start, action),
    ),
  );
  if (claim.events.length > 0 && attempt({ ...exact, events: [] })) {
    const reason = `must really happen, and level ${link.fine.number} has no way to it`;
    return [...claim.events.map(({ coarse }) => ({ fact: callText(coarse), reason })), ...blocked];
  }
  const changed = changedBy(link, claim);
  const withSideEffects = attempt(explainer.legOf(claim, changed));
  if (withSideEffects) {
    const contradictions = link.projector.contradictions(withSideEffects.end, claim.after);
    return [...contradictions.map((contradiction) => sideEffect(refiner, contradiction)), ...blocked];
  }
  return [...outOfReach(refiner, start, claim, (leg) => attempt(leg) !== undefined), ...blocked];
}

/**
 * Says what blocks an alibi after the budget has run out, without a search among all agents. It finds the first action
 * that its agents cannot explain by themselves, and what its finer version needs that its agent cannot get alone.
 */
export function whereStuck(
  { link, separate, pacer }: Refiner,
  start: State,
  claim: Claim,
  scope: SearchScope,
): Obstacle[] {
  const spent = 'when the rise had used up "refinement.budget"';
  const at = pacer.resume(() => ({
    draft: separate.draft(start, claim.before, { ...scope, effort: EFFORT }),
    next: 0,
    told: -1,
  }));
  for (; at.next < claim.actions.length; at.next++) {
    const action = claim.actions[at.next];
    if (at.told < at.next) at.draft.applyCoarse(action);
    at.told = at.next;
    const event = claim.events.find(({ coarse }) => coarse === action);
    if (separate.explain(at.draft, action, event)) continue;
    const agent = link.coarse.agentOf(action);
    const reason = `by ${agent} was still unexplained ${spent}`;
    const { state, scope: narrow } = at.draft;
    const isWithinReach = ({ fact }: Obstacle): boolean => {
      const index = link.fine.factIndex.get(fact);
      if (index === undefined || holds(state, index)) return false;
      const draft = separate.draft(state, link.projector.project(state), narrow);
      return separate.bringAbout(draft, agent, [index]) && holds(draft.state, index);
    };
    const lacking = asObstacles(action, blockersOf(link, state, action)).filter((each) => !isWithinReach(each));
    return [{ fact: callText(action), reason }, ...lacking];
  }
  const demands = (claim.demands ?? []).map(({ text }) => ({ fact: text, reason: `was still to be met ${spent}` }));
  return demands.length > 0 ? demands : [{ fact: 'its actions', reason: `did not yet fit together ${spent}` }];
}

function brokenProhibitions(
  { link, search }: Refiner,
  start: State,
  { plans: [plan] }: LegPlans,
  { prohibitions }: SearchScope,
): Obstacle[] {
  const obstacles: Obstacle[] = [];
  for (const prohibition of prohibitions) {
    const step = plan.find((_, index) =>
      search.breaksProhibition(link.fine.after(start, plan.slice(0, index + 1)), [prohibition]),
    );
    if (!step || obstacles.some(({ fact }) => fact === prohibition.text)) continue;
    const reason = prohibition.rule
      ? `would set off the rule "${prohibition.rule}" after ${callText(step)}, and level ${link.coarse.number} says that it did not fire`
      : `is under "never", and ${callText(step)} would bring it about`;
    obstacles.push({ fact: prohibition.text, reason });
  }
  return obstacles;
}

/** Lists the unmet preconditions of an action's finer version that no steps can meet unnoticed by the coarser level. */
export function lastingBlockers(
  { link, explainer, search, rules }: Refiner,
  start: State,
  claim: Claim,
  scope: SearchScope,
  action: Call,
): Blocker[] {
  return blockersOf(link, start, action).filter(({ text, needed }) => {
    const alsoHolds = rules.fineLife.formula({ text, condition: needed, levels: [link.fine.number] });
    if (alsoHolds === false) return true;
    const leg = explainer.legOf({ ...claim, after: claim.before, events: [], effect: undefined, alsoHolds });
    return typeof search.find(start, [leg], { ...scope, effort: EFFORT }) === 'string';
  });
}

function asObstacles(action: Call, blockers: readonly Blocker[]): Obstacle[] {
  return blockers.map(({ text, mustHold }) => ({
    fact: text,
    reason: mustHold ? `is needed for ${callText(action)}, and does not hold` : `blocks ${callText(action)}`,
  }));
}

function sideEffect({ link, project }: Refiner, { text, kind }: Contradiction): Obstacle {
  const advice = firstReaderOf(callFromText(text).name, project.levels) ? '' : ' (see "allowExtra")';
  const level = `level ${link.coarse.number}`;
  const reasons = {
    extra: `would become true on the way, and ${level} says that it is not${advice}`,
    missing: `would be lost on the way, and ${level} says that it holds`,
    number: `would end at another value than ${level} says (see "tolerance")`,
  };
  return { fact: text, reason: reasons[kind] };
}

/** Returns the contradictions that cannot be removed even one at a time. If there are none, returns all of them. */
function outOfReach(
  { link, explainer }: Refiner,
  start: State,
  claim: Claim,
  canReach: (leg: Leg) => boolean,
): Obstacle[] {
  const all = link.projector.contradictions(start, claim.after);
  const plain = { ...claim, events: [], alsoHolds: true };
  const alone = all.filter(({ text }) => !canReach(explainer.legOf(plain, (other) => other === text)));
  const wishes = { extra: 'be made false', missing: 'be made true', number: 'be brought to its value' };
  const where = `at level ${link.fine.number}${alone.length > 0 ? '' : ' together with the rest'}`;
  return (alone.length > 0 ? alone : all).map(({ text, kind }) => ({
    fact: text,
    reason: `could not ${wishes[kind]} ${where}`,
  }));
}
