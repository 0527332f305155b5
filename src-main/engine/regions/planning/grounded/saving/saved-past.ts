import { callFromText, callText } from '../../../../pddl/model';
import type { SavedPast } from '../../formats/grounded-run';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { LevelState } from '../history/level-state';
import { type ForgottenPast, type HorizonState, noPast } from '../history/past';
import { differenceOf, type Loss, stateWith } from './state-difference';

/** Saves the forgotten past, if there is any. Each level's state is stored as its difference from the problem. */
export function savedPast({ levels, upkeeps }: GroundedProject, past: ForgottenPast): SavedPast | undefined {
  if (past.until === 0) return undefined;
  const [{ levelState: coarsest }] = past.edges;
  const busyOf = ({ busyUntil }: LevelState): [string, number][] =>
    [...busyUntil].filter(([, time]) => time > past.until);
  const edges = past.edges.map(({ levelState, count, isStale, lastActions }, index) => ({
    ...differenceOf(levels[index], levels[index].task.initial, levelState.state),
    expiries: upkeeps[index].named(levelState.expiries),
    absent: [...levelState.absent],
    ...(busyOf(levelState).join() !== busyOf(coarsest).join() && { busyUntil: busyOf(levelState) }),
    count,
    isStale,
    lastActions: [...lastActions.values()].map(callText),
  }));
  return { ...past, events: [...past.events], counts: [...past.counts], busyUntil: busyOf(coarsest), edges };
}

/**
 * Restores the forgotten past. The saved states belong to the levels from `offset` on. A level that was added since is
 * projected from them, or else marked as stale.
 */
export function restoredPast(ground: GroundedProject, saved: SavedPast | undefined, losses: Loss[]): ForgottenPast {
  const blank = noPast(ground);
  if (!saved) return blank;
  const { offset = 0, busyUntil, ...rest } = saved;
  const absent = new Set(saved.edges[0].absent);
  const edges = blank.edges.map((start, index): HorizonState => {
    const edge = saved.edges[index - offset];
    if (!edge)
      return {
        ...start,
        levelState: { ...start.levelState, absent, busyUntil: new Map(busyUntil) },
        isStale: index > offset,
        lastActions: new Map(),
      };
    const [coarser, level] = [ground.levels[index - 1], ground.levels[index]];
    const actions = edge.lastActions.flatMap((text) => coarser?.findAction(callFromText(text)) ?? []);
    const state = ground.lives[index].setTime(stateWith(level, level.task.initial, edge, losses), saved.until);
    return {
      levelState: {
        state: level.withAbsent(state, new Set(edge.absent)),
        expiries: ground.upkeeps[index].fromNamed(edge.expiries),
        absent: new Set(edge.absent),
        busyUntil: new Map(edge.busyUntil ?? busyUntil),
      },
      count: edge.count,
      isStale: edge.isStale,
      lastActions: new Map(actions.map((action) => [coarser.agentOf(action), action])),
    };
  });
  for (let index = offset - 1; index >= 0; index--) {
    const state = ground.links[index].projector.project(edges[index + 1].levelState.state);
    edges[index] = { ...edges[index], levelState: { ...edges[index].levelState, state } };
  }
  return {
    ...rest,
    events: [...saved.events],
    counts: new Map(saved.counts),
    edges,
  };
}
