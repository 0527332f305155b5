import type { Driving } from '../town/driving';
import type { Turn } from './network';
import { agreementOf, emptyBearing } from './track';

/** Two paths conflict where less than this many metres would be left between the cars on them. */
const CLEARANCE = 0.7;
/** Paths are compared at points about this many metres apart, and at no more than `MOST_SAMPLES`. */
const SAMPLE = 0.7;
const MOST_SAMPLES = 120;

/** Another turn, whose cars and those of this one can be in each other's way. */
export interface Foe {
  turn: Turn;
  /** The position on this turn at which the danger begins. */
  from: number;
  /** The positions at which the front of a car has left the danger behind, on this turn and on the other. */
  ownClear: number;
  clear: number;
  /** Whether the two run together so gently that a car can fall in behind one on the other. */
  isMerge: boolean;
  /** 1 if the other turn has the right of way, -1 if this one has it, and 0 if the first to come goes first. */
  precedence: number;
}

export interface Conflicts {
  foes: Foe[];
  /** How far into the turn a car is still in the way of the cars behind it, whichever turn they take. */
  parting: number;
  /** How far beyond the turn's end the front of a car is when its body has left the turn. */
  overhang: number;
  /** Whether a car that stood on it would block crossing traffic. */
  mustStayClear: boolean;
}

/** Works out from their shapes which turns conflict, for each turn when a car first needs it. */
export class ConflictTable {
  private readonly known: (Conflicts | undefined)[];

  constructor(
    private readonly driving: Driving,
    trackCount: number,
  ) {
    this.known = new Array(trackCount).fill(undefined);
  }

  of(turn: Turn): Conflicts {
    this.known[turn.id] ??= this.find(turn);
    return this.known[turn.id] as Conflicts;
  }

  private find(turn: Turn): Conflicts {
    const { length, width, spacing } = this.driving;
    // After a hairpin the body takes another length to come round.
    const overhangOf = (each: Turn): number => (isHairpin(each) ? 2 : 1) * length + 1;
    const own = samplesOf(turn);
    const foes: Foe[] = [];
    let parting = spacing;
    for (const other of turn.group) {
      const near = nearStretches(own, samplesOf(other), width + CLEARANCE);
      if (!near) continue;
      const [ownClear, clear] = [near.ownEnd + overhangOf(turn), near.otherEnd + overhangOf(other)];
      // On a hairpin the body lies across the way of whoever follows, so following at a distance is not enough.
      if (other.from === turn.from && !isHairpin(turn) && !isHairpin(other)) {
        if (other !== turn) parting = Math.max(parting, ownClear);
        continue;
      }
      const isMerge = other.to === turn.to && isGentle(turn) && isGentle(other);
      const precedence = Number(turn.givesWayTo.includes(other)) - Number(other.givesWayTo.includes(turn));
      foes.push({ turn: other, from: near.ownStart, ownClear, clear, isMerge, precedence });
    }
    const keepsLane = !turn.isInJunction && turn.from.rest === turn.to;
    const mustStayClear = !keepsLane && foes.some((foe) => !foe.isMerge && foe.turn.from !== turn.from);
    return { foes, parting, overhang: Math.max(overhangOf(turn), spacing), mustStayClear };
  }
}

function isHairpin({ from, to }: Turn): boolean {
  return agreementOf(from.lastDirection, to.firstDirection) < -0.5;
}

function isGentle(turn: Turn): boolean {
  const bearing = emptyBearing();
  return [0, 0.5].every((share) => {
    turn.locate(share * turn.length, bearing);
    return agreementOf([bearing.alongX, bearing.alongY], turn.to.firstDirection) > 0.8;
  });
}

/** Points along a turn, as x, y and the position. */
function samplesOf(turn: Turn): number[] {
  const bearing = emptyBearing();
  const pieces = Math.min(Math.ceil(turn.length / SAMPLE), MOST_SAMPLES);
  const samples: number[] = [];
  for (let piece = 0; piece <= pieces; piece++) {
    const position = (turn.length * piece) / pieces;
    turn.locate(position, bearing);
    samples.push(bearing.x, bearing.y, position);
  }
  return samples;
}

function nearStretches(own: number[], other: number[], distance: number) {
  let [ownStart, ownEnd, otherEnd] = [Infinity, 0, 0];
  for (let first = 0; first < own.length; first += 3) {
    for (let second = 0; second < other.length; second += 3) {
      const dx = own[first] - other[second];
      const dy = own[first + 1] - other[second + 1];
      if (dx * dx + dy * dy >= distance * distance) continue;
      ownStart = Math.min(ownStart, own[first + 2]);
      ownEnd = own[first + 2];
      otherEnd = Math.max(otherEnd, other[second + 2]);
    }
  }
  return ownStart === Infinity ? undefined : { ownStart: Math.max(ownStart - SAMPLE, 0), ownEnd, otherEnd };
}
