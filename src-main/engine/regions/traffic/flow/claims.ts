import type { Turn } from '../network/network';
import type { Track } from '../network/track';
import { type Car, Claim } from './car';
import type { FlowTown } from './flow-town';

/** The order of the cars on each track. A car follows the car whose claim is ahead of its own, on every track. */
export class Claims {
  private readonly lastOn: (Claim | undefined)[];

  constructor(private readonly town: FlowTown) {
    this.lastOn = new Array(town.network.tracks.length).fill(undefined);
  }

  /** The claim of the rearmost car. */
  last(track: Track): Claim | undefined {
    return this.lastOn[track.id];
  }

  /** Adds a claim to its car, and to its track: in front of the claim `behind`, or else last. */
  add(claim: Claim, behind?: Claim): void {
    claim.car.claims.push(claim);
    this.insert(claim, behind);
  }

  insert(claim: Claim, behind?: Claim): void {
    claim.behind = behind;
    claim.ahead = behind ? behind.ahead : this.last(claim.track);
    if (claim.ahead) claim.ahead.behind = claim;
    if (behind) behind.ahead = claim;
    else this.lastOn[claim.track.id] = claim;
  }

  /** Lets a car take a turn from its last lane, and the lane after it. */
  grant(car: Car, turn: Turn): void {
    const { parting, overhang } = this.town.conflicts.of(turn);
    const { lastClaim } = car;
    const line = lastClaim.start + car.lane.length;
    const crossing = new Claim(car, turn, turn, line);
    lastClaim.until = line + parting;
    crossing.until = line + turn.length + overhang;
    this.add(crossing);
    this.add(new Claim(car, turn.to, undefined, line + turn.length));
    car.lane = turn.to;
    car.next++;
  }

  /** Takes back a turn that the car has not entered, with all after it. The cars behind it lose theirs too. */
  revoke(car: Car, index: number): void {
    const { claims } = car;
    const lane = claims[index - 1];
    while (claims.length > index) {
      const claim = claims.pop() as Claim;
      const { behind } = claims[claims.length - 1];
      this.unlink(claim);
      if (!claim.turn) continue;
      car.lane = claim.turn.from;
      car.next--;
      if (behind && behind.until < Infinity) this.revoke(behind.car, behind.car.claims.indexOf(behind) + 1);
    }
    lane.until = Infinity;
    car.isClearing = false;
  }

  /** Gives up the claims that the car has left behind. */
  release(car: Car): void {
    const { claims } = car;
    while (car.current > 0 && claims[0].until <= car.odometer) {
      this.unlink(claims.shift() as Claim);
      car.current--;
    }
  }

  releaseAll(car: Car): void {
    for (const claim of car.claims.splice(0)) this.unlink(claim);
    car.current = 0;
  }

  private unlink({ ahead, behind, track }: Claim): void {
    if (ahead) ahead.behind = behind;
    if (behind) behind.ahead = ahead;
    else this.lastOn[track.id] = ahead;
  }
}
