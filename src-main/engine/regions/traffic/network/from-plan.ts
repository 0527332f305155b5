import type { Point } from '../../observer';
import { bucket } from '../city/disjoint-sets';
import { laneCountOf, laneLine } from '../city/lanes';
import type { StreetMap } from '../city/street-map';
import type { Driving } from '../town/driving';
import type { Control, TrafficSettings } from '../town/schema';
import { type Link, Network, type Phase, type Program, type Turn } from './network';
import { agreementOf } from './track';

/** Two directions count as one way if the cosine between them is above this. */
const SAME_WAY = 0.7;
/** The seconds for which all signals are red between two greens. */
const ALL_RED = 1;

export interface Rules {
  leftHand: boolean;
  lights: NonNullable<TrafficSettings['lights']>;
  controlOf(junction: number): Control;
}

/** Lays out lanes and turns for a city that gives only its roads, and makes up the right of way and the lights. */
export function plannedNetwork(map: StreetMap, driving: Driving, rules: Rules): Network {
  const network = new Network(map, driving);
  for (let id = 0; id < 2 * map.roadCount; id++) {
    const speed = map.road(id >> 1).speeds?.[id & 1] ?? Infinity;
    const drawn = Array.from({ length: laneCountOf(map, id) }, (_, fromKerb) => ({
      line: laneLine(map, id, fromKerb, rules.leftHand),
      speed,
    }));
    if (drawn.length > 0) network.addLink(id, drawn);
  }
  for (let junction = 0; junction < map.junctionCount; junction++) {
    const mouths = Array.from(bucket(map.mouths, junction));
    const [entering, leaving] = [1, 0].map((flip) => mouths.flatMap((link) => network.links.get(link ^ flip) ?? []));
    const turns = entering.flatMap((from) => turnsFrom(network, from, leaving, rules.leftHand));
    const control = rules.controlOf(junction);
    if (control === 'stop') for (const turn of turns) turn.approach = 'stop';
    else if (control === 'priority') rank(turns, majorsOf(map, entering), rules.leftHand);
    else {
      rank(turns, entering, rules.leftHand);
      network.programs.push(programOf(turns, entering, network.programs.length, rules.lights));
    }
  }
  network.finish();
  return network;
}

/** How far a way bends: positive toward the kerb and negative across the oncoming lanes, up to 2 for turning back. */
function bendOf(before: Point, after: Point, leftHand: boolean): number {
  const isRight = before[0] * after[1] - before[1] * after[0] > 0;
  return (1 - agreementOf(before, after)) * (isRight === leftHand ? -1 : 1);
}

function headingOf({ exits }: Link): Point {
  return exits[0].lastDirection;
}

/** Every lane may go straight on. A turn starts from the outermost lane on its side. */
function turnsFrom(network: Network, from: Link, leaving: Link[], leftHand: boolean): Turn[] {
  const { map } = network;
  const onward = leaving.filter(({ id }) => id !== (from.id ^ 1) && map.allowsTurn(from.id, id));
  const { exits } = from;
  return onward.flatMap(({ entries }) => {
    const bend = bendOf(headingOf(from), entries[0].firstDirection, leftHand);
    if (onward.length === 1 || Math.abs(bend) < 1 - SAME_WAY) {
      return exits.map((lane, at) => network.addTurn(lane, entries[Math.min(at, entries.length - 1)]));
    }
    const [start, end] = [exits, entries].map((lanes) => lanes[bend > 0 ? 0 : lanes.length - 1]);
    return network.addTurn(start, end);
  });
}

/** The two ways in that have the right of way: by `priority`, lanes and speed, and among equals the straightest pair. */
function majorsOf(map: StreetMap, entering: Link[]): Link[] {
  const weightOf = ({ id, exits }: Link): number =>
    1e4 * (map.road(id >> 1).priority ?? 0) + 100 * exits.length + exits[0].speed;
  let [best, most] = [entering, -Infinity];
  for (const [at, first] of entering.entries()) {
    for (const second of entering.slice(0, at)) {
      const weight = weightOf(first) + weightOf(second) - 0.01 * agreementOf(headingOf(first), headingOf(second));
      if (weight > most) [best, most] = [[first, second], weight];
    }
  }
  if (best.length < 2) return best;
  // A lesser road that is not the other half of the main one gives way to it.
  const [lesser, greater] = best.toSorted((first, second) => weightOf(first) - weightOf(second));
  const isSideRoad = weightOf(lesser) < weightOf(greater) && !areOpposite(lesser, greater);
  return isSideRoad ? [greater] : best;
}

function areOpposite(first: Link, second: Link): boolean {
  return agreementOf(headingOf(first), headingOf(second)) < -SAME_WAY;
}

/** Minor roads give way to major ones. Among equals, a turn across the oncoming lanes gives way to all others. */
function rank(turns: Turn[], majors: Link[], leftHand: boolean): void {
  const rankOf = ({ from, to }: Turn): number => {
    const isAcross = bendOf(from.lastDirection, to.firstDirection, leftHand) < SAME_WAY - 1;
    const hasChoice = from.link.exits.some((lane) => lane.turns.some((turn) => turn.to.link !== to.link));
    return 2 * Number(majors.includes(from.link)) + Number(!(isAcross && hasChoice));
  };
  const ranks = turns.map(rankOf);
  for (const [at, turn] of turns.entries()) {
    turn.givesWayTo = turns.filter((other, index) => ranks[index] > ranks[at] && other.from.link !== turn.from.link);
    if (turn.givesWayTo.length > 0) turn.approach = 'look';
  }
}

/** Gives green to one way in after another, together with the one opposite. */
function programOf(turns: Turn[], entering: Link[], light: number, { green, yellow }: Rules['lights']): Program {
  const stages: Link[][] = [];
  for (const link of entering) {
    if (!stages.find((stage) => stage.length === 1 && areOpposite(stage[0], link))?.push(link)) stages.push([link]);
  }
  // A light on a plain road, as for people on foot, has a stage in which no car goes.
  if (stages.length < 2) stages.push([]);
  for (const [signal, turn] of turns.entries()) Object.assign(turn, { light, signal, approach: 'go' });
  const phases = stages.flatMap((stage): Phase[] => {
    const goes = ({ from }: Turn): boolean => stage.includes(from.link);
    const phase = (seconds: number, letterOf: (turn: Turn) => string): Phase => ({
      state: turns.map((turn) => (goes(turn) ? letterOf(turn) : 'r')).join(''),
      least: seconds,
      most: seconds,
    });
    return [
      phase(green, ({ givesWayTo }) => (givesWayTo.some(goes) ? 'g' : 'G')),
      phase(yellow, () => 'y'),
      phase(ALL_RED, () => 'r'),
    ];
  });
  return { phases, offset: 0 };
}
