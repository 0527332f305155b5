import type { TypedName } from '../../pddl/model';
import type { GroundLevel } from './ground-level';

export interface LevelStats {
  /** Every predicate over every fitting tuple of objects. A state is a subset of these. */
  atoms: number;
  /** Every action over every fitting tuple of objects. */
  actionInstances: number;
  /** The instances that grounding cannot rule out. */
  groundActions: number;
}

export function levelStats({ level, hierarchy, objects, task }: GroundLevel): LevelStats {
  const instances = (declarations: { parameters: TypedName[] }[]): number =>
    declarations
      .map(({ parameters }) =>
        parameters.reduce((count, { types }) => count * hierarchy.namesOfType(objects, types).length, 1),
      )
      .reduce((sum, count) => sum + count, 0);
  return {
    atoms: instances(level.domain.predicates),
    actionInstances: instances(level.domain.actions),
    groundActions: task.actions.length,
  };
}
