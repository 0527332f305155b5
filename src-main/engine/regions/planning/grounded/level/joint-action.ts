import type { GroundAction } from '../../../../task/task';
import { NOBODYS_ACTION } from './ground-level';

/** Several agents' actions that do not interfere, written as one step of a plan. They must share a turn. */
interface JointAction extends GroundAction {
  members: readonly GroundAction[];
}

export function jointAction(members: readonly GroundAction[]): JointAction {
  const all = <T>(part: (member: GroundAction) => readonly T[]): T[] => [...new Set(members.flatMap(part))];
  return {
    ...NOBODYS_ACTION,
    terms: all(({ terms }) => terms),
    precondition: {
      positive: all(({ precondition }) => precondition.positive),
      negative: all(({ precondition }) => precondition.negative),
      comparisons: all(({ precondition }) => precondition.comparisons),
    },
    adds: all(({ adds }) => adds),
    deletes: all(({ deletes }) => deletes),
    updates: members.flatMap(({ updates }) => updates),
    conditional: members.flatMap(({ conditional }) => conditional),
    cost: members.length,
    members,
  };
}

export function isJoint(step: GroundAction): step is JointAction {
  return 'members' in step;
}

/** Returns the actions that a step of a plan stands for. */
export function membersOf(step: GroundAction): readonly GroundAction[] {
  return isJoint(step) ? step.members : [step];
}
