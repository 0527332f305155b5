import type { LevelCondition } from '../../../../../project/project';
import type { GroundAction, GroundEffect, State } from '../../../../../task/task';
import type { ProjectionTarget } from '../../hierarchy/projector';
import type { GroundFormula } from '../../level/formula';

/** Something that must happen: a coarse action, for which any one of some finer actions stands. */
export interface KeptEvent {
  coarse: GroundAction;
  actions: readonly GroundAction[];
}

/** One stretch of an alibi. A search can be asked for several in a row. */
export interface Leg {
  /** Where it must end. */
  target: ProjectionTarget;
  events: KeptEvent[];
  /** What befalls the world at its end, by nobody's action. */
  effect?: GroundEffect;
  /** Takes no time, so that nobody can act in it. */
  instant?: boolean;
  /** Agents that are not in the world during it. */
  absent?: ReadonlySet<string>;
}

/** The actions of each leg, and the state after the last leg's effect. */
export interface LegPlans {
  plans: GroundAction[][];
  end: State;
}

export const ANYWHERE: ProjectionTarget = { formula: true, accepts: () => true };

/** What one entry of the coarser level's history asks of the finer level. */
export interface Claim extends Omit<Leg, 'target'> {
  actions: readonly GroundAction[];
  /** Coarse states. */
  before: State;
  after: State;
  /** What must hold at the finer level at its end, beyond what the coarser level can say. */
  alsoHolds: GroundFormula;
  /** Where there are conditions on arrival: `alsoHolds` without what they ask of some agents. */
  excusing?(agents: readonly string[]): GroundFormula;
  /** The conditions that `alsoHolds` joins. */
  demands?: LevelCondition[];
  /** Something was revealed about its end, so that an alibi for several turns must pass through that moment. */
  isWitnessed?: boolean;
  /** The observer watched it, so that an alibi for several turns must pass through its state. */
  isSeen?: boolean;
}
