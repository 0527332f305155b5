import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Network, Program, Turn } from '../network/network';
import type { Claims } from './claims';

/** A phase that may be extended goes on for this many seconds after the last car that it let in. */
const GAP = 3;
/** A light that was held up makes good at most this many seconds in its next phase. */
const MOST_MADE_GOOD = 2;

/**
 * The traffic lights of a run. No signal turns red in front of a car that can no longer stop: it stays yellow until
 * that car is over the line.
 */
export class Lights {
  /** For each light, its phase, when that began, until when cars want it, and 1 while it waits for a car to pass. */
  private readonly phases: Int32Array;
  private readonly begun: Float64Array;
  private readonly wanted: Float64Array;
  private readonly held: Uint8Array;
  private readonly programs: Program[];

  constructor(
    network: Network,
    /** The turns of each light. */
    private readonly turns: Turn[][],
    saved?: SnapshotOf<Lights>,
  ) {
    this.programs = network.programs;
    const { length } = this.programs;
    this.phases = saved?.phases.slice() ?? new Int32Array(length);
    this.begun = saved?.begun.slice() ?? new Float64Array(length);
    this.wanted = saved?.wanted.slice() ?? new Float64Array(length);
    this.held = saved?.held.slice() ?? new Uint8Array(length);
    for (const [light, { phases, offset }] of saved ? [] : this.programs.entries()) {
      const cycle = phases.reduce((sum, { least }) => sum + least, 0);
      let elapsed = ((-offset % cycle) + cycle) % cycle;
      while (this.phases[light] < phases.length - 1 && elapsed >= phases[this.phases[light]].least) {
        elapsed -= phases[this.phases[light]++].least;
      }
      this.begun[light] = -elapsed;
    }
  }

  snapshot() {
    const { phases, begun, wanted, held } = this;
    return { phases, begun, wanted, held };
  }

  /** The letter that a turn is shown, as in a `Phase`. It is empty for a turn without a light. */
  signalOf({ light, signal }: Turn): string {
    if (light < 0) return '';
    const { phases } = this.programs[light];
    const letter = phases[this.phases[light]].state[signal];
    const isEnding = this.held[light] === 1 && phases[(this.phases[light] + 1) % phases.length].state[signal] === 'r';
    return isEnding && letter !== 'r' ? 'y' : letter;
  }

  /** Tells whether a turn's light should have changed already. */
  isOverdue({ light }: Turn): boolean {
    return this.held[light] === 1;
  }

  noteCar({ light }: Turn, time: number): void {
    if (light >= 0) this.wanted[light] = time + GAP;
  }

  update(time: number, claims: Claims): void {
    const { programs, begun, wanted, held } = this;
    for (let light = 0; light < programs.length; light++) {
      const { phases } = programs[light];
      const { least, most } = phases[this.phases[light]];
      const elapsed = time - begun[light];
      if (elapsed < least || (elapsed < most && time < wanted[light])) continue;
      const next = (this.phases[light] + 1) % phases.length;
      const isComing = (turn: Turn): boolean =>
        phases[next].state[turn.signal] === 'r' && (claims.last(turn)?.position ?? 0) < 0;
      held[light] = Number(this.turns[light].some(isComing));
      if (held[light] === 1) continue;
      this.phases[light] = next;
      begun[light] = least < most ? time : Math.max(begun[light] + least, time - MOST_MADE_GOOD);
    }
  }
}
