import { absentAtStart } from '../../../../project/presence';
import { HORIZON_DEFAULTS, type Horizon } from '../../../../project/settings/horizon-schema';
import type { GroundAction } from '../../../../task/task';
import type { PastEvent } from '../../site/views';
import type { GroundedProject } from '../hierarchy/grounded-project';
import { NO_EXPIRIES } from '../level/upkeep';
import { type LevelState, NOBODY_BUSY } from './level-state';

/** The memory that a turn takes besides its state: a fixed part, and a part for each agent's action. */
const TURN_BYTES = { own: 400, agent: 8 };
/** The least horizon that is chosen automatically, in turns of level 1. A project can set a shorter one. */
const SHORTEST_HORIZON = 200;

/** The state of one level at the horizon, which is the earliest time that is remembered. */
export interface HorizonState {
  levelState: LevelState;
  /** The number of turns that the level had before the horizon. */
  count: number;
  /** True if coarser turns were forgotten without an alibi. The level must then be anchored before it can continue. */
  isStale: boolean;
  /**
   * Each agent's last action among those forgotten turns. Forgetting updates this map in place while `isStale` holds.
   */
  lastActions: Map<string, GroundAction>;
}

/** What a history keeps of the time beyond its horizon. */
export interface ForgottenPast {
  /** The world time up to which the history is forgotten. */
  until: number;
  turns: number;
  /** The latest kept events and outside changes, oldest first. */
  events: PastEvent[];
  /** The number of such events, including those that are no longer listed. */
  eventCount: number;
  /** How often a level was anchored to the horizon. */
  anchors: number;
  /** What each counter had counted by then, keyed by the JSON of the counter's definition. */
  counts: ReadonlyMap<string, number>;
  /** The finest level that ran or was given alibis. */
  finest: number;
  /** The state of each level at the horizon, coarsest first. */
  edges: readonly HorizonState[];
}

/** Returns the past of a run that has forgotten nothing. */
export function noPast({ project, levels }: GroundedProject): ForgottenPast {
  const absent = new Set(absentAtStart(project));
  const edges = levels.map(({ task }) =>
    freshEdge({ state: task.initial, expiries: NO_EXPIRIES, absent, busyUntil: NOBODY_BUSY }, 0),
  );
  return { until: 0, turns: 0, events: [], eventCount: 0, anchors: 0, counts: new Map(), finest: 1, edges };
}

/** All fresh states share this map. Nothing is added to it, because only stale states record actions. */
const NO_ACTIONS: HorizonState['lastActions'] = new Map();

export function freshEdge(levelState: LevelState, count: number): HorizonState {
  return { levelState, count, isStale: false, lastActions: NO_ACTIONS };
}

/**
 * Chooses a horizon for a project that sets none: as many turns as fit into `bytes` once they all have their alibis.
 */
export function horizonWithin({ levels }: GroundedProject, bytes: number): Horizon {
  const perTurn = levels.reduce((sum, { task, agents, level }) => {
    const turns = Math.max(levels[0].level.turnSeconds / level.turnSeconds, 1);
    return sum + turns * (task.initial.byteLength + TURN_BYTES.own + TURN_BYTES.agent * agents.length);
  }, 0);
  return { turns: Math.max(Math.floor(bytes / perTurn), SHORTEST_HORIZON), ...HORIZON_DEFAULTS };
}
