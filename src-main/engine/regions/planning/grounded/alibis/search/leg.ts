import type { LevelCondition } from '../../../../../project/project';
import type { GroundAction, GroundEffect, State } from '../../../../../task/task';
import type { ProjectionTarget } from '../../hierarchy/projector';
import type { GroundFormula } from '../../level/formula';

/** A coarse action that the alibi must contain. Any one of the finer `actions` can stand for it. */
export interface KeptEvent {
  coarse: GroundAction;
  actions: readonly GroundAction[];
}

/** One part of an alibi, with a state to reach. A single search can be asked for several legs in a row. */
export interface Leg {
  /** The states in which the leg may end. */
  target: ProjectionTarget;
  events: KeptEvent[];
  /** A change that happens at the end of the leg without any agent's action. */
  effect?: GroundEffect;
  /** True if the leg takes no time, so that nobody can act in it. */
  instant?: boolean;
  /** The agents that are not at the site during the leg. */
  absent?: ReadonlySet<string>;
}

/** The actions of each leg, and the state after the last leg's effect. */
export interface LegPlans {
  plans: GroundAction[][];
  end: State;
}

export const ANYWHERE: ProjectionTarget = { formula: true, accepts: () => true };

/** What one entry of the coarser level's history demands of the finer level. */
export interface Claim extends Omit<Leg, 'target'> {
  actions: readonly GroundAction[];
  /** The coarse states before and after the entry. */
  before: State;
  after: State;
  /** What else must hold at the finer level at the end: revelations and conditions on arrival. */
  alsoHolds: GroundFormula;
  /** Returns `alsoHolds` without what the conditions on arrival ask of some agents. It is absent if there are none. */
  excusing?(agents: readonly string[]): GroundFormula;
  /** The conditions from which `alsoHolds` was made. */
  demands?: LevelCondition[];
  /**
   * True if something was revealed about the entry's end. An alibi for several turns must then pass through that
   * moment.
   */
  isWitnessed?: boolean;
  /** True if the observer watched the entry. An alibi for several turns must then pass through its state. */
  isSeen?: boolean;
}
