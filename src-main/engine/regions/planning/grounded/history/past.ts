import { HORIZON_DEFAULTS, type Horizon } from '../../../../project/settings/horizon-schema';
import type { GroundAction } from '../../../../task/task';
import type { PastEvent } from '../../site/views';
import type { GroundedProject } from '../hierarchy/grounded-project';
import { NO_EXPIRIES } from '../level/upkeep';
import { type LevelState, NOBODY_BUSY } from './level-state';

/** What a turn takes beside its state, for itself and for each agent's action. */
const TURN_BYTES = { own: 400, agent: 8 };
/** In turns of level 1. A project that wants a shorter memory sets a horizon. */
const SHORTEST_HORIZON = 200;

/** Where a level stands at the horizon. */
export interface HorizonState {
  levelState: LevelState;
  /** The level's turns before it. */
  count: number;
  /** Coarser turns were forgotten without an alibi, so the level must be anchored before it can go on. */
  isStale: boolean;
  /** By agent, the last of its actions among those turns. Forgetting adds to it in place while the edge is stale. */
  lastActions: Map<string, GroundAction>;
}

/** What a history keeps of the time beyond its horizon. */
export interface ForgottenPast {
  /** The world time up to which it is forgotten. */
  until: number;
  turns: number;
  /** The latest kept events and outside changes, oldest first. */
  events: PastEvent[];
  /** Those that are no longer listed included. */
  eventCount: number;
  /** How often a level was anchored to the horizon. */
  anchors: number;
  /** By the JSON of a counter, what it counted. */
  counts: ReadonlyMap<string, number>;
  /** The finest level that ran or was refined. */
  finest: number;
  /** By level. */
  edges: readonly HorizonState[];
}

/** The past of a run that has forgotten nothing. */
export function noPast({ project, levels }: GroundedProject): ForgottenPast {
  const { pools, travellers } = project.life;
  const absent = new Set([...[...pools.values()].flatMap(({ members }) => members), ...travellers.names]);
  const edges = levels.map(({ task }) =>
    freshEdge({ state: task.initial, expiries: NO_EXPIRIES, absent, busyUntil: NOBODY_BUSY }, 0),
  );
  return { until: 0, turns: 0, events: [], eventCount: 0, anchors: 0, counts: new Map(), finest: 1, edges };
}

/** Never added to, since only fresh edges have it. */
const NO_ACTIONS: HorizonState['lastActions'] = new Map();

export function freshEdge(levelState: LevelState, count: number): HorizonState {
  return { levelState, count, isStale: false, lastActions: NO_ACTIONS };
}

/** The horizon of a project that sets none: as many turns as fit into `bytes` once they all have their alibis. */
export function horizonWithin({ levels }: GroundedProject, bytes: number): Horizon {
  const perTurn = levels.reduce((sum, { task, agents, level }) => {
    const turns = Math.max(levels[0].level.turnSeconds / level.turnSeconds, 1);
    return sum + turns * (task.initial.byteLength + TURN_BYTES.own + TURN_BYTES.agent * agents.length);
  }, 0);
  return { turns: Math.max(Math.floor(bytes / perTurn), SHORTEST_HORIZON), ...HORIZON_DEFAULTS };
}
