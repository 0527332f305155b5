import { type LevelCondition, type Project, SELF } from '../../../../project/project';
import type { AgentCall, ConditionTest, ControlHost } from '../../control/control-host';
import { SiteControl } from '../../control/site-control';
import { type Agent, ALL_NEWS } from '../agents/agent';
import { taskOf } from '../agents/create-agents';
import type { Template } from '../code/code-writer';
import { type Holds, holdsTemplate } from '../code/conditions';
import { agentName, namedAct, numberedCall } from '../machine/naming';
import { needsOf } from '../model/access';
import { atomsIn, type LiftedAtom, type LiftedVariable } from '../model/formula';
import { type LiftedModel, NEVER } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import type { Overseer, TurnLoop } from '../running/turn-loop';
import { travellersIn, withTravellers } from './hidden-travellers';

/** A condition, compiled for all runs of a model. */
interface Probe {
  model: LiftedModel;
  self: LiftedVariable;
  template: Template<Holds>;
  needs: LiftedAtom[];
  /** The tables that it reads, static ones included, since an outside change can write them. */
  sources: number[];
  readsClock: boolean;
}

const probes = new WeakMap<LevelCondition, Probe>();

function probeOf(model: LiftedModel, condition: LevelCondition): Probe {
  const known = probes.get(condition);
  if (known?.model === model) return known;
  const self = { kind: model.universe.agents };
  const formula = model.vocabulary.formula(condition.condition, new Map([[SELF, self]]));
  const layouts = [...new Set(atomsIn(formula).flatMap(({ layout }) => layout.stratum?.sources ?? layout))];
  const probe = {
    model,
    self,
    template: holdsTemplate(model, formula, self),
    needs: needsOf(formula),
    sources: layouts.map(({ index }) => index),
    readsClock: layouts.some((layout) => model.clocks.includes(layout)),
  };
  probes.set(condition, probe);
  return probe;
}

/** Joins a `SiteControl` to a turn loop. */
export class LiftedControl implements ControlHost, Overseer {
  readonly control: SiteControl = new SiteControl(this);
  /** How often an agent has come or gone, which no table's version shows. */
  private comingsAndGoings = 0;
  private readonly compiled = new WeakMap<Probe, Holds>();

  constructor(private readonly run: TurnLoop) {
    run.overseer = this;
    run.chooser.isWithheld = (self, schema, objects) =>
      this.control.walks.hasAny && this.control.walks.missesSomebody(namedAct(this.model, schema, self, objects).call);
  }

  get project(): Project {
    return this.model.project;
  }

  get time(): number {
    return this.model.timeAt(this.run.turn);
  }

  afterTurn(): void {
    if (this.control.isInUse) this.control.look();
  }

  afterChange(change: { kind: string; name?: string }): void {
    if (change.kind === 'spawn' || change.kind === 'retire') this.comingsAndGoings++;
    this.control.afterChange(change);
  }

  takes(agent: Agent, schema: LiftedSchema): boolean {
    const { model, control } = this;
    if (!control.handsOver || agent.isTold) return false;
    const name = agentName(model, agent.id);
    if (!control.walks.isInUse && !control.handover.covers(name, schema.action.name)) return false;
    const { call } = namedAct(model, schema, agent.id, agent.objects);
    const isTaken = control.takes(name, call);
    if (isTaken) control.handOver(name, call, model.timeAt(this.run.turn + 1));
    else control.walks.noteAction(call);
    return isTaken;
  }

  hasAgent(name: string): boolean {
    const agent = this.agentNamed(name);
    return agent !== undefined && this.run.machine.absent[agent.id] === 0;
  }

  runsFinest(name: string): boolean {
    const { isOnErrands, focus } = this.run;
    const agent = this.agentNamed(name);
    if (agent === undefined || !isOnErrands) return agent !== undefined;
    // An agent on a trip has chosen nothing that could be handed over, so its place does not matter.
    return focus?.includes(agent, () => agent.roleData.routes?.placeOf(agent.id) ?? -1) ?? false;
  }

  /** The condition is worked out again only if a table that it reads has changed, or a trip hides a part of it. */
  testOf(condition: LevelCondition, agent?: string): ConditionTest {
    const { run, model } = this;
    const { machine } = run;
    if (!condition.levels.includes(model.level.number)) return () => undefined;
    const probe = probeOf(model, condition);
    const holds = this.compiled.get(probe) ?? probe.template(machine);
    this.compiled.set(probe, holds);
    const self = agent === undefined ? -1 : model.universe.numberOf(agent);
    const hidden = probe.needs.filter(({ layout }) => run.trips?.analysis.traces.has(layout));
    const objectOf = (variable: unknown): number | undefined => (variable === probe.self ? self : undefined);
    const read = (): boolean => holds(self);
    let [knownVersion, known] = [-1, false];
    return () => {
      if (probe.readsClock) machine.setClock(run.turn);
      let version = this.comingsAndGoings;
      for (const source of probe.sources) version += machine.tables[source].version;
      const travellers = hidden.length > 0 ? travellersIn(run, hidden, objectOf) : NOBODY;
      if (version !== knownVersion || travellers.length > 0) known = withTravellers(run, travellers, read);
      knownVersion = travellers.length > 0 ? -1 : version;
      return known;
    };
  }

  setGoals(name: string, goals: readonly LevelCondition[]): void {
    const { run, model } = this;
    const agent = this.agentNamed(name);
    if (!agent) return;
    const tasks = goals.map((goal) => taskOf(run.machine, agent.roleData, model.extraGoal(goal)));
    for (const task of agent.givenGoals) if (!tasks.includes(task)) run.intent.forgetGoal(agent, task);
    agent.givenGoals = tasks;
  }

  setWaiting(name: string, isWaiting: boolean, busyUntil = 0): void {
    const agent = this.agentNamed(name);
    if (!agent) return;
    agent.freeAt = isWaiting ? NEVER : Math.max(this.run.turn, this.model.turnAt(busyUntil));
    if (!isWaiting) return;
    // It may already have decided to act in the turn under way.
    agent.dueAt = NEVER;
    agent.chance = -1;
  }

  setBarred(calls: readonly AgentCall[]): void {
    this.run.machine.barred.replace(calls.flatMap(({ call }) => numberedCall(this.model, call) ?? []));
  }

  stir(name: string, dropsPlan: boolean): void {
    const { waiting, intent, turn } = this.run;
    const agent = this.agentNamed(name);
    if (!agent) return;
    if (dropsPlan) intent.dropPlan(agent);
    waiting.now = turn;
    waiting.wake(agent, ALL_NEWS);
  }

  private get model(): LiftedModel {
    return this.run.machine.model;
  }

  private agentNamed(name: string): Agent | undefined {
    return this.run.waiting.agentOf[this.model.universe.numberOf(name)];
  }
}

const NOBODY: readonly Agent[] = [];
