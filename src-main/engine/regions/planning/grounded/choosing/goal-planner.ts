import type { Call } from '../../../../pddl/model';
import type { LevelCondition } from '../../../../project/project';
import { readNumber } from '../../../../task/numbers';
import { factWords, type GroundAction, holds, type State } from '../../../../task/task';
import type { Agent } from '../../lifted/agents/agent';
import { createAgents, taskOf } from '../../lifted/agents/create-agents';
import { Machine } from '../../lifted/machine/machine';
import { namedAct, numberedCall } from '../../lifted/machine/naming';
import { type LiftedModel, modelOf } from '../../lifted/model/model';
import type { Aim } from '../../lifted/planning/aim';
import { Plan } from '../../lifted/planning/plan';
import { AgentPlanner, type PlanFailure } from '../../lifted/planning/planner';
import type { SearchAllowance } from '../../lifted/planning/search-allowance';
import type { LevelLife } from '../level/level-life';

/** Names a goal: a goal of the project by its index in `goals`, or the condition of a goal that takes priority. */
export type GoalName = number | LevelCondition;

/** A plan for a goal. If `isPartial`, it only gets nearer to the goal, because the whole way was too long to search. */
export interface GroundPlan {
  steps: GroundAction[];
  isPartial: boolean;
}

/** The place of a ground fact or number in a machine. `table` is -1 for one that only a projection has. */
interface Cell {
  table: number;
  cell: number;
}

/** Lets the agents of a grounded level plan with the lifted planner, on a machine that is kept equal to a ground state. */
export class GoalPlanner {
  private readonly model: LiftedModel;
  private readonly machine: Machine;
  private readonly planner: AgentPlanner;
  private readonly agents: Map<number, Agent>;
  private readonly facts: Cell[];
  private readonly numbers: Cell[];
  private readonly shown: State;
  private shownAbsent: ReadonlySet<string> | undefined;

  constructor(private readonly life: LevelLife) {
    const { task, level } = life.level;
    const model = modelOf(life.project, level);
    const cellOf =
      (isNumber: boolean) =>
      (call: { name: string; terms: string[] }): Cell => {
        const layout = model.vocabulary.find(call.name, isNumber);
        const cell = layout?.cellOf(call.terms.map((term) => model.universe.numberOf(term))) ?? -1;
        return { table: layout && cell >= 0 && !model.vocabulary.isDerived(layout) ? layout.index : -1, cell };
      };
    this.model = model;
    this.machine = new Machine(model);
    this.planner = new AgentPlanner(this.machine);
    this.agents = new Map(createAgents(this.machine).agents.map((agent) => [agent.id, agent]));
    this.facts = task.facts.slice(0, task.basicFactCount).map(cellOf(false));
    this.numbers = task.numbers.map(cellOf(true));
    this.shown = task.initial.slice();
  }

  /** The work that the last call of `plan` took. */
  get work(): number {
    return this.planner.work;
  }

  /** Finds one plan for all the goals. Returns `undefined` if that takes more work than the allowance permits. */
  plan(
    name: string,
    goals: readonly GoalName[],
    state: State,
    absent: ReadonlySet<string>,
    allowance: SearchAllowance,
    barred: readonly Call[] = [],
  ): GroundPlan | PlanFailure | undefined {
    const { model, machine } = this;
    const agent = this.agents.get(model.universe.numberOf(name));
    if (!agent) return undefined;
    this.show(state, absent);
    machine.barred.replace(barred.flatMap((call) => numberedCall(model, call) ?? []));
    const { roleData: cast, id } = agent;
    const aim = goals.reduce(
      (shorter: Aim, goal) =>
        shorter.with(taskOf(machine, cast, typeof goal === 'number' ? model.goals[goal] : model.extraGoal(goal))),
      cast.noAim,
    );
    const outcome = this.planner.find(id, aim, cast.routes, id, allowance);
    if (!(outcome instanceof Plan)) return outcome;
    const steps = outcome.legs
      .flat()
      .map(({ schema, objects }) => this.life.level.findAction(namedAct(model, schema, id, objects).call));
    return steps.length > 0 && steps.every((step) => step !== undefined)
      ? { steps, isPartial: outcome.isPartial }
      : undefined;
  }

  private show(state: State, absent: ReadonlySet<string>): void {
    const { machine, shown, model } = this;
    const { task } = this.life.level;
    const words = factWords(task);
    for (let word = 0; word < words; word++) {
      for (let bits = shown[word] ^ state[word]; bits !== 0; bits &= bits - 1) {
        const fact = (word << 5) + 31 - Math.clz32(bits & -bits);
        if (fact < this.facts.length) this.set(this.facts[fact], Number(holds(state, fact)));
      }
    }
    for (let number = 0, at = words; number < this.numbers.length; number++, at += 2)
      if (shown[at] !== state[at] || shown[at + 1] !== state[at + 1])
        this.set(this.numbers[number], readNumber(task, state, number));
    shown.set(state);
    if (absent !== this.shownAbsent) {
      machine.setAbsent(Array.from(absent, (name) => model.universe.numberOf(name)));
      if (model.universe.lateThings.members.length > 0) this.forgetRoutes();
    }
    this.shownAbsent = absent;
    machine.reads.close(0);
  }

  /** A projection or an outside change can alter a fact that the level's actions never change, and so alter the map. */
  private set({ table, cell }: Cell, value: number): void {
    if (table < 0) return;
    const { tables, altered } = this.machine;
    tables[table].set(cell, value);
    if (tables[table].layout.isFluent) return;
    altered.add(table);
    this.forgetRoutes();
  }

  private forgetRoutes(): void {
    for (const { roleData: cast } of this.agents.values()) cast.routes?.forget();
  }
}

const planners = new WeakMap<LevelLife, GoalPlanner>();

/** Returns the goal planner of a level. It holds nothing of a run, so all runs share it. */
export function goalPlannerOf(life: LevelLife): GoalPlanner {
  const planner = planners.get(life) ?? new GoalPlanner(life);
  planners.set(life, planner);
  return planner;
}
