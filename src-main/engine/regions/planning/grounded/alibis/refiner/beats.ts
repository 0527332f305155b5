import { roundedTime } from '../../../../../project/clock';
import type { Project } from '../../../../../project/project';
import type { LevelLink } from '../../hierarchy/grounded-project';

/** A coarse turn with room for more finer turns than this gets the shortest alibi, since living it would take too long. */
const MOST_LIVED_TURNS = 2000;

/** The turns of a level that fit whole into a stretch of time, on that level's own beat. They count from 0. */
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

  /** The first beat that starts at or after a world time. */
  from(time: number): number {
    return Math.ceil(roundedTime(time / this.seconds)) - this.first;
  }

  /** How many beats something takes that lasts so many seconds. */
  during(seconds: number): number {
    return Math.ceil(roundedTime(seconds / this.seconds));
  }
}

/** Whether the agents fill the spare time of a link's alibis: a coarse turn must have room for several finer ones. */
export function livesAlibis({ coarse, fine }: LevelLink, { settings }: Project): boolean {
  const turns = roundedTime(coarse.level.turnSeconds / fine.level.turnSeconds);
  return settings.refinement.alibis === 'lived' && turns >= 2 && turns <= MOST_LIVED_TURNS;
}
