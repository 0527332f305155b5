import { firstPast } from '../../../base/binary-search';

/** Finest turns in a row that ran at one level and under one observability. */
export interface LevelPeriod {
  /** Numbers of finest turns, from 0; `to` is the first that is not part of it. */
  from: number;
  to: number;
  /** Only at the errand level: the finest turns in one of its turns, which end at the multiples of this. */
  beat?: number;
  observability?: number;
  /** The turns that ran before it, and how many of those were of the errand level. */
  turnsBefore: number;
  errandTurnsBefore: number;
}

/** How many of a stretch's turns have begun before a finest turn. */
export function turnsUpTo({ from, beat = 1 }: LevelPeriod, turn: number): number {
  return turn > from ? Math.ceil(turn / beat) - Math.floor(from / beat) : 0;
}

/** The finest turns that make up the stretch's turn which holds `turn`. */
export function turnAround({ from, to, beat = 1 }: LevelPeriod, turn: number): { from: number; to: number } {
  const start = Math.floor(turn / beat) * beat;
  return { from: Math.max(from, start), to: Math.min(to, start + beat) };
}

/** Which level ran when. This is all that a `LiftedSimulation` keeps of its turns beside the simulator's log. */
export class LevelPeriods {
  /** In order and without gaps. */
  constructor(readonly all: LevelPeriod[] = []) {}

  /** The turns that ran before a finest turn at which one of them ends, and how many were of the errand level. */
  countsBefore(turn: number): Pick<LevelPeriod, 'turnsBefore' | 'errandTurnsBefore'> {
    const stretch = this.at(turn);
    if (!stretch) return { turnsBefore: 0, errandTurnsBefore: 0 };
    const own = turnsUpTo(stretch, turn);
    return {
      turnsBefore: stretch.turnsBefore + own,
      errandTurnsBefore: stretch.errandTurnsBefore + (stretch.beat ? own : 0),
    };
  }

  /** The stretch that holds a finest turn, or else the nearest one. */
  at(turn: number): LevelPeriod | undefined {
    const { all } = this;
    return all[
      Math.min(
        firstPast(all, ({ to }) => to > turn),
        all.length - 1,
      )
    ];
  }

  /** Notes that the finest turns up to `to` have run. */
  extend(to: number, beat: number | undefined, observability: number | undefined): void {
    const last = this.all.at(-1);
    const from = last?.to ?? 0;
    if (to === from) return;
    // An errand turn that was cut short stays a turn of its own.
    if (last && last.beat === beat && last.observability === observability && from % (beat ?? 1) === 0) last.to = to;
    else this.all.push({ from, to, beat, observability, ...this.countsBefore(from) });
  }

  /** Drops the stretches that are over by a finest turn, but never the last. */
  forgetBefore(turn: number): void {
    const { all } = this;
    let count = 0;
    while (count < all.length - 1 && all[count].to <= turn) count++;
    if (count > 0) all.splice(0, count);
  }

  /** A copy that ends at a finest turn. */
  upTo(turn: number): LevelPeriods {
    const kept = this.all.filter(({ from }, index) => from < turn || index === 0);
    return new LevelPeriods(kept.map((stretch) => ({ ...stretch, to: Math.min(stretch.to, turn) })));
  }
}
