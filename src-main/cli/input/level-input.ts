import type { Level, Project } from '../../engine/project/project';
import { CommandFailure } from '../process/output';

/** The level that `--level` names, or the finest. */
export function chosenLevel({ levels }: Pick<Project, 'levels'>, number = levels.length): Level {
  if (number > levels.length) throw new CommandFailure(`there is no level ${number}; the finest is ${levels.length}`);
  return levels[number - 1];
}
