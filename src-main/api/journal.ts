import { after, type Paced } from '../engine/base/paced';
import type { ProjectSource } from '../engine/project/source/source';
import type { Choice } from '../engine/world/detail/choice';
import { writingRun } from '../engine/world/saving/run-text';
import { saveWorld, savingWorld } from '../engine/world/saving/saving';
import type { World } from '../engine/world/world';
import { type CallEntry, entryText, jsonFilesOf, RunDigest, type Start } from './journal-entries';

const CALLS_PER_CHECK = 128;

/** A recorder, or a studio that is attached. None of its methods may throw. */
export interface JournalReader {
  /** Takes the next entry, as JSON. */
  take(entry: string): void;
  /** What the world has just done cannot be done again, so the entries so far lead nowhere. */
  lose(): void;
  /** It is told of every call, whether or not that made an entry. */
  afterCall(name: string, milliseconds: number): void;
  /** The world time past which `advance` must not move the clock. */
  readonly clockLimit?: number;
}

/** A start whose save is written a little at a time, while the world goes on. */
export class PendingStart {
  private outcome: { start: Start } | { error: unknown } | undefined;
  private readonly work: Paced<Start> | undefined;

  constructor(begin: () => Paced<Start>) {
    try {
      this.work = begin();
    } catch (error) {
      this.outcome = { error };
    }
  }

  /** Works for about so long, and says whether it is done. */
  workFor(milliseconds: number): boolean {
    if (this.outcome) return true;
    const until = performance.now() + milliseconds;
    try {
      do {
        const step = this.work?.next();
        if (step?.done) this.outcome = { start: step.value };
      } while (!this.outcome && performance.now() < until);
    } catch (error) {
      this.outcome = { error };
    }
    return this.outcome !== undefined;
  }

  /** Does the work that is left. It throws where the run cannot be saved. */
  finish(): Start {
    this.workFor(Number.POSITIVE_INFINITY);
    if (this.outcome && 'start' in this.outcome) return this.outcome.start;
    throw this.outcome?.error;
  }
}

/**
 * Tells its readers of each call that changes a game's run. A run follows from its start, its calls and its recorded
 * choices, so a `Mirror` can repeat it from these. A journal without readers costs nothing.
 */
export class Journal {
  readonly readers = new Set<JournalReader>();
  private readonly digest = new RunDigest();
  private uncheckedCalls = 0;
  private choicesTold = 0;

  constructor(
    private readonly game: { readonly world: World; readonly source: ProjectSource },
    /** The options of the game that bear on how its run goes. */
    private readonly options: object,
  ) {}

  get clockLimit(): number {
    let limit = Number.POSITIVE_INFINITY;
    for (const { clockLimit = limit } of this.readers) limit = Math.min(limit, clockLimit);
    return limit;
  }

  /**
   * The start from which the entries that follow lead on. A reader must ignore the entries that it is given during this
   * call. A world that has just been opened needs no save, but only the options that it was `openedWith`.
   */
  startHere(openedWith?: object): PendingStart {
    const { world, source } = this.game;
    this.check();
    this.digest.take(world);
    this.choicesTold = world.detail.ceilings.choices.length;
    return new PendingStart(() => {
      const choices = openedWith ? [...world.detail.ceilings.choices] : pausesOf(world);
      const options = world.detail.all.length > 0 ? { ...this.options, choices } : {};
      const origin = openedWith ? given(openedWith) : after(savingText(world), (saved) => ({ saved }));
      return after(origin, (own) => ({ files: jsonFilesOf(source), options: { ...options, ...own } }));
    });
  }

  /** Adds a call that has just changed the run. */
  add(entry: CallEntry, result: unknown): void {
    const { choices } = this.game.world.detail.ceilings;
    if (choices.length > this.choicesTold) entry.choices = choices.slice(this.choicesTold);
    this.choicesTold = choices.length;
    if (entry.error === undefined) this.digest.note(entry.call, result);
    this.tell(entryText(entry));
    if (++this.uncheckedCalls >= CALLS_PER_CHECK) this.check();
  }

  /** Adds a check of the calls that have none yet. */
  check(): void {
    if (this.uncheckedCalls === 0) return;
    this.uncheckedCalls = 0;
    this.tell(entryText({ check: this.digest.take(this.game.world) }));
  }

  private tell(entry: string): void {
    for (const reader of this.readers) reader.take(entry);
  }
}

function given<Value>(value: Value): Paced<Value> {
  return (function* () {
    yield;
    return value;
  })();
}

/** The save holds the world as it is now, however much later the work is done. */
function savingText(world: World): Paced<string> {
  const saving = world.definition.saving.commands ? given(saveWorld(world)) : savingWorld(world);
  return (function* () {
    return yield* writingRun(yield* saving);
  })();
}

/** A save does not say which sites are waiting for their alibis, so these choices pause them again at the next review. */
function pausesOf({ detail, time }: World): Choice[] {
  const { reviews: review } = detail.ceilings.save();
  return detail.all
    .filter(({ isPaused }) => isPaused)
    .map(({ region, ceiling, focusLimit }) => ({ review, time, site: region.name, ceiling, focusLimit, paused: true }));
}
