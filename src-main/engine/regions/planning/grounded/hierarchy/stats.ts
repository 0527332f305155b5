import { type Job, LimitError } from '../../../../base/job';
import type { TypedName } from '../../../../pddl/model';
import { TypeHierarchy } from '../../../../pddl/type-hierarchy';
import type { Level, Project } from '../../../../project/project';
import { LevelGrounder } from './grounded-project';

export interface LevelStats {
  /** The number of atoms: every predicate with every fitting tuple of objects. A state is a subset of these. */
  atoms: number;
  /** The number of action instances: every action with every fitting tuple of objects. */
  actionInstances: number;
  /**
   * The number of instances that grounding cannot rule out. It is `null` if an errand level has too many trips to
   * ground.
   */
  groundActions: number | null;
}

export function projectStats(project: Project, job: Job): LevelStats[] {
  const grounder = new LevelGrounder(project);
  return project.levels.map((level) => {
    try {
      return levelStats(level, grounder.level(level.number, job).task.actions.length);
    } catch (error) {
      if (level.errands && error instanceof LimitError && error.limit === 'size') return levelStats(level, null);
      throw error;
    }
  });
}

function levelStats({ domain, problem }: Level, groundActions: number | null): LevelStats {
  const hierarchy = new TypeHierarchy(domain);
  const objects = [...domain.constants, ...problem.objects];
  const instances = (declarations: { parameters: TypedName[] }[]): number =>
    declarations
      .map(({ parameters }) =>
        parameters.reduce((count, { types }) => count * hierarchy.namesOfType(objects, types).length, 1),
      )
      .reduce((sum, count) => sum + count, 0);
  return {
    atoms: instances(domain.predicates),
    actionInstances: instances(domain.actions),
    groundActions,
  };
}
