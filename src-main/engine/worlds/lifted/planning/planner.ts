import { type Test, testTemplate } from '../code/actions';
import type { Machine } from '../state/machine';
import type { Aim } from './aim';
import { Plan } from './plan';
import { Reach } from './reach';
import type { Routes } from './routes';
import { type Effort, Search } from './search';

/** An agent looks for its shortest plan, and then for any. A goal that takes more is out of reach for now. */
const SHORTEST: Effort = { work: 600, calls: 16, places: 3, isGreedy: false };
const ANY: Effort = { work: 4000, calls: 64, places: 24, isGreedy: true };
/** What any agent may try in a turn whose budget of work is spent. */
const QUICK: Effort = { ...SHORTEST, work: 60 };

export interface Failure {
  reason: string;
  /** False where the search gave up, so that trying again may succeed though nothing has changed. */
  isFinal: boolean;
}

/** Finds and checks the plans of single agents. It is bounded by work, never by the clock. */
export class Planner {
  /** The work of the last call of `find`. */
  work = 0;
  /** By schema, its whole precondition. */
  readonly applies: Test[];
  private readonly reach = new Reach();
  private readonly search: Search;

  constructor(private readonly machine: Machine) {
    const { model } = machine;
    this.search = new Search(machine);
    this.applies = model.schemas.map((schema) =>
      machine.compiled(`applies ${schema.index}`, () => testTemplate(model, schema, [schema.precondition])),
    );
  }

  /** With `isHurried`, nothing where the answer takes more than a glance. */
  find(self: number, aim: Aim, routes: Routes | undefined, isHurried: boolean): Plan | Failure | undefined {
    const { reach, search } = this;
    this.work = 1;
    const obstacle = reach.obstacle(aim, self);
    if (obstacle !== undefined) return { reason: obstacle, isFinal: true };
    let outcome = search.run(self, aim, reach.needed, routes, isHurried ? QUICK : SHORTEST);
    this.work += search.work;
    if (outcome instanceof Plan) return outcome;
    if (outcome !== 'exhausted') {
      if (isHurried) return undefined;
      outcome = search.run(self, aim, reach.needed, routes, ANY);
      this.work += search.work;
      if (outcome instanceof Plan) return outcome;
    }
    if (outcome !== 'limit') return { reason: this.whyExhausted(aim), isFinal: true };
    return { reason: `no plan was found among ${ANY.work.toLocaleString('en-US')} states`, isFinal: false };
  }

  /** Whether the rest of a plan can run as things stand, and then meets an aim. */
  stillWorks(self: number, plan: Plan, aim: Aim, routes: Routes | undefined): boolean {
    const { trial } = this.machine;
    const { depth } = trial;
    const before = plan.isPartial && plan.aim === aim ? aim.distance(self) : 0;
    const works = this.tryOut(self, plan, aim, routes) && (aim.holds(self) || aim.distance(self) < before);
    trial.undoTo(depth);
    return works;
  }

  private tryOut(self: number, plan: Plan, aim: Aim, routes: Routes | undefined): boolean {
    const { trial, writes, tables, effects } = this.machine;
    for (let at = plan.leg; at < plan.legs.length; at++) {
      const leg = plan.legs[at];
      const first = at === plan.leg ? plan.step : 0;
      const { schema, objects } = leg[first];
      if (!this.applies[schema.index](self, objects)) return false;
      if (routes && aim.role.moves.includes(schema)) {
        if (routes.follow(self, leg, first) < leg.length) return false;
        continue;
      }
      const from = writes.count;
      effects[schema.index](self, objects);
      const isDefined = writes.firstUndefined(tables, from) < 0;
      trial.take(writes, from);
      if (!isDefined) return false;
    }
    return true;
  }

  private whyExhausted({ goals }: Aim): string {
    const { blocked } = this.search;
    const { names } = this.machine.model.universe;
    if (blocked)
      return `it cannot "${blocked.schema.action.name}" from ${names[blocked.from]} to ${names[blocked.to]}, and there is no other way`;
    const undone = new Set(this.reach.needed.flatMap(({ action }) => action.undoes));
    const earlier = goals.filter((_, at) => undone.has(at)).map(({ goal }) => goal.text);
    const keeping = earlier.length > 0 ? ` and keeps the earlier goal ${earlier.join(' and ')}` : '';
    return `no plan of its own actions reaches it${keeping}`;
  }
}
