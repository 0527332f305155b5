import { IntegerHeap } from '../../../base/heap';
import type { Point } from '../../observer';
import { distanceBetween } from '../city/polyline';
import type { Lane, Link, Network, Turn } from './network';

/** A driver takes a lane that it likes less to be up to this share slower. That spreads cars over a wide road. */
const TASTE = 0.15;

/** The lane that a car starts on, its turns, and about the seconds that they take on empty roads. */
export interface Way {
  start: Lane;
  turns: Turn[];
  seconds: number;
}

export interface Wishes {
  /** Any whole number. It decides which lanes of a wide road the driver likes. */
  taste?: number;
  isClosed?(lane: Lane): boolean;
  /** Whether a way needs a turn even if it starts on a lane of its goal. */
  mustLeave?: boolean;
}

export function lastLaneOf({ start, turns }: Way): Lane {
  return turns.at(-1)?.to ?? start;
}

/** Finds the quickest ways through a network, lane by lane. It keeps nothing from one search to the next. */
export class Router {
  private readonly costs: Float64Array;
  private readonly cameBy: Int32Array;
  private readonly reachedIn: Int32Array;
  private readonly settledIn: Int32Array;
  private readonly open = new IntegerHeap();
  private readonly topSpeed: number;
  private searches = 0;

  constructor(private readonly network: Network) {
    const { length } = network.tracks;
    this.costs = new Float64Array(length);
    [this.cameBy, this.reachedIn, this.settledIn] = [0, 0, 0].map(() => new Int32Array(length));
    this.topSpeed = network.lanes.reduce((most, { speed }) => Math.max(most, speed), 0);
  }

  /** The quickest way from one of some lanes to one of others, which must lie close together. */
  between(starts: Lane[], goals: Lane[], { taste = 0, isClosed, mustLeave }: Wishes = {}): Way | undefined {
    const { costs, cameBy, reachedIn, settledIn, open } = this;
    const { tracks } = this.network;
    const direct = mustLeave ? undefined : starts.find((lane) => goals.includes(lane));
    if (direct) return { start: direct, turns: [], seconds: direct.length / direct.speed };
    if (goals.length === 0) return undefined;
    const search = ++this.searches;
    const target: Point = goals[0].end;
    const leave = (lane: Lane, cost: number): void => {
      for (const turn of lane.turns) {
        const { to } = turn;
        const total = cost + secondsOf(turn, taste);
        if ((reachedIn[to.id] === search && costs[to.id] <= total) || isClosed?.(to)) continue;
        reachedIn[to.id] = search;
        costs[to.id] = total;
        cameBy[to.id] = turn.id;
        open.push(total + distanceBetween(to.end, target) / this.topSpeed, to.id);
      }
    };
    open.size = 0;
    for (const lane of starts) leave(lane, lane.length / lane.speed);
    while (open.size > 0) {
      const lane = tracks[open.pop()] as Lane;
      if (settledIn[lane.id] === search) continue;
      settledIn[lane.id] = search;
      if (!goals.includes(lane)) {
        leave(lane, costs[lane.id]);
        continue;
      }
      const turns = [tracks[cameBy[lane.id]] as Turn];
      while (!starts.includes(turns[turns.length - 1].from)) {
        turns.push(tracks[cameBy[turns[turns.length - 1].from.id]] as Turn);
      }
      turns.reverse();
      return { start: turns[0].from, turns, seconds: costs[lane.id] };
    }
    return undefined;
  }

  /** The quickest way that reaches each set of lanes in turn, starting on the first. */
  through([starts, ...stops]: Lane[][], wishes?: Wishes): Way | undefined {
    let way: Way | undefined;
    for (const goals of stops) {
      const leg = this.between(way ? [lastLaneOf(way)] : starts, goals, wishes);
      if (!leg) return undefined;
      way = way ? { start: way.start, turns: way.turns.concat(leg.turns), seconds: way.seconds + leg.seconds } : leg;
    }
    return way;
  }
}

interface Step {
  lane: Lane;
  seconds: number;
  last?: { turn: Turn; step: Step };
}

/** Chooses the lanes along given links. Returns `undefined` where no lanes join them. */
export function alongLinks(links: Link[], taste: number): Way | undefined {
  const onto = (steps: Step[], lanes: Lane[]): Step[] => {
    const best = new Map<Lane, Step>();
    for (const step of steps) {
      for (const turn of step.lane.turns) {
        const seconds = step.seconds + secondsOf(turn, taste);
        if (!lanes.includes(turn.to) || seconds >= (best.get(turn.to)?.seconds ?? Infinity)) continue;
        best.set(turn.to, { lane: turn.to, seconds, last: { turn, step } });
      }
    }
    return [...best.values()];
  };
  let steps: Step[] = links[0].entries.map((lane) => ({ lane, seconds: lane.length / lane.speed }));
  for (const [at, { entries, exits }] of links.entries()) {
    if (at > 0) steps = onto(steps, entries);
    if (entries[0].rest) steps = onto(steps, exits);
  }
  let [step] = steps.sort((first, second) => first.seconds - second.seconds);
  if (!step) return undefined;
  const { seconds } = step;
  const turns: Turn[] = [];
  for (; step.last; step = step.last.step) turns.push(step.last.turn);
  return { start: step.lane, turns: turns.reverse(), seconds };
}

function secondsOf({ length, speed, penalty, to }: Turn, taste: number): number {
  const dislike =
    to.link.exits.length > 1 ? (Math.imul(taste + 1, 0x9e3779b1 + to.fromKerb * 0x6a09e666) >>> 24) / 256 : 0;
  return length / speed + penalty + (to.length / to.speed) * (1 + TASTE * dislike);
}
