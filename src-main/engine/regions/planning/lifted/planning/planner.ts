import { withCommas } from '../../../../base/count-text';
import { type CallTest, testTemplate } from '../code/actions';
import type { Machine } from '../machine/machine';
import type { Aim } from './aim';
import { batched, walksToAndFro } from './batching';
import { DirectWay } from './direct-way';
import { Plan } from './plan';
import { Reachability } from './reachability';
import type { Routes } from './routes';
import { AgentSearch, type Effort, type SearchFailure, VISITS_PER_STATE } from './search';
import type { SearchAllowance } from './search-allowance';
import type { CompiledAction, GoalTask } from './task';

function effortOf(work: number, calls: number, places: number, manner: Partial<Effort> = {}): Effort {
  return { work, calls, places, isGreedy: false, isContentWithProgress: false, isStepwise: false, ...manner };
}

/**
 * An agent looks for its shortest plan first, and then for any plan. A goal that needs more effort is out of reach for
 * now.
 */
const SHORTEST = effortOf(300, 16, 3);
/** The efforts of the search for any plan, one for each degree of persistence. */
const ANY = [4000, 8000, 12_000, 16_000].map((work) => effortOf(work, 64, 24, { isGreedy: true }));
const SHORTER = effortOf(4000, 16, 3);
/** If whole routes lead to no plan, a plan that turns back or goes a long way round may still exist. */
const STEPWISE = effortOf(1500, 64, 0, { isGreedy: true, isStepwise: true });
/**
 * A goal about all objects of a kind is first tried with only the actions that get nearer. From this distance on, that
 * is greedy.
 */
const FAR = 5;
const STRAIGHT = effortOf(1500, 2, 2, { isGreedy: true });
const NEXT_STRETCH = effortOf(60, 2, 2, { isGreedy: true, isContentWithProgress: true });
/** What any agent may try in a turn whose budget of work is spent. */
const QUICK = effortOf(60, 16, 3);

export interface PlanFailure {
  reason: string;
  /** False if the search gave up. Trying again may then succeed, even though nothing has changed. */
  isFinal: boolean;
}

/** Finds and checks the plans of single agents. It is bounded by work, never by the clock. */
export class AgentPlanner {
  /** The work that the last call of `find` or `stillWorks` took. It is 0 if that was next to none. */
  work = 0;
  /** The test of each schema's whole precondition. */
  readonly applies: CallTest[] = [];
  /** Lets the errand level end the trips of agents that a search may look for. It returns whether it ended any. */
  seek: ((self: number, task: GoalTask, means: readonly CompiledAction[]) => boolean) | undefined = undefined;
  private readonly directWay: DirectWay;
  /** Holds 1 for each table that the plan being tried depends on. */
  private readonly matters: Uint8Array;
  private readonly reach: Reachability;
  private readonly search: AgentSearch;

  constructor(private readonly machine: Machine) {
    const { model } = machine;
    this.directWay = new DirectWay(machine);
    this.matters = new Uint8Array(machine.tables.length);
    this.reach = new Reachability(model.schemas.length);
    this.search = new AgentSearch(machine, this.directWay);
    for (const schema of model.schemas)
      this.applies.push(
        machine.compiled(`applies ${schema.index}`, () => testTemplate(model, schema, [schema.precondition])),
      );
  }

  /**
   * Finds a plan for an aim. `lot` is a random integer that decides among equal partners, and a `persistence` above 1
   * allows a longer search. Returns `undefined` if the agent should ask again next turn, because the answer takes more
   * than its `allowance` or because `seek` ended a trip.
   */
  find(
    self: number,
    aim: Aim,
    routes: Routes | undefined,
    lot: number,
    allowance: SearchAllowance,
    persistence = 1,
  ): Plan | PlanFailure | undefined {
    const task = aim.last as GoalTask;
    this.work = 0;
    if (aim.rival !== undefined)
      return { reason: `it contradicts the earlier goal ${aim.rival.goal.text}`, isFinal: true };
    const plan = this.directWay.find(self, aim, task, routes, lot);
    if (plan !== undefined || allowance === 'none') return plan;
    return this.searchFor(self, aim, task, routes, lot, allowance === 'glance', persistence);
  }

  /**
   * Plans only as far as the next progress. This is for a goal of many parts that was recently found to be reachable,
   * and whose whole plan would be out of date long before its end.
   */
  findNextStretch(self: number, aim: Aim, routes: Routes | undefined, lot: number): Plan | undefined {
    this.work = 1;
    const plan = this.searchWith(self, aim, (aim.last as GoalTask).straightMeans, routes, NEXT_STRETCH, lot);
    return plan instanceof Plan ? plan : undefined;
  }

  /** Tells whether the rest of a plan can run in the present state, and then meets an aim. */
  stillWorks(self: number, plan: Plan, aim: Aim, routes: Routes | undefined): boolean {
    const { trial, reads } = this.machine;
    const { depth } = trial;
    reads.visits = 0;
    const before = plan.isPartial && plan.aim === aim ? aim.distance(self) : 0;
    const works = this.tryOut(self, plan, aim, routes) && (aim.holds(self) || aim.distance(self) < before);
    trial.undoTo(depth);
    this.work = (reads.visits / VISITS_PER_STATE) | 0;
    return works;
  }

  private searchFor(
    self: number,
    aim: Aim,
    task: GoalTask,
    routes: Routes | undefined,
    lot: number,
    isHurried: boolean,
    persistence: number,
  ): Plan | PlanFailure | undefined {
    const { reach, search } = this;
    // A goal of many parts that failed has a part that is out of reach, so a longer search would not help.
    const any = ANY[task.isCounted ? 0 : Math.min(persistence, ANY.length) - 1];
    const obstacle = reach.obstacle(aim, task, self);
    if (this.seek?.(self, task, obstacle === undefined ? reach.needed : task.lastMeans)) return undefined;
    if (obstacle !== undefined) return { reason: obstacle, isFinal: true };
    this.work++;
    if (task.isCounted && !isHurried) {
      const plan = this.searchWith(
        self,
        aim,
        task.straightMeans,
        routes,
        task.distance(self) < FAR ? SHORTEST : STRAIGHT,
        lot,
      );
      if (plan instanceof Plan) return plan;
    }
    let outcome = this.searchWith(self, aim, reach.needed, routes, isHurried ? QUICK : SHORTEST, lot);
    if (outcome instanceof Plan) return (walksToAndFro(outcome) && this.reordered(self, outcome, routes)) || outcome;
    if (outcome !== 'exhausted') {
      if (isHurried) return undefined;
      for (const [pass, means] of this.meansToTry(aim, task).entries()) {
        outcome = this.searchWith(self, aim, means, routes, any, lot);
        // The first pass has shown that mere progress leads nowhere.
        if (pass > 0 && outcome instanceof Plan && outcome.isPartial) outcome = 'limit';
        if (outcome instanceof Plan || outcome === 'limit') break;
      }
      if (outcome instanceof Plan) return task.isCounted ? outcome : this.shortened(self, outcome, routes, lot);
    }
    if (outcome === 'limit')
      return { reason: `no plan was found among ${withCommas(any.work)} states`, isFinal: false };
    const reason = this.whyCutOff(self, task, routes) ?? this.whyExhausted(aim);
    // An action that is possible anywhere is tried only where a route begins or ends. If it blocks moving, that is too
    // early or late.
    const isMidway = ({ action, useful }: CompiledAction): boolean =>
      action.hindersMoves && useful.places === undefined;
    if (!search.doWaysMatter && !reach.needed.some(isMidway)) return { reason, isFinal: true };
    if (isHurried) return undefined;
    outcome = this.searchWith(self, aim, reach.needed, routes, STEPWISE, lot);
    if (outcome instanceof Plan) return outcome;
    return { reason: outcome === 'limit' ? `${reason}, as far as it searched` : reason, isFinal: true };
  }

  /** Runs one search, and adds its work to that of the call. */
  private searchWith(...question: Parameters<AgentSearch['run']>): Plan | SearchFailure {
    const outcome = this.search.run(...question);
    this.work += this.search.work;
    return outcome;
  }

  /**
   * Lists the sets of actions to try. A goal of many parts is first tried without the actions that can only undo
   * progress.
   */
  private meansToTry({ undoneBy }: Aim, task: GoalTask): (readonly CompiledAction[])[] {
    const { needed } = this.reach;
    const harmless = needed.filter(
      (each) => task.straightMeans.includes(each) || !undoneBy[each.schema.index]?.includes(task.holds),
    );
    return task.isCounted && harmless.length < needed.length ? [harmless, needed] : [needed];
  }

  /**
   * A greedy plan fetches one load at a time. If it walks to and fro, this reorders it or else tries a longer search.
   */
  private shortened(self: number, plan: Plan, routes: Routes | undefined, lot: number): Plan {
    if (!walksToAndFro(plan)) return plan;
    const reordered = this.reordered(self, plan, routes);
    if (reordered || plan.isPartial) return reordered ?? plan;
    const better = this.searchWith(self, plan.aim, this.reach.needed, routes, SHORTER, lot);
    return better instanceof Plan ? better : plan;
  }

  private reordered(self: number, plan: Plan, routes: Routes | undefined): Plan | undefined {
    this.work += plan.legs.length;
    return routes && batched(this.machine, this.applies, self, plan, routes);
  }

  private tryOut(self: number, plan: Plan, aim: Aim, routes: Routes | undefined): boolean {
    const { matters } = this;
    aim.markTables(matters);
    for (let at = plan.leg; at < plan.legs.length; at++)
      for (const table of plan.legs[at][0].schema.tablesRead) matters[table] = 1;
    for (const move of aim.role.moves) for (const table of move.tablesRead) matters[table] = 1;
    for (let at = plan.leg; at < plan.legs.length; at++) {
      const leg = plan.legs[at];
      const first = at === plan.leg ? plan.step : 0;
      const { schema, objects } = leg[first];
      if (!this.applies[schema.index](self, objects)) return false;
      const isRoute = routes !== undefined && aim.role.moves.includes(schema);
      if (
        isRoute
          ? routes.follow(self, leg, first, matters) < leg.length
          : !this.machine.tryCall(schema, self, objects, matters)
      )
        return false;
    }
    return true;
  }

  private whyCutOff(self: number, task: GoalTask, routes: Routes | undefined): string | undefined {
    const here = routes === undefined || task.canEndAnywhere ? -1 : routes.placeOf(self);
    if (routes === undefined || here < 0 || this.directWay.routeFrom(here, self, task, routes)) return undefined;
    if (!this.directWay.hasDestination(self, task, routes)) return 'there is no place where it could be met';
    return `no way leads from ${this.machine.model.universe.names[here]} to a place where it could be met`;
  }

  private whyExhausted({ goals, undoneBy }: Aim): string {
    const { barrier } = this.search;
    const { names } = this.machine.model.universe;
    if (barrier)
      return `it cannot "${barrier.schema.action.name}" from ${names[barrier.from]} to ${names[barrier.to]}, and there is no other way`;
    const isAtRisk = ({ holds }: GoalTask): boolean =>
      this.reach.needed.some(({ schema }) => undoneBy[schema.index]?.includes(holds));
    const earlier = goals
      .slice(0, -1)
      .filter(isAtRisk)
      .map(({ goal }) => goal.text);
    return `no plan of its own actions reaches it${earlier.length > 0 ? ` and keeps the earlier goal ${earlier.join(' and ')}` : ''}`;
  }
}
