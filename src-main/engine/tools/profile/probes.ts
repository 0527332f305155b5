/**
 * A run is profiled by replacing some methods of its own objects with timed ones. So the engine's loops hold no code
 * for it, and other runs pay nothing. The probes only read, so a profiled run comes out the same as any other.
 */

import type { Place } from '../../pddl/diagnostic';
import type { Project } from '../../project/project';
import { goalPlannerOf } from '../../regions/planning/grounded/choosing/goal-planner';
import { GroundedSimulation } from '../../regions/planning/grounded/grounded-simulation';
import { LiftedSimulation } from '../../regions/planning/lifted/lifted-simulation';
import type { Aim } from '../../regions/planning/lifted/planning/aim';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import { type Account, Bookkeeper } from './accounts';

export interface ActionCost extends Account {
  name: string;
  level: number;
  place?: Place;
  runs: number;
}

export interface GoalCost extends Account {
  text: string;
  /** The type or agent that it is written for. */
  agents: string;
  place: Place;
  /** How often an agent looked for a plan. */
  searches: number;
}

/** One rise of a site's level, with the alibis that it needed. */
export interface AlibiCost extends Account {
  site: string;
  /** The world time of the rise. */
  time: number;
  from: number;
  to: number;
  /** How many coarse turns were explained. */
  turns: number;
  /** How many finer actions were searched for. An errand level needs no search. */
  actions: number;
  /** This is set if some turn got no alibi. */
  failed?: true;
}

export class Probes {
  readonly books: Bookkeeper;
  /** Each level's actions by name, coarsest first. An errand level has none of its own. */
  readonly actions: Map<string, ActionCost>[];
  readonly alibis: AlibiCost[] = [];
  readonly rules: Account = { milliseconds: 0 };
  readonly trips: Account = { milliseconds: 0 };
  private readonly goalsByPlace = new Map<string, GoalCost>();
  /** The goals that the project does not write, such as a traveller's way out, stay in the rest of the run's time. */
  private readonly unlisted = { milliseconds: 0, searches: 0 };
  private readonly probed = new WeakSet<object>();

  constructor(project: Project, now: () => number) {
    this.books = new Bookkeeper(now);
    this.actions = project.levels.map(({ domain, errands, number: level }) => {
      const costs = (errands ? [] : domain.actions).map((action) => {
        const { name } = action;
        return [name, { name, level, place: project.locate(action), runs: 0, milliseconds: 0 }] as const;
      });
      return new Map<string, ActionCost>(costs);
    });
  }

  get allActions(): ActionCost[] {
    return this.actions.flatMap((costs) => [...costs.values()]);
  }

  get goals(): GoalCost[] {
    return [...this.goalsByPlace.values()];
  }

  /** Lists the accounts of a site's goals by their index. Sites share those that are written in the same place. */
  goalsOf({ life, settings }: Project): GoalCost[] {
    return life.goals.map(({ goal, agents, place }, index) => {
      const key = `${place.file}:${place.line}:${place.column}`;
      const fresh = { text: goal.text, agents: settings.goals[index]?.agents ?? agents[0], place };
      const cost = this.goalsByPlace.get(key) ?? { ...fresh, searches: 0, milliseconds: 0 };
      this.goalsByPlace.set(key, cost);
      return cost;
    });
  }

  attach(region: SiteRegion): void {
    const { simulation } = region;
    if (simulation instanceof LiftedSimulation) this.attachToLifted(simulation);
    if (simulation instanceof GroundedSimulation) this.attachToGrounded(simulation);
    this.attachToRises(region);
  }

  /** Takes what the lifted sites have counted for themselves so far. A trip's steps count once it has ended. */
  collect(sites: SiteRegion[]): void {
    const lifted = sites.map(({ simulation }) => simulation).filter((each) => each instanceof LiftedSimulation);
    const costs = this.actions[this.actions.length - 1];
    if (lifted.length > 0) for (const cost of costs.values()) cost.runs = 0;
    for (const { model, run } of lifted.map(({ simulator }) => simulator.parts)) {
      for (const { action, index } of model.schemas) {
        const cost = costs.get(action.name);
        if (cost) cost.runs += run.machine.tally.runs[index];
      }
    }
  }

  private attachToLifted({ simulator, project }: LiftedSimulation): void {
    const { books } = this;
    const { model, run } = simulator.parts;
    const {
      chooser,
      machine,
      rules,
      trips,
      intent: { planner },
    } = run;
    const costs = model.schemas.map(({ action }) => this.actions.at(-1)?.get(action.name) ?? this.unlisted);
    const weigh = books.charging(chooser.weigh.bind(chooser), (agent, at) => costs[agent.roleData.choices[at].index]);
    chooser.weigh = (agent, from, to) => {
      for (let at = from; at < to; at++) weigh(agent, at, at + 1);
    };
    chooser.admit = books.charging(chooser.admit.bind(chooser), (_, schema) => costs[schema.index]);
    for (const [index, effect] of machine.effects.entries())
      machine.effects[index] = books.charging(effect, () => costs[index]);

    const goals = this.goalsOf(project);
    const goalOf = (aim: Aim) => goals[aim.last?.goal.index ?? -1] ?? this.unlisted;
    const searched = (_: number, aim: Aim): Account => {
      goalOf(aim).searches++;
      return goalOf(aim);
    };
    planner.find = books.charging(planner.find.bind(planner), searched);
    planner.findNextStretch = books.charging(planner.findNextStretch.bind(planner), searched);
    planner.stillWorks = books.charging(planner.stillWorks.bind(planner), (_, __, aim) => goalOf(aim));

    rules.fireBefore = books.charging(rules.fireBefore.bind(rules), () => this.rules);
    if (!trips) return;
    trips.tryRoute = books.charging(trips.tryRoute.bind(trips), () => this.trips);
    trips.tryWander = books.charging(trips.tryWander.bind(trips), () => this.trips);
    trips.end = books.charging(trips.end.bind(trips), () => this.trips);
  }

  private attachToGrounded(simulation: GroundedSimulation): void {
    const goals = this.goalsOf(simulation.project);
    const accept = simulation.accept.bind(simulation);
    simulation.accept = () => {
      const turn = accept();
      this.count(turn);
      return turn;
    };
    // The sites of one problem share these planners.
    for (const life of simulation.ground.lives.filter((each) => goals.length > 0 && !this.probed.has(each))) {
      const planner = goalPlannerOf(life);
      this.probed.add(life);
      planner.plan = this.books.charging(planner.plan.bind(planner), (_, names) => {
        const last = names[names.length - 1];
        const goal = typeof last === 'number' ? goals[last] : this.unlisted;
        goal.searches++;
        return goal;
      });
    }
  }

  private attachToRises({ simulation, name: site }: SiteRegion): void {
    const setLevel = simulation.setLevel.bind(simulation);
    // Work ahead on the alibis counts for the rise that follows it.
    const ahead: Account = { milliseconds: 0 };
    simulation.prepare = this.books.charging(simulation.prepare.bind(simulation), () => ahead);
    simulation.setLevel = (to) => {
      const { level: from, history } = simulation;
      if (to <= from) return setLevel(to);
      const { milliseconds } = ahead;
      const cost: AlibiCost = { site, time: history.time, from, to, turns: 0, actions: 0, milliseconds };
      ahead.milliseconds = 0;
      return this.books.charge(cost, () => {
        const turns = simulation.awaitingRise().filter(({ change }) => !change);
        const failure = setLevel(to);
        if (failure) cost.failed = true;
        cost.turns = turns.length;
        // A lifted site has its alibis in its log, and writes them out only for those who ask.
        if (!simulation.knowsFinest) cost.actions = this.countAlibisOf(turns);
        if (turns.length > 0) this.alibis.push(cost);
        return failure;
      });
    };
  }

  private count({ level, actions }: SiteTurn): void {
    for (const { name } of actions) {
      const cost = this.actions[level - 1].get(name);
      if (cost) cost.runs++;
    }
  }

  private countAlibisOf(turns: readonly SiteTurn[]): number {
    let actions = 0;
    for (const finer of turns.flatMap(({ alibi }) => alibi?.turns ?? [])) {
      this.count(finer);
      actions += finer.actions.length + this.countAlibisOf([finer]);
    }
    return actions;
  }
}
