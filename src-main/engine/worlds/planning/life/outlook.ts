import { type Job, LimitError } from '../../../jobs/job';
import { Planner, type SearchRequest } from '../../../search/planner';
import { signatureOf } from '../../../task/signature';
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

/** What agents with equal spheres share: the planner, and two states to work in. */
interface Workshop {
  planner: Planner;
  start: State;
  state: State;
}

const workshops = new WeakMap<GroundLevel, Map<string, Workshop>>();

function workshopFor(level: GroundLevel, sphere: Sphere): Workshop {
  const task = sphere.task();
  const signature = signatureOf(task);
  const known = workshops.get(level) ?? new Map<string, Workshop>();
  const workshop = known.get(signature) ?? {
    planner: new Planner(task),
    start: task.initial.slice(),
    state: task.initial.slice(),
  };
  workshops.set(level, known.set(signature, workshop));
  return workshop;
}

/** What one agent can bring about by its own actions. It costs the same however many other agents there are. */
export class Outlook {
  private readonly sphere: Sphere;
  private readonly workshop: Workshop;
  /** The indices of its actions. */
  private readonly own: readonly number[];

  constructor(
    level: GroundLevel,
    private readonly agent: string,
  ) {
    this.own = level.actionsByAgent.get(agent) ?? [];
    const actions = this.own.map((index) => level.task.actions[index]);
    this.sphere = new Sphere(level, actions, () => true);
    this.workshop = workshopFor(level, this.sphere);
  }

  /** Of some rows of the agent's actions, by index, those that can run and leave the goal true. */
  achieving<Row extends readonly number[]>(start: State, rows: readonly Row[], goal: Formula): Row[] {
    const { planner, state } = this.workshop;
    const [ownStart, ownGoal] = [this.ownPart(start), this.sphere.formula(goal, start)];
    return rows.filter((row) => {
      state.set(ownStart);
      for (const action of row) {
        const place = this.own.indexOf(action);
        if (place < 0 || !isApplicable(planner.task, state, place)) return false;
        applyInPlace(planner.task, state, place);
      }
      return formulaHolds(planner, state, ownGoal);
    });
  }

  /** By action of the level, `barred` is 1 where it may not be used. */
  planFor(start: State, wanted: Formula, barred: Uint8Array | undefined, job: Job): GroundAction[] | undefined {
    const { sphere, own } = this;
    const { planner } = this.workshop;
    const goal = sphere.formula(wanted, start);
    if (goal === false) return undefined;
    const request: SearchRequest = {
      start: this.ownPart(start).slice(),
      allowed:
        barred && own.some((index) => barred[index]) ? Uint8Array.from(own, (index) => 1 - barred[index]) : undefined,
      accepts: (state) => formulaHolds(planner, state, goal),
      goal: impliedBy(goal),
      job,
    };
    for (const attempt of ATTEMPTS) {
      const outcome = planner.search({ ...request, ...attempt });
      if (outcome.status === 'solved') return outcome.plan.map((place) => sphere.actions[place]);
      if (outcome.status === 'unsolvable') break;
      if (outcome.limit === 'stopped') throw new LimitError('stopped', `stopped while planning for ${this.agent}`);
    }
    return undefined;
  }

  private ownPart(state: State): State {
    const { start } = this.workshop;
    this.sphere.gather(state, start.fill(0));
    return start;
  }
}
