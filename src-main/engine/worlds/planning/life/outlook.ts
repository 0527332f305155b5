import { type Job, LimitError } from '../../../jobs/job';
import { Planner, type SearchRequest } from '../../../search/planner';
import type { GroundAction, State } from '../../../task/task';
import { applyInPlace, isApplicable } from '../../../task/transition';
import { type Formula, formulaHolds, impliedBy } from '../formula';
import type { GroundLevel } from '../ground-level';
import { Sphere } from '../sphere';

/** An agent looks for its shortest plan, then for any; a goal that takes more is out of reach for now. */
const ATTEMPTS: SearchRequest[] = [
  { algorithm: 'astar', optimal: true, maxStates: 500 },
  { algorithm: 'weighted-astar', heuristic: 'ff', maxStates: 2000 },
];

const outlooks = new WeakMap<GroundLevel, Map<string, Outlook>>();

export function outlookOf(level: GroundLevel, agent: string): Outlook {
  const known = outlooks.get(level) ?? new Map<string, Outlook>();
  const outlook = known.get(agent) ?? new Outlook(level, agent);
  outlooks.set(level, known.set(agent, outlook));
  return outlook;
}

/** What one agent can bring about by its own actions. It costs the same however many other agents there are. */
class Outlook {
  private readonly sphere: Sphere;
  private readonly planner: Planner;
  private readonly places: Map<GroundAction, number>;

  constructor(
    private readonly level: GroundLevel,
    private readonly agent: string,
  ) {
    const actions = (level.actionsByAgent.get(agent) ?? []).map((index) => level.task.actions[index]);
    this.sphere = new Sphere(level, actions, () => true);
    this.planner = new Planner(this.sphere.task());
    this.places = new Map(actions.map((action, place) => [action, place]));
  }

  /** Whether the steps are the agent's, can run in a row, and leave the goal true. */
  achieves(start: State, steps: readonly GroundAction[], goal: Formula): boolean {
    const { task } = this.planner;
    const state = this.ownPart(start);
    for (const step of steps) {
      const place = this.places.get(step);
      if (place === undefined || !isApplicable(task, state, place)) return false;
      applyInPlace(task, state, place);
    }
    return formulaHolds(this.planner, state, this.sphere.formula(goal, start));
  }

  planFor(start: State, wanted: Formula, isUsable: (action: GroundAction) => boolean, job: Job): GroundAction[] | undefined {
    const { planner, sphere } = this;
    const goal = sphere.formula(wanted, start);
    if (goal === false) return undefined;
    const request: SearchRequest = {
      start: this.ownPart(start),
      allowed: sphere.actions.every(isUsable) ? undefined : Uint8Array.from(sphere.actions, (each) => Number(isUsable(each))),
      accepts: (state) => formulaHolds(planner, state, goal),
      goal: impliedBy(goal),
      job,
    };
    for (const attempt of ATTEMPTS) {
      const outcome = planner.search({ ...request, ...attempt });
      if (outcome.status === 'unsolvable') break;
      if (outcome.status === 'solved') {
        const plan = outcome.plan.map((place) => sphere.actions[place]);
        // The sphere knows nothing of costs, and an action whose cost has no value cannot run.
        return plan.slice(0, 1).every((step) => isApplicable(this.level.task, start, step)) ? plan : undefined;
      }
      if (outcome.limit === 'stopped') throw new LimitError('stopped', `stopped while planning for ${this.agent}`);
    }
    return undefined;
  }

  private ownPart(state: State): State {
    const part = new Int32Array(this.sphere.words);
    this.sphere.gather(state, part);
    return part;
  }
}
