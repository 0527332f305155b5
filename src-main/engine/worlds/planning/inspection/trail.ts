import type { State } from '../../../task/task';
import type { Trail } from '../../views';
import type { Turn } from '../history';
import type { PlanningWorld } from '../planning-world';

/** The turns within `turn` at a level: itself if it is that fine, else those of its alibis so far. */
export function turnsAt(turn: Turn, level: number): Turn[] {
  return turn.level >= level ? [turn] : (turn.alibi?.turns.flatMap((finer) => turnsAt(finer, level)) ?? []);
}

export function trailOf({ ground, history }: PlanningWorld, level: number): Trail {
  const groundLevel = ground.levels[level - 1];
  let state: State = groundLevel.task.initial;
  const turns = history.roots
    .flatMap((root) => turnsAt(root, level))
    .map((turn) => {
      const before = state;
      state = ground.links
        .slice(level - 1, turn.level - 1)
        .reduceRight((finer, link) => link.projector.project(finer), turn.after);
      const calls = turn.level === level ? turn.actions.map(({ name, terms }) => ({ name, terms })) : [];
      return { turnId: turn.id, calls, changes: groundLevel.changes(before, state) };
    });
  return { level, turns };
}
