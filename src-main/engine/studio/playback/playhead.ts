import type { WorldDefinition } from '../../regions/definition';
import type { Input } from '../../world/input-log';
import { reloadWorld } from '../../world/saving/reloading';
import type { SavedRun } from '../../world/saving/saved-run';
import { saveWorld } from '../../world/saving/saving';
import type { World, WorldOptions } from '../../world/world';
import type { GameControl } from './game-control';

/** What all runs of a session share: the job that can stop their work, and the real clock. */
export type Surroundings = Pick<WorldOptions, 'job' | 'now'>;

/** A tick that comes later than this does not make the world leap. */
export const LONGEST_TICK_SECONDS = 0.5;
/** How long a tick may work before the window is shown how far it has come. */
const TICK_BUDGET_MS = { playing: 80, seeking: 400 };

/**
 * A world, and the moment of it that the window shows. The playhead keeps the clock: it turns the real time that has
 * passed into calls of `World.advanceTo`. Sites are played by a `TurnPlayhead`, and maps by a `MapPlayhead`.
 */
export abstract class Playhead {
  /** The game whose run this shows. Such a run has the game's project, so edits of the open one leave it alone. */
  readonly game: GameControl | undefined;
  protected playing = false;
  /** When the last tick began, if the playhead has been moving since. */
  private tickedAt: number | undefined;

  abstract readonly world: World;
  /** The world time on show. */
  abstract readonly time: number;
  /** The latest world time that the run has reached. */
  abstract readonly end: number;
  /** Whether the next tick has anything to do. Besides playing, that may be to finish a step or a seek. */
  abstract readonly isMoving: boolean;

  get isPlaying(): boolean {
    return this.playing;
  }

  /** The time that a seek is on its way to. */
  get target(): number | undefined {
    return undefined;
  }

  /** The speed that is reached, where the simulation cannot keep up. */
  get pace(): number | undefined {
    return undefined;
  }

  /** Moves on for the real time since the last tick. `now` gives milliseconds. Where that fails, the playhead stops. */
  tick(speed: number, now: () => number): void {
    const at = now();
    const seconds = (at - (this.tickedAt ?? at)) / 1000;
    const deadline = at + TICK_BUDGET_MS[this.target === undefined ? 'playing' : 'seeking'];
    try {
      if (this.isMoving) this.move(seconds, speed, () => now() > deadline);
    } catch (error) {
      this.stop();
      throw error;
    } finally {
      this.tickedAt = this.isMoving ? at : undefined;
    }
  }

  play(): void {
    this.playing = true;
  }

  /** Stops playing. A step that is under way may still be finished. */
  pause(): void {
    this.playing = false;
  }

  /** Stops at once, and runs nothing more. */
  abstract stop(): void;

  /** Pauses, and moves by one turn or tick. */
  abstract step(direction: 1 | -1): void;

  /** Infinity is the end of the run. */
  abstract seek(time: number): void;

  /** Gives the world an input at the playhead, and gives back what `World.apply` does. */
  abstract apply(input: Input): unknown;

  /** Comes to rest, since another run is about to be shown. */
  abstract leave(): void;

  /** Catches up with what has changed while another run was on show. */
  arrive(): void {}

  /** Takes over from the run that this one restarts whatever the designer would not want to set up again. */
  abstract succeed(previous: Playhead): void;

  /** Another run that shares the past, up to a turn or else up to the playhead. `seedShift` gives it new luck. */
  abstract branch(seedShift: number, turnId?: number): Playhead;

  /** The run, with whatever else of it the window shows. */
  save(): SavedRun {
    return saveWorld(this.world);
  }

  /** Takes back what `save` added to the run that this playhead's world was opened from. */
  restore(_saved: SavedRun): void {}

  /** Goes on under an edited project, and gives the notes of `reloadWorld`. */
  reload(definition: WorldDefinition): string[] {
    return reloadWorld(this.world, definition);
  }

  /** Moves on for some real seconds, but stops short once `isTimeUp` says so. */
  protected abstract move(seconds: number, speed: number, isTimeUp: () => boolean): void;
}
