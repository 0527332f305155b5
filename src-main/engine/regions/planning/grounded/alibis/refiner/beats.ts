import { roundedTime } from '../../../../../project/clock';
import type { Project } from '../../../../../project/project';
import type { LevelLink } from '../../hierarchy/grounded-project';

/**
 * A coarse turn with room for more finer turns than this gets the shortest alibi, because living it would take too
 * long.
 */
const MOST_LIVED_TURNS = 2000;

/** The finer turns that fit whole into a period. Each of them is called a *beat*, and they are numbered from 0. */
export class Beats {
  readonly count: number;
  private readonly first: number;

  constructor(
    start: number,
    end: number,
    readonly seconds: number,
  ) {
    this.first = Math.ceil(roundedTime(start / seconds));
    this.count = Math.max(Math.floor(roundedTime(end / seconds)) - this.first, 0);
  }

  startOf(beat: number): number {
    return roundedTime((this.first + beat) * this.seconds);
  }

  /** Returns the first beat that starts at or after a world time. */
  from(time: number): number {
    return Math.ceil(roundedTime(time / this.seconds)) - this.first;
  }

  /** Returns how many beats are needed for something that lasts this many seconds. */
  during(seconds: number): number {
    return Math.ceil(roundedTime(seconds / this.seconds));
  }
}

/**
 * Tells whether a link's alibis are lived. The project must ask for it, and a coarse turn must hold several finer ones.
 */
export function livesAlibis({ coarse, fine }: LevelLink, { settings }: Project): boolean {
  const turns = roundedTime(coarse.level.turnSeconds / fine.level.turnSeconds);
  return settings.refinement.alibis === 'lived' && turns >= 2 && turns <= MOST_LIVED_TURNS;
}
