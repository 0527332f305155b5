import type { World } from '../engine/world/world';
import type { Journal, JournalReader, PendingStart } from './journal';
import { recordingText } from './recording-file';

/** A game that observes and advances 60 times a second writes this much in about a quarter of an hour. */
const STRETCH_CHARACTERS = 8 * 2 ** 20;
const SAVING_MS_PER_FRAME = 0.5;

interface Stretch {
  start: PendingStart;
  entries: string[];
  characters: number;
}

/** Keeps a game's latest calls. It has at most two stretches of them, each of which begins with a save. */
export class Recorder implements JournalReader {
  private earlier: Stretch | undefined;
  private latest: Stretch;

  constructor(
    private readonly journal: Journal,
    openedWith: object,
    private readonly stretchCharacters = STRETCH_CHARACTERS,
  ) {
    this.latest = this.newStretch(openedWith);
    journal.readers.add(this);
  }

  take(entry: string): void {
    this.latest.entries.push(entry);
    this.latest.characters += entry.length;
  }

  lose(): void {
    this.latest = this.newStretch();
    this.earlier = undefined;
  }

  afterCall(name: string): void {
    if (name === 'advance') this.latest.start.workFor(SAVING_MS_PER_FRAME);
    if (this.latest.characters > this.stretchCharacters) [this.earlier, this.latest] = [this.latest, this.newStretch()];
  }

  text(world: World): string {
    this.journal.check();
    const stretches = this.earlier ? [this.earlier, this.latest] : [this.latest];
    const entries = stretches.flatMap((stretch) => stretch.entries);
    return recordingText(world, stretches[0].start.finish(), entries);
  }

  private newStretch(openedWith?: object): Stretch {
    return { start: this.journal.startHere(openedWith), entries: [], characters: 0 };
  }
}
