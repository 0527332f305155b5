import type { Rule } from '../../../../project/project';
import type { OutsideChange } from '../../../views';
import type { Turn } from '../../history';
import type { Happening } from '../../life/upkeep';

/**
 * The rules and fades that the coarser level reported right after a turn. The finer level fires such a rule at its own
 * time within the turn, and replays only what is left of them at the end.
 */
export class ReportedChanges {
  private constructor(
    readonly entries: readonly Turn[],
    /** What has not happened yet. */
    readonly left: readonly OutsideChange[],
    readonly hasFiredEarly: boolean,
  ) {}

  static after(entries: readonly Turn[], turn: number): ReportedChanges {
    let end = turn + 1;
    while (entries.at(end)?.change?.kind === 'rule' || entries.at(end)?.change?.kind === 'fade') end++;
    const reported = entries.slice(turn + 1, end);
    return new ReportedChanges(
      reported,
      reported.flatMap(({ change }) => change ?? []),
      false,
    );
  }

  has({ name }: Pick<Rule, 'name'>): boolean {
    return this.entries.some(({ change }) => change?.name === name);
  }

  /** Once some more have happened. */
  without(happenings: readonly Happening[]): ReportedChanges {
    const fired = happenings.filter(({ change }) => change.name && this.has({ name: change.name }));
    if (fired.length === 0) return this;
    const left = this.left.flatMap(({ times = 1, ...change }): OutsideChange[] => {
      const own = fired.find((each) => each.change.name === change.name);
      const rest = times - (own ? (own.change.times ?? 1) : 0);
      return rest > 0 ? [{ ...change, ...(rest > 1 && { times: rest }) }] : [];
    });
    return new ReportedChanges(this.entries, left, true);
  }
}
