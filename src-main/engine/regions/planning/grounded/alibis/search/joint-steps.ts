import type { GroundAction } from '../../../../../task/task';
import { interfere } from '../../level/footprint';
import type { GroundFormula } from '../../level/formula';
import { FormulaDirections } from '../../level/formula-directions';
import type { GroundLevel } from '../../level/ground-level';
import { jointAction } from '../../level/joint-action';

const MOST_JOINT_STEPS = 2000;
const MOST_LINKED_ACTIONS = 200;

export interface JointSteps {
  steps: GroundAction[];
  /** False if some were left out, so that a search with only these proves nothing. */
  isComplete: boolean;
}

/**
 * Lists the sets of actions that may have to share a turn in order to keep some formulas false.
 *
 * A prohibition is judged between turns, whereas a plan is a sequence of steps. Most turns can be put into a sequence
 * that keeps every formula false on the way: first the actions that only move formulas toward false, and last those
 * that only move them toward true. The exception is a turn with several actions that do both to linked formulas, as
 * when two people lift a piano that must not tilt. A search that has those sets as steps misses no turn.
 */
export function jointStepsFor(level: GroundLevel, formulas: readonly GroundFormula[]): JointSteps {
  const { lanes, footprints } = level;
  const found: JointSteps = { steps: [], isComplete: true };
  const fitTogether = (first: GroundAction, second: GroundAction): boolean => {
    if (lanes.ofAction[first.index] === lanes.ofAction[second.index]) return false;
    const [one, other] = [footprints.of(first), footprints.of(second)];
    if (!interfere(one, other)) return true;
    // Whether such actions may share a number depends on the state, which one step cannot express.
    const [plain, otherPlain] = [one, other].map((each) => ({
      ...each,
      reads: each.reads.filter((variable) => !each.tests.includes(variable)),
    }));
    found.isComplete &&= interfere(plain, otherPlain);
    return false;
  };
  const extend = (members: GroundAction[], candidates: GroundAction[]): void => {
    for (const [index, next] of candidates.entries()) {
      if (found.steps.length > MOST_JOINT_STEPS) return;
      if (members.length > 0) found.steps.push(jointAction([...members, next]));
      const fitting = candidates.slice(index + 1).filter((other) => fitTogether(next, other));
      extend([...members, next], fitting);
    }
  };
  for (const linked of linkedActions(level, formulas)) {
    if (new Set(linked.map(({ index }) => lanes.ofAction[index])).size === 1) continue;
    if (linked.length <= MOST_LINKED_ACTIONS) extend([], linked);
    else found.isComplete = false;
  }
  return found.steps.length > MOST_JOINT_STEPS ? { steps: [], isComplete: false } : found;
}

/** Groups the actions that move formulas in both directions. Actions that move the same formula are in one group. */
function linkedActions(level: GroundLevel, formulas: readonly GroundFormula[]): GroundAction[][] {
  if (formulas.length === 0) return [];
  const directions = new FormulaDirections(level, formulas);
  const leaders = formulas.map((_, index) => index);
  const leaderOf = (formula: number): number => {
    let leader = formula;
    while (leaders[leader] !== leader) leader = leaders[leader] = leaders[leaders[leader]];
    return leader;
  };
  const twoWay = level.task.actions.flatMap((action) => {
    const { towardTrue, towardFalse } = directions.influenceOf(action);
    if (towardTrue.size === 0 || towardFalse.size === 0) return [];
    const [formula, ...others] = [...towardTrue, ...towardFalse];
    for (const other of others) leaders[leaderOf(other)] = leaderOf(formula);
    return [{ action, formula }];
  });
  const groups = new Map<number, GroundAction[]>();
  for (const { action, formula } of twoWay)
    if (!groups.get(leaderOf(formula))?.push(action)) groups.set(leaderOf(formula), [action]);
  return [...groups.values()];
}
