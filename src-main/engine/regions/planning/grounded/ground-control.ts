import type { Call } from '../../../pddl/model';
import { type LevelCondition, type Project, SELF } from '../../../project/project';
import type { GroundAction, State } from '../../../task/task';
import type { AgentCall, ConditionTest, ControlHost } from '../control/control-host';
import type { SiteSimulation } from '../site/site-simulation';
import { WORLD_AGENT } from '../site/views';
import type { GroundIntent } from './choosing/intent';
import type { GroundTurn } from './history/history';
import type { GroundLevel } from './level/ground-level';
import type { LevelLife } from './level/level-life';

type Steered = SiteSimulation & { readonly life: LevelLife; readonly state: State; readonly intent: GroundIntent };

/** Joins a `SiteControl` to a grounded simulation. Conditions are judged at the level that runs. */
export class GroundControl implements ControlHost {
  /** The agents that wait for the game's report. */
  readonly waiting = new Set<string>();
  private barred: readonly Call[] = [];

  constructor(private readonly simulation: Steered) {}

  get project(): Project {
    return this.simulation.project;
  }

  get time(): number {
    return this.simulation.history.time;
  }

  /** The calls that agents avoid. They are calls of the finest level, so no other level heeds them. */
  get barredCalls(): readonly Call[] {
    return this.runsFinest() ? this.barred : [];
  }

  /** Adds the barred calls to some marks, which hold 1 for each action that must not be chosen. */
  withBars(level: GroundLevel, marks: Uint8Array | undefined): Uint8Array | undefined {
    if (this.barredCalls.length === 0) return marks;
    const all = marks?.slice() ?? new Uint8Array(level.task.actions.length);
    for (const { index } of this.barredCalls.flatMap((call) => level.findAction(call) ?? [])) all[index] = 1;
    return all;
  }

  /** Hands over those actions of a turn that the game or a map carries out. If there are any, returns the others. */
  handOver(level: GroundLevel, { actions, told, end }: GroundTurn): GroundAction[] | undefined {
    const { control } = this.simulation;
    if (!control.handsOver) return undefined;
    const taken = actions.filter((each) => {
      const agent = level.agentOf(each);
      return agent !== WORLD_AGENT && !told?.includes(each) && control.takes(agent, each);
    });
    for (const action of taken) control.handOver(level.agentOf(action), action, end);
    for (const action of actions)
      if (!taken.includes(action) && !told?.includes(action)) control.walks.noteAction(action);
    return taken.length > 0 ? actions.filter((action) => !taken.includes(action)) : undefined;
  }

  hasAgent(agent: string): boolean {
    const { simulation, project } = this;
    return simulation.agentsAt(project.levels.length).includes(agent) && !simulation.absent.has(agent);
  }

  runsFinest(): boolean {
    return this.simulation.level === this.project.levels.length;
  }

  testOf(condition: LevelCondition, self?: string): ConditionTest {
    const { simulation } = this;
    const binding = self === undefined ? undefined : new Map([[SELF, self]]);
    return () => {
      const { life, level } = simulation;
      const isStated = life.canState(condition) && (self === undefined || simulation.agentsAt(level).includes(self));
      return isStated ? life.holds(simulation.state, condition, binding) : undefined;
    };
  }

  setGoals(agent: string, goals: readonly LevelCondition[]): void {
    const { givenGoals } = this.simulation.intent;
    if (goals.length > 0) givenGoals.set(agent, goals);
    else givenGoals.delete(agent);
  }

  setWaiting(agent: string, isWaiting: boolean): void {
    if (isWaiting) this.waiting.add(agent);
    else this.waiting.delete(agent);
  }

  setBarred(calls: readonly AgentCall[]): void {
    this.barred = calls.map(({ call }) => call);
  }

  /** Grounded agents decide in every turn, so they need not be woken. */
  stir(agent: string, dropsPlan: boolean): void {
    if (dropsPlan) this.simulation.intent.dropPlan(agent);
  }
}
