import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { type State, sameState } from '../../../task/task';
import { applied } from '../../../task/transition';
import type { ExploredGraph, GraphStep } from './explored-graph';
import { changedState } from './packing';
import type { Trace } from './views';

/** A part of the history, as a path in an explored graph. */
export interface HistoryRoute {
  steps: GraphStep[];
  current?: number;
  /** For each state, the turn that ends there. */
  turnIds: Map<number, number>;
}

/** A state of the history, with the action that led to it. */
interface Station {
  state: State;
  action?: number;
  turnId?: number;
}

/** Up to `reach` steps on each side of the moment. A turn's actions are taken one after another. */
export function historyRoute(explored: ExploredGraph, level: GroundLevel, trace: Trace, reach: number): HistoryRoute {
  const { stations: all, now } = stationsOf(level, explored.state(0), trace);
  const centre = now ?? all.length - 1;
  const first = Math.max(0, centre - reach);
  const stations = all.slice(first, centre + reach + 1);
  const ids = numbersOf(explored, stations, centre - first);
  return {
    steps: stations.slice(1).map(({ action }, index) => ({ from: ids[index], to: ids[index + 1], action })),
    current: now === undefined ? undefined : ids[now - first],
    turnIds: new Map(stations.flatMap(({ turnId }, index) => (turnId === undefined ? [] : [[ids[index], turnId]]))),
  };
}

/**
 * Time stands still in a graph, so every station has the clock of the graph's `start`, and an action that ran is taken
 * even if that hour forbids it. `now` is absent where the moment is of a turn that this level does not know.
 */
function stationsOf(level: GroundLevel, start: State, { trail, moment }: Trace): { stations: Station[]; now?: number } {
  const { task } = level;
  const indexOf = new Map(task.actions.map((action, index) => [action, index]));
  const stations: Station[] = [{ state: changedState(level, start, level.changes(start, task.initial)) }];
  const last = (): Station => stations[stations.length - 1];
  let now: number | undefined;
  for (const { turnId, calls, changes } of trail.turns) {
    const side = moment !== 'now' && moment.turnId === turnId && moment.side;
    if (side === 'before') now = stations.length - 1;
    const after = changedState(level, last().state, changes);
    for (const action of calls.map((call) => level.findAction(call))) {
      if (!action) continue;
      stations.push({ state: applied(task, last().state, action), action: indexOf.get(action) });
    }
    if (!sameState(last().state, after)) stations.push({ state: after });
    last().turnId = turnId;
    if (side === 'after') now = stations.length - 1;
  }
  return { stations, now: moment === 'now' ? stations.length - 1 : now };
}

/** Works outwards from a station that the graph has, if it can from its start. */
function numbersOf(explored: ExploredGraph, stations: Station[], centre: number): number[] {
  const { graph } = explored;
  const start = graph.state(0);
  const order = [centre, ...stations.keys()];
  const anchor =
    order.find((index) => sameState(stations[index].state, start)) ??
    order.find((index) => graph.find(stations[index].state) >= 0) ??
    0;
  const ids = new Array<number>(stations.length);
  ids[anchor] = graph.find(stations[anchor].state);
  if (ids[anchor] < 0) ids[anchor] = explored.place(stations[anchor].state, graph.layers.length + 1);
  for (let index = anchor - 1; index >= 0; index--) {
    ids[index] = explored.place(stations[index].state, explored.depth(ids[index + 1]) - 1);
  }
  for (let index = anchor + 1; index < stations.length; index++) {
    ids[index] = explored.step(ids[index - 1], stations[index].state, stations[index].action).to;
  }
  return ids;
}
