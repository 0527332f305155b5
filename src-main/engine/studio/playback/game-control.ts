import { Refusal } from '../../base/refusal';
import type { Input } from '../../world/input-log';

/** What a playhead can ask of the game whose run it shows. */
export interface GameControl {
  /** The game has ended or gone, so its run will not grow. */
  readonly isOver: boolean;
  /** The world time at which the game is to wait, if any. A time that has passed stops it at once. */
  pauseAt: number | undefined;
}

/** A copy of a game's run takes no input of its own. Whoever catches this may send the input to the game. */
export class NeedsGame extends Refusal {
  constructor(readonly input?: Input) {
    super('this is the run of a game, which alone can do that; choose "Branch from Here" to try it on a copy');
  }
}
