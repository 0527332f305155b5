import type { Rule } from '../../../../../project/project';
import { type State, sameState } from '../../../../../task/task';
import type { GroundTurn } from '../../history/history';
import type { LevelLife } from '../../level/level-life';
import { afterChange, firingOf } from '../../level/outside-change';
import type { UpkeepChange } from '../../level/upkeep';

/**
 * The rules and fades that the coarser level reported right after a turn. The finer level fires such a rule at its own
 * time within the turn, and at the end replays only those that have not happened yet.
 */
export class ReportedChanges {
  private constructor(
    readonly entries: readonly GroundTurn[],
    /** How often each rule has fired within the turn. */
    private readonly fired: ReadonlyMap<string, number>,
  ) {}

  static after(entries: readonly GroundTurn[], turn: number): ReportedChanges {
    let end = turn + 1;
    while (entries.at(end)?.change?.kind === 'rule' || entries.at(end)?.change?.kind === 'fade') end++;
    return new ReportedChanges(entries.slice(turn + 1, end), new Map());
  }

  get hasFiredEarly(): boolean {
    return this.fired.size > 0;
  }

  has({ name }: Pick<Rule, 'name'>): boolean {
    return this.entries.some(({ change }) => change?.name === name);
  }

  /** Returns what remains after some more rules have fired. */
  without(happenings: readonly UpkeepChange[]): ReportedChanges {
    const fired = new Map(this.fired);
    const own = happenings.filter(({ change: { name } }) => name && this.has({ name }));
    for (const {
      change: { name = '', times = 1 },
    } of own)
      fired.set(name, (fired.get(name) ?? 0) + times);
    return own.length > 0 ? new ReportedChanges(this.entries, fired) : this;
  }

  /** Returns the changes that remain to be applied at the end of the turn. A rule without a time may fire once more. */
  atEnd(life: LevelLife, state: State): UpkeepChange[] {
    const happenings: UpkeepChange[] = [];
    for (const { times: reported = 1, ...rest } of this.entries.flatMap(({ change }) => change ?? [])) {
      const before = happenings.at(-1)?.after ?? state;
      const fired = this.fired.get(rest.name ?? '') ?? 0;
      const rule = fired > 0 ? life.project.life.rules.find(({ name }) => name === rest.name) : undefined;
      const times = rule && !rule.timing ? 1 : reported - fired;
      if (times < 1) continue;
      const change = rule ? firingOf(life, rule, before, times) : { ...rest, ...(times > 1 && { times }) };
      if (!change) continue;
      const after = afterChange(life, before, change);
      if (!rule || !sameState(before, after)) happenings.push({ change, after });
    }
    return happenings;
  }
}
