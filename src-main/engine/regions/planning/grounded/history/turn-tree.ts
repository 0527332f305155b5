/** Looks things up in the tree of turns and alibis that a `GroundedSimulation` keeps. */

import { mapping, type Paced } from '../../../../base/paced';
import type { State } from '../../../../task/task';
import type { PastAction } from '../../site/past-reader';
import { turnsAt } from '../../site/site-turn';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundedHistory, GroundTurn, History } from './history';

/** Returns the state after a turn, at the turn's own level or projected to a coarser one. */
export function outcomeAt({ links }: GroundedProject, turn: GroundTurn, level: number): State {
  return links.slice(level - 1, turn.level - 1).reduceRight((finer, link) => link.projector.project(finer), turn.after);
}

/**
 * Returns the state after everything that ends by `time`, as the level `known` has it and projected to `level`. The
 * level `known` must have its alibis up to that time.
 */
export function stateAtTime({ ground, history }: GroundedHistory, known: number, time: number, level = known): State {
  const turn = history.roots.flatMap((root) => turnsAt(root, known)).findLast(({ end }) => end <= time);
  return ground.lives[level - 1].atTime(turn ? outcomeAt(ground, turn, level) : history.startOf(level).state, time);
}

/** Returns the finest level whose story is told up to a time, including the changes at that time. */
export function levelKnownAt(history: History, time: number): number {
  const { edges } = history.past;
  const isUntold = ({ start, end, change }: GroundTurn): boolean =>
    change?.kind !== 'reveal' && (start < time || end <= time);
  let level = 1;
  while (level < edges.length && !edges[level].isStale && !history.waitingAt(level).some(isUntold)) level++;
  return level;
}

/** Returns the finest known turn that is under way at a time. */
export function finestTurnAt(turns: readonly GroundTurn[], time: number): GroundTurn | undefined {
  const turn = turns.find(({ start, end }) => start < time && time <= end);
  return turn && (finestTurnAt((turn.coveredBy ?? turn).alibi?.turns ?? [], time) ?? turn);
}

/**
 * Lists the actions that have the agent among their arguments, in order and in the finest detail that is known so far.
 */
export function* actionsInTree(
  { roots, time: now }: History,
  agent: string,
  from: number,
  to: number,
): Paced<PastAction[]> {
  const finest = (turn: GroundTurn): GroundTurn[] => {
    const { alibi } = turn.coveredBy ?? turn;
    return !alibi || alibi.anchored ? [turn] : (turn.alibi?.turns.flatMap(finest) ?? []);
  };
  const actionsIn = (root: GroundTurn): PastAction[] =>
    finest(root)
      .filter(({ start, change }) => start >= from && (start < to || (change && to >= now)))
      .flatMap(({ id: turnId, level, start: time, actions }) =>
        actions.filter(({ terms }) => terms.includes(agent)).map((call) => ({ call, turnId, level, time })),
      );
  return (yield* mapping(roots, actionsIn, 8)).flat();
}
