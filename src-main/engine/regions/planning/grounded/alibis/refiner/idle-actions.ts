import type { GroundAction } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import type { AlibiRules } from '../search/alibi-rules';

/**
 * The finer actions with which a lived alibi may fill spare time. They are not reserved, kept or counted at the coarser
 * level, name no controlled agent, and do not obviously change a coarse fact. The caller must still check that the
 * coarser level would not notice one in the given state.
 */
export class IdleActions {
  /** The level's weight for each idle action, and NaN for every other action, which makes the chooser ask about it. */
  readonly weights: Float64Array;
  private readonly isIdleAction: Uint8Array;

  constructor({ coarse, fine, projector }: LevelLink, rules: AlibiRules) {
    const life = rules.fineLife;
    const { controlled, counters, keep } = life.project.settings;
    const counted = Object.values(counters).flatMap((counter) => ('action' in counter ? counter.action : []));
    const reported = new Set([...keep, ...counted].filter((name) => coarse.declarationOf({ name, terms: [] })));
    const isShared = (variable: number): boolean => projector.sameAs(variable) >= 0;
    const isNoticed = ({ adds, deletes, updates }: GroundAction): boolean =>
      adds.some((fact) => isShared(fact) && !projector.mayBeExtra(projector.sameAs(fact))) ||
      deletes.some(isShared) ||
      updates.some(({ index }) => isShared(fine.task.facts.length + index));
    this.isIdleAction = Uint8Array.from(fine.task.actions, (action) =>
      Number(
        !reported.has(action.name) &&
          !rules.isReserved(action) &&
          !isNoticed(action) &&
          !action.terms.some((term) => controlled.includes(term)),
      ),
    );
    this.weights = life.weights.map((weight, action) => (this.isIdleAction[action] ? weight : Number.NaN));
  }

  has({ index }: GroundAction): boolean {
    return this.isIdleAction[index] === 1;
  }
}
