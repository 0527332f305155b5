import type { Span } from '../../../pddl/syntax/line-index';
import type { Point } from '../../observer';
import { MAX_COORDINATE } from './plan';
import { type Attributes, SumoFault, SumoReader } from './sumo-xml';

export const MAX_NETWORK_EDGES = 500_000;
export const MAX_SHAPE_POINTS = 10_000;

export interface SumoLane {
  admitsCars: boolean;
  speed: number;
  shape?: Point[];
}

export interface SumoEdge {
  id: string;
  name?: string;
  from: string;
  to: string;
  shape?: Point[];
  /** Whether its lanes lie to both sides of its line; otherwise all are on the side that cars drive on. */
  isCentred: boolean;
  /** All its lanes, from the kerb inward. */
  lanes: SumoLane[];
  span: Span;
}

export interface SumoJunction {
  at: Point;
  /** The names of the lanes that lead to it, in the order in which it numbers their connections. */
  incoming: string[];
  /** For each of its connections, a 1 for each that it gives way to. The first connection is the last character. */
  responses: string[];
}

export interface SumoConnection {
  from: string;
  to: string;
  fromLane: number;
  toLane: number;
  admitsCars: boolean;
  /** The first of its lanes within the junction. */
  via?: string;
  /** SUMO's letter for its right of way, such as `M` for major and `m` for minor. */
  state: string;
  /** Its traffic light, and its place in the states of that light. */
  light?: string;
  signal: number;
  span: Span;
}

export interface SumoProgram {
  isActuated: boolean;
  offset: number;
  phases: { state: string; duration: number; least?: number; most?: number; next?: number }[];
}

/** The part of a SUMO network that concerns passenger cars, in SUMO's coordinates. */
export interface SumoNet {
  leftHand: boolean;
  junctions: Map<string, SumoJunction>;
  edges: Map<string, SumoEdge>;
  /** The connections between those edges, for all vehicles. */
  connections: SumoConnection[];
  /** The lanes within junctions by name, and the one that follows each of them, if any does. */
  innerLanes: Map<string, SumoLane>;
  innerSuccessors: Map<string, string>;
  /** The last program of each traffic light, which is the one that SUMO runs. */
  programs: Map<string, SumoProgram>;
}

/** Reads a SUMO network. Throws a `SumoFault` at the first fault. */
export function readSumoNet(text: string): SumoNet {
  return new NetReader(text).read();
}

export function carLanesOf({ lanes }: SumoEdge): SumoLane[] {
  return lanes.filter(({ admitsCars }) => admitsCars);
}

/** Tells whether a car may use a connection and all the lanes that it passes. */
export function isForCars({ edges, innerLanes }: SumoNet, connection: SumoConnection): boolean {
  const { from, to, fromLane, toLane, via = '' } = connection;
  const ends = [edges.get(from)?.lanes[fromLane], edges.get(to)?.lanes[toLane]];
  return connection.admitsCars && ends.every((lane) => lane?.admitsCars) && innerLanes.get(via)?.admitsCars !== false;
}

class NetReader extends SumoReader {
  private readonly net: SumoNet = {
    leftHand: false,
    junctions: new Map(),
    edges: new Map(),
    connections: [],
    innerLanes: new Map(),
    innerSuccessors: new Map(),
    programs: new Map(),
  };
  /** Reads the children of the tag that is open at depth 2. */
  private openChild: ((tag: string, attributes: Attributes) => void) | undefined;

  read(): SumoNet {
    this.walk();
    const { connections, programs } = this.net;
    for (const { light = '', signal, span } of connections) {
      if (!programs.get(light)?.phases.some(({ state }) => state[signal] === undefined)) continue;
      throw new SumoFault(`the phases of the light "${light}" have no state for link ${signal}`, span);
    }
    return this.net;
  }

  protected open(tag: string, attributes: Attributes): void {
    if (this.depth === 1) {
      if (tag !== 'net') this.fail(`a SUMO network starts with <net>, not <${tag}>; netconvert makes one`);
      this.net.leftHand = ['true', '1'].includes(attributes.lefthand?.toLowerCase() ?? '');
    } else if (this.depth > 2) this.openChild?.(tag, attributes);
    else if (tag === 'edge') this.openEdge(attributes);
    else if (tag === 'junction' && attributes.type !== 'internal') this.openJunction(attributes);
    else if (tag === 'connection') this.connect(attributes);
    else if (tag === 'tlLogic') this.openProgram(attributes);
  }

  protected closeChild(): void {
    this.openChild = undefined;
  }

  /** Crossings, walking areas and connectors are left out. */
  private openEdge(attributes: Attributes): void {
    const { edges, innerLanes } = this.net;
    if (attributes.function === 'internal') {
      this.openChild = (tag, lane) => tag === 'lane' && innerLanes.set(lane.id ?? ':', this.lane(lane));
    }
    if ((attributes.function ?? 'normal') !== 'normal') return;
    const [id, from, to] = ['id', 'from', 'to'].map((name) => this.required(attributes, name));
    if (edges.has(id)) this.fail(`there is already an edge "${id}"`);
    if (edges.size === MAX_NETWORK_EDGES) this.fail(`the network passes the limit of ${MAX_NETWORK_EDGES} edges`);
    const shape = this.shape(attributes);
    const isCentred = attributes.spreadType === 'center' || attributes.spreadType === 'roadCenter';
    const lanes: SumoLane[] = [];
    edges.set(id, { id, name: attributes.name || undefined, from, to, shape, isCentred, lanes, span: this.span() });
    this.openChild = (tag, lane) => tag === 'lane' && lanes.push(this.lane(lane));
  }

  private lane(attributes: Attributes): SumoLane {
    if (!admitsCars(attributes)) return { admitsCars: false, speed: 0 };
    const speed = Number(attributes.speed ?? Infinity);
    if (!(speed >= 0)) this.fail(`"${attributes.speed}" is not a speed`);
    return { admitsCars: speed > 0, speed, shape: this.shape(attributes) };
  }

  private openJunction(attributes: Attributes): void {
    const [x, y] = ['x', 'y'].map((axis) => this.coordinate(this.required(attributes, axis)));
    const id = this.required(attributes, 'id');
    if (this.net.junctions.has(id)) this.fail(`there is already a junction "${id}"`);
    const responses: string[] = [];
    this.net.junctions.set(id, { at: [x, y], incoming: attributes.incLanes?.trim().split(/\s+/) ?? [], responses });
    this.openChild = (tag, { response = '' }) => tag === 'request' && responses.push(response);
  }

  private openProgram(attributes: Attributes): void {
    const { type = 'static', offset = '0' } = attributes;
    const id = this.required(attributes, 'id');
    const program: SumoProgram = { isActuated: type !== 'static', offset: this.seconds(offset), phases: [] };
    this.openChild = (tag, phase) => {
      if (tag !== 'phase') return;
      const duration = this.seconds(this.required(phase, 'duration'));
      if (duration <= 0) this.fail('a phase must last longer than 0 seconds');
      const [least, most] = [phase.minDur, phase.maxDur].map((time) => (time ? this.seconds(time) : undefined));
      const next = phase.next?.trim() ? this.number(phase.next.trim().split(/\s+/)[0]) : undefined;
      program.phases.push({ state: this.required(phase, 'state'), duration, least, most, next });
      this.net.programs.set(id, program);
    };
  }

  private connect(attributes: Attributes): void {
    const [from, to] = ['from', 'to'].map((name) => this.required(attributes, name));
    const { via, state = 'M', tl: light } = attributes;
    const [fromLane, toLane, signal] = ['fromLane', 'toLane', 'linkIndex'].map((name) =>
      this.number(attributes[name] ?? '0'),
    );
    if (from.startsWith(':') && via) this.net.innerSuccessors.set(`${from}_${fromLane}`, via);
    if (from.startsWith(':') || to.startsWith(':')) return;
    this.net.connections.push({
      from,
      to,
      fromLane,
      toLane,
      admitsCars: admitsCars(attributes),
      via,
      state,
      light: signal < 0 ? undefined : light,
      signal,
      span: this.span(),
    });
  }

  private shape({ shape: written }: Attributes): Point[] | undefined {
    if (!written?.trim()) return undefined;
    const corners = written.trim().split(/\s+/, MAX_SHAPE_POINTS + 1);
    if (corners.length > MAX_SHAPE_POINTS) this.fail(`this shape passes the limit of ${MAX_SHAPE_POINTS} points`);
    if (corners.length < 2) this.fail('a shape needs two points or more');
    return corners.map((corner) => {
      const parts = corner.split(',');
      if (parts.length < 2 || parts.length > 3) this.fail(`"${corner.slice(0, 40)}" is not a point, as "12.5,40"`);
      return [this.coordinate(parts[0]), this.coordinate(parts[1])];
    });
  }

  private coordinate(written: string): number {
    const value = this.number(written);
    if (Math.abs(value) > MAX_COORDINATE) this.fail(`${value} passes the limit of ${MAX_COORDINATE} metres`);
    return value;
  }
}

function admitsCars({ allow, disallow }: Attributes): boolean {
  const namesCars = (classes: string): boolean => /(^|\s)(passenger|all)(\s|$)/.test(classes);
  return allow ? namesCars(allow) : !namesCars(disallow ?? '');
}
