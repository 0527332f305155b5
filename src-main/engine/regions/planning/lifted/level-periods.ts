import { firstPast } from '../../../base/binary-search';

/** Consecutive finest turns that ran at one level and with one observability. */
export interface LevelPeriod {
  /** The numbers of finest turns, counted from 0. `to` is the first turn after the period. */
  from: number;
  to: number;
  /**
   * The number of finest turns in one errand turn. Errand turns end at its multiples. It is absent at the finest level.
   */
  beat?: number;
  /** True if finest turns ran at the errand level, because it had a focus. */
  isFocused?: boolean;
  /** True if its last errand turn has only run in part, and will go on. */
  isOpen?: boolean;
  observability?: number;
  /** How many turns ran before the period, and how many of those were errand turns. */
  turnsBefore: number;
  errandTurnsBefore: number;
}

/** Returns how many of a period's turns have begun before a finest turn. */
export function turnsUpTo({ from, beat = 1 }: LevelPeriod, turn: number): number {
  return turn > from ? Math.ceil(turn / beat) - Math.floor(from / beat) : 0;
}

/** Returns the range of finest turns that make up the period's turn around `turn`. */
export function turnAround({ from, to, beat = 1 }: LevelPeriod, turn: number): { from: number; to: number } {
  const start = Math.floor(turn / beat) * beat;
  return { from: Math.max(from, start), to: Math.min(to, start + beat) };
}

/**
 * Records which level ran when. Apart from the simulator's log, this is all that a `LiftedSimulation` keeps of its
 * turns.
 */
export class LevelPeriods {
  /** The periods are in order and have no gaps. */
  constructor(readonly all: LevelPeriod[] = []) {}

  /** Counts the turns, and the errand turns among them, that ran before a finest turn. A turn must end there. */
  countsBefore(turn: number): Pick<LevelPeriod, 'turnsBefore' | 'errandTurnsBefore'> {
    const period = this.at(turn);
    if (!period) return { turnsBefore: 0, errandTurnsBefore: 0 };
    const own = turnsUpTo(period, turn);
    return {
      turnsBefore: period.turnsBefore + own,
      errandTurnsBefore: period.errandTurnsBefore + (period.beat ? own : 0),
    };
  }

  /** Returns the period that contains a finest turn, or else the nearest one. */
  at(turn: number): LevelPeriod | undefined {
    const { all } = this;
    return all[
      Math.min(
        firstPast(all, ({ to }) => to > turn),
        all.length - 1,
      )
    ];
  }

  /** Whether the latest errand turn has only run in part. */
  get isOpen(): boolean {
    return this.all.at(-1)?.isOpen === true;
  }

  /** Notes that the finest turns up to `to` have run. An errand turn that was left open counts as part of them. */
  extend(to: number, manner: Pick<LevelPeriod, 'beat' | 'isFocused' | 'isOpen' | 'observability'> = {}): void {
    const { beat, isFocused, isOpen, observability } = manner;
    const last = this.all.at(-1);
    if (last?.isOpen) {
      last.isOpen = undefined;
      last.to = turnAround(last, last.to - 1).from;
      if (last.to === last.from) last.observability = observability;
    }
    const from = last?.to ?? 0;
    if (to === from) return;
    const isAlike = last && last.beat === beat && last.isFocused === isFocused && last.observability === observability;
    // An errand turn that was cut short stays a turn of its own.
    if (isAlike && (from % (beat ?? 1) === 0 || from === last.from)) {
      last.to = to;
      last.isOpen = isOpen;
    } else this.all.push({ from, to, beat, isFocused, isOpen, observability, ...this.countsBefore(from) });
  }

  /** Drops the periods that are over by a finest turn, but never the last one. */
  forgetBefore(turn: number): void {
    const { all } = this;
    let count = 0;
    while (count < all.length - 1 && all[count].to <= turn) count++;
    if (count > 0) all.splice(0, count);
  }

  /** Returns a copy that ends at a finest turn. */
  upTo(turn: number): LevelPeriods {
    const kept = this.all.filter(({ from }, index) => from < turn || index === 0);
    return new LevelPeriods(
      kept.map((period) => (period.to <= turn ? { ...period } : { ...period, to: turn, isOpen: undefined })),
    );
  }
}
