import type { Job } from '../../../../../base/job';
import { Planner } from '../../../../../search/planner';
import { actionWith, taskWith } from '../../../../../task/copies';
import { readNumber, writeNumber } from '../../../../../task/numbers';
import { type GroundAction, holds, type State, setFact } from '../../../../../task/task';
import { deriveFacts } from '../../../../../task/transition';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { formulaHolds, impliedBy, junction } from '../../level/formula';
import { isInScope, type SearchScope } from './alibi-search';
import type { Claim } from './leg';

const MAX_STATES = 50_000;

/**
 * Makes a finer state that projects to the coarse one, without a plan that leads there. It keeps as many of the facts
 * that only the finer level has as it can.
 */
export function anchoredState(
  link: LevelLink,
  before: State,
  claim: Pick<Claim, 'after' | 'effect' | 'alsoHolds'>,
  job: Job,
  scope: SearchScope,
): State | undefined {
  const { task } = link.fine;
  const coarseState = claim.after;
  const start = link.fine.after(before, [], claim.effect);
  const target = link.projector.target(coarseState);
  const stated = withStatedFacts(link, start, coarseState);
  const fits = (state: State): boolean => target.accepts(state) && formulaHolds(link.fine, state, claim.alsoHolds);
  if (fits(stated)) return stated;
  // The remaining contradictions come from a projection's rules or a revelation. They are removed by actions that need
  // only what they consume, which keeps each thing in one place.
  const unchecked = task.actions
    .filter((action) => isInScope(action, scope))
    .map((action): GroundAction => {
      const positive = action.precondition.positive.filter((fact) => action.deletes.includes(fact));
      return actionWith(action, { cost: 1, precondition: { positive, negative: [], comparisons: [] } });
    });
  const outcome = new Planner(taskWith(task, { actions: unchecked })).search({
    start: stated,
    goal: impliedBy(
      junction('and', [link.projector.target(coarseState, (text) => !isStated(link, text)).formula, claim.alsoHolds]),
    ),
    accepts: (state) => fits(withStatedFacts(link, state, coarseState)),
    maxStates: MAX_STATES,
    job,
  });
  return outcome.status === 'solved' ? withStatedFacts(link, outcome.end, coarseState) : undefined;
}

function isStated({ fine }: LevelLink, text: string): boolean {
  return (
    (fine.factIndex.get(text) ?? fine.task.basicFactCount) < fine.task.basicFactCount || fine.numberIndex.has(text)
  );
}

/** Removes each contradiction that is a basic fact or a number of the finer level, by setting it directly. */
function withStatedFacts(link: LevelLink, start: State, coarseState: State): State {
  const { coarse, fine } = link;
  const state = start.slice();
  for (const variable of link.projector.disagreements(start, coarseState)) {
    const [source] = link.projector.sourcesOf(variable);
    if (source === undefined || link.projector.sameAs(source) !== variable) continue;
    const [from, to] = [variable - coarse.task.facts.length, source - fine.task.facts.length];
    if (from >= 0) writeNumber(fine.task, state, to, readNumber(coarse.task, coarseState, from));
    else setFact(state, source, holds(coarseState, variable));
  }
  deriveFacts(fine.task, state);
  return state;
}
