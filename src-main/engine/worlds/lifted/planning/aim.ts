import { type Calls, callsTemplate } from '../code/actions';
import { type Bindings, bindingsTemplate, distanceTemplate, type Holds, holdsTemplate } from '../code/conditions';
import { type Feasibility, feasibilityTemplate } from '../code/feasibility';
import { conjunctsOf, exists, type Formula, freeIn, junction, type Variable } from '../model/formula';
import type { Goal } from '../model/model';
import type { Role } from '../model/roles';
import type { Machine } from '../state/machine';
import { placed } from './places';
import { canUndo, type Relevance, type RelevantAction, relevanceOf } from './relevance';

/** A goal with its compiled tests. */
export interface GoalCode {
  goal: Goal;
  applies: Holds;
  holds: Holds;
  distance: (self: number) => number;
  feasibility: Feasibility;
}

export function goalCode(machine: Machine, goal: Goal): GoalCode {
  const { model } = machine;
  const { index, self, when, formula, conjuncts } = goal;
  return {
    goal,
    applies: machine.compiled(`goal ${index} applies`, () => holdsTemplate(model, when, self)),
    holds: machine.compiled(`goal ${index} holds`, () => holdsTemplate(model, formula, self)),
    distance: machine.compiled(`goal ${index} distance`, () => distanceTemplate(model, formula, self)),
    feasibility: machine.compiled(`goal ${index} feasibility`, () => feasibilityTemplate(model, self, conjuncts)),
  };
}

/** The calls of an action that are worth trying where the agent is, and the places where there would be some. */
export interface Openings {
  calls: Calls;
  places: Bindings | undefined;
}

/** A relevant action with its compiled code. */
export interface Means {
  action: RelevantAction;
  feasibility: Feasibility;
  useful: Openings;
  /** Made when a search first needs it. */
  wanting: Openings | undefined;
}

/** All that a search for an aim needs. */
export interface Task {
  means: Means[];
  goalHelpers: Relevance['goalHelpers'];
  /** By goal, the places where it would hold, if that depends on the place. */
  goalPlaces: (Bindings | undefined)[];
  /** By table, 1 where the search must follow it. */
  matters: Uint8Array;
}

const relevances = new WeakMap<Role, Map<string, Relevance>>();

/**
 * Some goals of a role, in their order. An agent keeps an aim that holds, and plans for one whose last goal does not.
 * There is one object for each list of goals, so that what follows from the list is worked out once.
 */
export class Aim {
  /** By schema, the tests of the goals that it can undo, if there are any. */
  readonly undoneBy: (Holds[] | undefined)[];
  private readonly longer: (Aim | undefined)[] = [];
  private madeTask: Task | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    readonly role: Role,
    readonly goals: readonly GoalCode[] = [],
    shorter?: Aim,
  ) {
    const last = goals.at(-1);
    this.undoneBy = machine.model.schemas.map((schema) => {
      const earlier = shorter?.undoneBy[schema.index];
      const isUndone = last && role.schemas.includes(schema) && canUndo(schema, last.goal, role);
      return isUndone ? [...(earlier ?? []), last.holds] : earlier;
    });
  }

  get task(): Task {
    this.madeTask ??= this.newTask();
    return this.madeTask;
  }

  with(code: GoalCode): Aim {
    const { longer } = this;
    const { index } = code.goal;
    while (longer.length <= index) longer.push(undefined);
    longer[index] ??= new Aim(this.machine, this.role, [...this.goals, code], this);
    return longer[index];
  }

  holds(self: number): boolean {
    for (const { holds } of this.goals) if (!holds(self)) return false;
    return true;
  }

  distance(self: number): number {
    let sum = 0;
    for (const { distance } of this.goals) sum += distance(self);
    return sum;
  }

  openings({ schema, useKey, isUseful, isWanting }: RelevantAction, hasCeilings: boolean): Openings {
    const { machine } = this;
    const key = `${schema.index} ${hasCeilings ? useKey : useKey.replace(/[^,]*\d[^,]*/g, '+')}`;
    const formula = junction('and', [schema.precondition, hasCeilings ? isWanting : isUseful]);
    const open = schema.parameters.filter((parameter) => parameter !== schema.actor);
    return {
      calls: machine.compiled(`calls ${key}`, () => callsTemplate(machine.model, schema, conjunctsOf(formula))),
      places: this.placesOf(
        `action ${key}`,
        exists(
          open.filter((each) => freeIn(formula).includes(each)),
          formula,
        ),
        schema.actor,
      ),
    };
  }

  private placesOf(key: string, formula: Formula, self: Variable): Bindings | undefined {
    const { machine, role } = this;
    return machine.compiled(`places ${role.moves.map(({ index }) => index)} ${key}`, () => {
      const where = placed(formula, self, role);
      return where ? bindingsTemplate(machine.model, [where.place], where.formula, self) : () => undefined;
    });
  }

  private newTask(): Task {
    const { machine, role } = this;
    const goals = this.goals.map(({ goal }) => goal);
    const key = goals.map(({ index }) => index).join();
    const known = relevances.get(role) ?? new Map<string, Relevance>();
    const { actions, goalHelpers, tables } = known.get(key) ?? relevanceOf(role, goals);
    relevances.set(role, known.set(key, { actions, goalHelpers, tables }));
    return {
      means: actions.map((action) => {
        const { index, actor, conjuncts } = action.schema;
        return {
          action,
          feasibility: machine.compiled(`feasibility ${index}`, () =>
            feasibilityTemplate(machine.model, actor, conjuncts),
          ),
          useful: this.openings(action, false),
          wanting: undefined,
        };
      }),
      goalHelpers,
      goalPlaces: goals.map(({ index, formula, self }) => this.placesOf(`goal ${index}`, formula, self)),
      matters: Uint8Array.from(machine.tables, (_, table) => Number(tables.has(table))),
    };
  }
}
