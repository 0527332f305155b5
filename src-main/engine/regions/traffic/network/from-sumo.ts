import type { Point } from '../../observer';
import type { StreetMap } from '../city/street-map';
import { carLanesOf, isForCars, type SumoConnection, type SumoNet, type SumoProgram } from '../city/sumo-net';
import { SLOWEST, type SumoPlan } from '../city/sumo-plan';
import type { Driving } from '../town/driving';
import { type Approach, type Lane, Network, type Phase, type Program, type Turn } from './network';

/** The approach for each of SUMO's letters for a connection. With any other letter a driver goes on at speed. */
const APPROACHES: Record<string, Approach> = { m: 'look', '=': 'look', o: 'look', s: 'stop', w: 'stop' };
/** Our letter for each of SUMO's letters for a signal. Any other one is red. A light that is off lets all give way. */
const SIGNALS: Record<string, string> = { G: 'G', O: 'G', g: 'g', o: 'g', y: 'y', Y: 'y', s: 's' };
const MOST_INNER_LANES = 8;

/** The lanes, connections, right of way and lights as the file has them. With `allStop`, every junction is a stop sign. */
export function sumoNetwork(plan: SumoPlan, map: StreetMap, driving: Driving, allStop: boolean): Network {
  const { net, edgeOfLink, onMap } = plan;
  const network = new Network(map, driving);
  const ends = new Map<string, { entry: Lane; exit: Lane }>();
  for (let id = 0; id < 2 * map.roadCount; id++) {
    const edge = edgeOfLink.get(map.plannedLink(id));
    if (!edge) continue;
    const lanes = carLanesOf(edge);
    const drawn = lanes.map(({ shape = [], speed }) => ({ line: shape.map(onMap), speed: Math.max(speed, SLOWEST) }));
    const { entries, exits } = network.addLink(id, drawn);
    for (const [at, lane] of lanes.entries()) {
      ends.set(`${edge.id}_${edge.lanes.indexOf(lane)}`, { entry: entries[at], exit: exits[at] });
    }
  }
  const lights = new Map<string, number>();
  for (const [name, program] of allStop ? [] : net.programs) {
    lights.set(name, network.programs.push(programOf(program)) - 1);
  }
  const turns = new Map<SumoConnection, Turn>();
  for (const connection of net.connections) {
    const from = ends.get(`${connection.from}_${connection.fromLane}`)?.exit;
    const to = ends.get(`${connection.to}_${connection.toLane}`)?.entry;
    if (!from || !to || network.endOf(from) !== map.origins[to.link.id] || !isForCars(net, connection)) continue;
    const { signal, state } = connection;
    const light = lights.get(connection.light ?? '') ?? -1;
    if (light >= 0 && !network.programs[light].phases.some((phase) => letsGo(phase, signal))) continue;
    const inner = innerWay(net, connection);
    const turn = network.addTurn(from, to, inner?.line.map(onMap), inner?.speed);
    turns.set(connection, Object.assign(turn, { light, signal }));
    turn.approach = allStop ? 'stop' : light < 0 && Object.hasOwn(APPROACHES, state) ? APPROACHES[state] : 'go';
  }
  if (!allStop) giveWay(net, turns);
  network.finish();
  return network;
}

function letsGo({ state }: Phase, signal: number): boolean {
  return 'Ggs'.includes(state[signal]);
}

/** The line and the limit of the lanes that a connection takes within its junction, if the file has them. */
function innerWay(net: SumoNet, { via }: SumoConnection): { line: Point[]; speed: number } | undefined {
  let line: Point[] = [];
  let speed = Infinity;
  for (let name = via, count = 0; name && count < MOST_INNER_LANES; name = net.innerSuccessors.get(name), count++) {
    const lane = net.innerLanes.get(name);
    if (!lane?.shape) return undefined;
    line = line.concat(lane.shape);
    speed = Math.min(speed, lane.speed);
  }
  return line.length > 0 ? { line, speed: Math.max(speed, SLOWEST) } : undefined;
}

/** A junction numbers its connections lane by lane, and says by those numbers which gives way to which. */
function giveWay(net: SumoNet, turns: Map<SumoConnection, Turn>): void {
  const leaving = new Map<string, SumoConnection[]>();
  for (const connection of net.connections) {
    const lane = `${connection.from}_${connection.fromLane}`;
    if (!leaving.get(lane)?.push(connection)) leaving.set(lane, [connection]);
  }
  for (const { incoming, responses } of net.junctions.values()) {
    const numbered = incoming.flatMap((lane) => leaving.get(lane) ?? []).map((connection) => turns.get(connection));
    for (const [index, turn] of numbered.entries()) {
      const response = responses[index] ?? '';
      if (turn)
        turn.givesWayTo = numbered.filter((other, at): other is Turn => !!other && response.at(-1 - at) === '1');
    }
  }
}

function programOf({ isActuated, offset, phases: written }: SumoProgram): Program {
  const phases = written.map(({ state, duration, least = duration, most = duration }): Phase => {
    const [shortest, longest] = isActuated ? [Math.max(least, 1), Math.max(least, most, 1)] : [duration, duration];
    return { state: Array.from(state, (letter) => SIGNALS[letter] ?? 'r').join(''), least: shortest, most: longest };
  });
  const order = new Set<number>();
  let at = 0;
  for (; phases[at] && !order.has(at); at = written[at].next ?? (at + 1) % phases.length) order.add(at);
  // SUMO leaves that order for a signal that it would never serve. Here such a program runs all its phases instead.
  const followed = Array.from(order, (index) => phases[index]);
  const serves = (some: Phase[], signal: number): boolean => some.some((phase) => letsGo(phase, signal));
  const servesAll = Array.from(phases[0].state).every(
    (_, signal) => serves(followed, signal) === serves(phases, signal),
  );
  return { phases: at === 0 && servesAll ? followed : phases, offset };
}
