import type { Point } from '../../observer';
import { type Buckets, bucketsOf } from '../city/disjoint-sets';
import { largestCircuit } from '../city/pieces';
import { directionOf, distanceBetween, lengthOf, pointAlong, stretchOf } from '../city/polyline';
import type { StreetMap } from '../city/street-map';
import type { Driving } from '../town/driving';
import { agreementOf, between, curveBetween, reverses, Track } from './track';

/** Cars change lanes within one stretch of a road. These are its most metres, and the most metres before it. */
const CHANGE_LENGTH = 18;
const BEFORE_CHANGE = 25;
/** A road shorter than this many metres has no such stretch. */
const SHORTEST_CHANGE = 4;
/** The given line of a turn is not used if it misses its lanes by this many metres in all. */
const MISFIT = 0.2;
const CHANGE_PIECES = 8;
/** The seconds that a driver would go out of the way to avoid turning back, or one gentle change of lane. */
const TURNING_BACK_SECONDS = 20;
const CHANGE_SECONDS = 1.5;

/** Whether a driver goes on at speed, slows down to look, or stops at the line. */
export type Approach = 'go' | 'look' | 'stop';

/** A state has a letter for each signal: `G` green, `g` green but give way, `y` yellow, `r` red, `s` stop and go. */
export interface Phase {
  state: string;
  /** It lasts longer than its `least` seconds only while cars keep coming. */
  least: number;
  most: number;
}

export interface Program {
  phases: Phase[];
  /** The world time at which its first phase begins. */
  offset: number;
}

/** One direction of a road. Its lanes are listed from the kerb inward. */
export interface Link {
  /** Its number in the street map. */
  id: number;
  /** The pieces by which cars enter and leave it. They are the same where it has no stretch for changing lanes. */
  entries: Lane[];
  exits: Lane[];
}

export class Lane extends Track {
  link!: Link;
  /** 0 is the lane at the kerb. */
  fromKerb = 0;
  readonly turns: Turn[] = [];
  readonly arrivals: Turn[] = [];
  /** The piece of the same lane that follows the stretch for changing lanes. */
  rest: Lane | undefined = undefined;
  /** The metres from its start to the next junction. */
  storage = 0;
  /** Whether it is in the largest set of lanes among which a car can drive for ever. */
  isOnCircuit = false;
}

/** The way through a junction, or through the stretch in which cars change lanes. */
export class Turn extends Track {
  from!: Lane;
  to!: Lane;
  approach: Approach = 'go';
  /** The index of its light's program or -1, and its place in the states of that program. */
  light = -1;
  signal = 0;
  givesWayTo: Turn[] = [];
  /** All turns of its junction or stretch. */
  group: Turn[] = [];
  /** The seconds that it costs a route beyond those of driving it. */
  penalty = 0;

  get isInJunction(): boolean {
    return this.from.rest === undefined;
  }

  get turnsBack(): boolean {
    return this.to.link.id === (this.from.link.id ^ 1);
  }
}

/** The lanes and turns of a city whose junctions let several cars cross. Its source adds them, and then calls `finish`. */
export class Network {
  /** Lanes and turns, by their `id`. */
  readonly tracks: (Lane | Turn)[] = [];
  readonly lanes: Lane[] = [];
  readonly links = new Map<number, Link>();
  readonly programs: Program[] = [];
  /** The tracks in each cell. */
  inCell: Buckets = bucketsOf(0, () => {});
  private readonly junctionTurns = new Map<number, Turn[]>();

  constructor(
    readonly map: StreetMap,
    readonly driving: Driving,
  ) {}

  /** Adds the lanes of a link of the street map, from the kerb inward. */
  addLink(id: number, drawn: { line: Point[]; speed: number }[]): Link {
    const link: Link = { id, entries: [], exits: [] };
    const shortest = Math.min(...drawn.map(({ line }) => lengthOf(line)));
    const change = drawn.length > 1 && shortest >= SHORTEST_CHANGE ? Math.min(CHANGE_LENGTH, 0.6 * shortest) : 0;
    const before = Math.min((shortest - change) / 2, BEFORE_CHANGE);
    const stretches: Point[][] = [];
    for (const [fromKerb, { line, speed }] of drawn.entries()) {
      const length = lengthOf(line);
      const [start, end] = [before, before + change].map((metres) => (metres * length) / shortest);
      const add = (piece: Point[], storage: number): Lane => {
        const limit = Math.min(speed, this.driving.topSpeed);
        const lane = new Lane(this.tracks.length, piece, this.headingOf(id), limit, id >> 1);
        this.tracks.push(Object.assign(lane, { link, fromKerb, storage }));
        this.lanes.push(lane);
        return lane;
      };
      const entry = add(change > 0 ? stretchOf(line, 0, start) : line, length);
      if (change > 0) entry.rest = add(stretchOf(line, end, length), length - end);
      link.entries.push(entry);
      link.exits.push(entry.rest ?? entry);
      if (change > 0) stretches.push(stretchOf(line, start, end));
    }
    this.addChanges(link, stretches);
    this.links.set(id, link);
    return link;
  }

  /** Adds a turn through a junction. Without a line it takes a curve, and without a speed one that suits the curve. */
  addTurn(from: Lane, to: Lane, drawn?: Point[], speed?: number): Turn {
    const { map, driving, junctionTurns } = this;
    const junction = map.origins[to.link.id];
    const isHairpin = reverses(from, to);
    const fits =
      drawn && distanceBetween(from.end, drawn[0]) + distanceBetween(to.start, drawn[drawn.length - 1]) < MISFIT;
    const isDrawn = fits && !(isHairpin && lengthOf(drawn) < 3 * driving.length);
    const line = isDrawn ? drawn : curveBetween(from, to, driving.length);
    const isStraight = agreementOf(from.lastDirection, to.firstDirection) > 0.85;
    const limit = Math.min(speed ?? (isStraight ? Infinity : driving.turnSpeed), Math.max(from.speed, to.speed));
    const group = junctionTurns.get(junction) ?? [];
    junctionTurns.set(junction, group);
    const turn = this.join(from, to, line, limit, map.roadCount + junction, group);
    if (isHairpin) turn.penalty = TURNING_BACK_SECONDS;
    return turn;
  }

  /** Lets cars turn back where they could not go on, and finds the circuit. */
  finish(): void {
    const { tracks, map } = this;
    for (const { id, exits } of this.links.values()) {
      const back = this.links.get(id ^ 1)?.entries;
      if (!back || exits.some(({ turns }) => turns.length > 0)) continue;
      const turn = this.addTurn(exits[exits.length - 1], back[back.length - 1]);
      turn.givesWayTo = turn.group.filter((other) => other !== turn);
    }
    const successors = bucketsOf(tracks.length, (add) => {
      for (const track of tracks)
        for (const { id } of track instanceof Lane ? track.turns : [track.to]) add(track.id, id);
    });
    const isOnCircuit = largestCircuit(successors);
    for (const lane of this.lanes) lane.isOnCircuit = isOnCircuit[lane.id] === 1;
    this.inCell = bucketsOf(map.roadCount + map.junctionCount, (add) => {
      for (const { cell, id } of tracks) add(cell, id);
    });
  }

  /** The junction that a lane's road leads to. */
  endOf(lane: Lane): number {
    return this.map.origins[lane.link.id ^ 1];
  }

  private headingOf(link: number): Point {
    const { map } = this;
    return directionOf(map.junctionPoint(map.origins[link]), map.junctionPoint(map.origins[link ^ 1]));
  }

  /** Joins each lane to each other one, by a line that glides from the one's stretch over to the other's. */
  private addChanges({ id, entries, exits }: Link, stretches: Point[][]): void {
    const group: Turn[] = [];
    for (const [from, first] of stretches.entries()) {
      for (const [to, second] of stretches.entries()) {
        const glide = Array.from({ length: CHANGE_PIECES + 1 }, (_, piece) => {
          const share = piece / CHANGE_PIECES;
          const [one, other] = [first, second].map((line) => pointAlong(line, share * lengthOf(line)));
          return between(one, other, share * share * (3 - 2 * share));
        });
        const steepness = (Math.abs(to - from) * CHANGE_LENGTH) / Math.max(lengthOf(first), 1);
        const speed = exits[to].speed / Math.max(Math.sqrt(steepness), 1);
        const turn = this.join(entries[from], exits[to], from === to ? first : glide, speed, id >> 1, group);
        turn.penalty = CHANGE_SECONDS * steepness * steepness;
      }
    }
  }

  private join(from: Lane, to: Lane, line: Point[], speed: number, cell: number, group: Turn[]): Turn {
    const turn = Object.assign(new Turn(this.tracks.length, line, from.lastDirection, speed, cell), {
      from,
      to,
      group,
    });
    for (const list of [this.tracks, from.turns, to.arrivals, group]) list.push(turn);
    return turn;
  }
}
