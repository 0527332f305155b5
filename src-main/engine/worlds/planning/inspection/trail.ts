import type { State } from '../../../task/task';
import type { Trail } from '../../views';
import type { GroundWorld } from '../ground-world';
import type { Turn } from '../history';
import type { PlanningWorld } from '../planning-world';

/** The turns within `turn` at a level: itself if it is that fine, else those of its alibis so far. */
export function turnsAt(turn: Turn, level: number): Turn[] {
  return turn.level >= level ? [turn] : (turn.alibi?.turns.flatMap((finer) => turnsAt(finer, level)) ?? []);
}

/** A turn's outcome at its own level or a coarser one. */
export function outcomeAt({ links }: GroundWorld, turn: Turn, level: number): State {
  return links.slice(level - 1, turn.level - 1).reduceRight((finer, link) => link.projector.project(finer), turn.after);
}

/** A level's state once everything that ends by `time` has happened. The level must be explained that far. */
export function stateAtTime({ ground, history }: PlanningWorld, level: number, time: number): State {
  const turn = history.roots.flatMap((root) => turnsAt(root, level)).findLast(({ end }) => end <= time);
  return ground.lives[level - 1].atTime(turn ? outcomeAt(ground, turn, level) : history.startOf(level).state, time);
}

export function trailOf({ ground, history }: PlanningWorld, level: number): Trail {
  const groundLevel = ground.levels[level - 1];
  let state: State = history.startOf(level).state;
  const turns = history.roots
    .flatMap((root) => turnsAt(root, level))
    .map((turn) => {
      const before = state;
      state = outcomeAt(ground, turn, level);
      const calls = turn.level === level ? turn.actions.map(({ name, terms }) => ({ name, terms })) : [];
      return { turnId: turn.id, calls, changes: groundLevel.changes(before, state) };
    });
  return { level, turns };
}
