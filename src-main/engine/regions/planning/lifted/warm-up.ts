import type { Project } from '../../../project/project';
import { borrowMachine, returnMachine } from './machine/spare-machine';
import { modelOf } from './model/model';
import { fingerprintOf } from './saving/fingerprint';

/** Does the work that the first task on a lifted site would have to do at one go. */
export function warmUpLifted(project: Project): void {
  const model = modelOf(project);
  fingerprintOf(model);
  returnMachine(borrowMachine(model));
}
