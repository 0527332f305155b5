import type { SavedControl } from '../formats/control';
import type { ConditionTest, ControlHost, Notice } from './control-host';
import { type ReadCondition, readGameCondition } from './read-condition';

type SavedWatch = SavedControl['watches'][number];

export interface WatchStatus {
  condition: string;
  /** It is absent while the running level has no words for the condition. */
  holds: boolean | undefined;
  /** How often it has become true since it was first watched. */
  rises: number;
}

/** The conditions of whose changes a game is told. Watching changes nothing about the run. */
export class WatchList {
  private readonly watches = new Map<string, SavedWatch & { test: ConditionTest }>();

  constructor(
    private readonly host: ControlHost,
    private readonly tell: (notice: Notice) => void,
  ) {}

  get size(): number {
    return this.watches.size;
  }

  /** Returns whether the condition holds now. One that is watched already stays as it is. */
  add({ key, value }: ReadCondition): boolean | undefined {
    const test = this.watches.get(key)?.test ?? this.host.testOf(value);
    const holds = test();
    if (!this.watches.has(key)) this.watches.set(key, { condition: value.text, holds: holds ?? false, rises: 0, test });
    return holds;
  }

  /** Returns whether the condition was watched. */
  remove({ key }: ReadCondition): boolean {
    return this.watches.delete(key);
  }

  list(): WatchStatus[] {
    return Array.from(this.watches.values(), ({ condition, rises, test }) => ({ condition, holds: test(), rises }));
  }

  look(): void {
    for (const watch of this.watches.values()) {
      const holds = watch.test();
      if (holds === undefined || holds === watch.holds) continue;
      watch.holds = holds;
      if (holds) watch.rises++;
      this.tell({ kind: 'watch', time: this.host.time, condition: watch.condition, holds });
    }
  }

  save(): SavedWatch[] {
    return Array.from(this.watches.values(), ({ condition, holds, rises }) => ({ condition, holds, rises }));
  }

  /** Returns a note for each condition that the project can no longer state. */
  load(saved: readonly SavedWatch[], isRewound: boolean): string[] {
    return saved.flatMap((watch) => {
      const { key, value, errors } = readGameCondition(this.host.project, watch.condition);
      if (errors.length > 0) return `${watch.condition} is no longer watched: ${errors[0].message}`;
      const test = this.host.testOf(value);
      this.watches.set(key, { ...watch, holds: isRewound ? (test() ?? false) : watch.holds, test });
      return [];
    });
  }
}
