import { SaxesParser } from 'saxes';
import type { Span } from '../../../pddl/syntax/line-index';
import type { Point } from '../../observer';
import { MAX_COORDINATE } from './plan';

export const MAX_NETWORK_CHARACTERS = 128 * 2 ** 20;
export const MAX_NETWORK_EDGES = 500_000;
export const MAX_SHAPE_POINTS = 10_000;
const MAX_DEPTH = 20;

export interface SumoEdge {
  id: string;
  name?: string;
  from: string;
  to: string;
  shape?: Point[];
  /** Whether its lanes lie to both sides of its line; otherwise all are on the side that cars drive on. */
  isCentred: boolean;
  /** The number of its lanes that passenger cars may use. */
  lanes: number;
  speed: number;
  span: Span;
}

/** The part of a SUMO network that concerns passenger cars, in SUMO's coordinates. */
export interface SumoNet {
  leftHand: boolean;
  junctions: Map<string, Point>;
  edges: Map<string, SumoEdge>;
  /** For each edge, the edges that may follow it. */
  connections: Map<string, Set<string>>;
}

export class NetworkFault extends Error {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

type Attributes = Record<string, string | undefined>;

/** Reads a SUMO network. Throws a `NetworkFault` at the first fault. */
export function readSumoNet(text: string): SumoNet {
  if (text.length > MAX_NETWORK_CHARACTERS) {
    throw new NetworkFault(`the file passes the limit of ${MAX_NETWORK_CHARACTERS / 2 ** 20} MB`, { start: 0, end: 0 });
  }
  return new NetReader(text).read();
}

class NetReader {
  private readonly net: SumoNet = { leftHand: false, junctions: new Map(), edges: new Map(), connections: new Map() };
  private readonly parser = new SaxesParser();
  /** XML allows nothing before its declaration, but editors leave blanks there. */
  private readonly skipped: number;
  private depth = 0;
  private edge: SumoEdge | undefined;
  private tag = '';

  constructor(private readonly text: string) {
    this.skipped = text.length - text.trimStart().length;
  }

  read(): SumoNet {
    const { parser } = this;
    parser.on('error', ({ message }) => {
      const at = Math.max(this.skipped + parser.position - 1, 0);
      const cause = message.replace(/^\d+:\d+: |\.$/g, '');
      throw new NetworkFault(`this is not well-formed XML: ${cause}`, { start: at, end: at + 1 });
    });
    parser.on('opentag', ({ name, attributes }) => this.open(name, attributes));
    parser.on('closetag', () => {
      if (--this.depth === 1) this.edge = undefined;
    });
    parser.write(this.text.trim()).close();
    return this.net;
  }

  private open(tag: string, attributes: Attributes): void {
    this.tag = tag;
    if (++this.depth > MAX_DEPTH) this.fail(`this is nested too deeply; the limit is ${MAX_DEPTH}`);
    if (this.depth === 1) {
      if (tag !== 'net') this.fail(`a SUMO network starts with <net>, not <${tag}>; netconvert makes one`);
      this.net.leftHand = ['true', '1'].includes(attributes.lefthand?.toLowerCase() ?? '');
    } else if (this.depth === 2) {
      if (tag === 'edge') this.openEdge(attributes);
      else if (tag === 'junction' && attributes.type !== 'internal') {
        const [x, y] = ['x', 'y'].map((axis) => this.coordinate(this.required(attributes, axis)));
        const id = this.required(attributes, 'id');
        if (this.net.junctions.has(id)) this.fail(`there is already a junction "${id}"`);
        this.net.junctions.set(id, [x, y]);
      } else if (tag === 'connection') this.connect(attributes);
    } else if (tag === 'lane' && this.edge && admitsCars(attributes)) {
      const speed = Number(attributes.speed ?? Infinity);
      if (!(speed >= 0)) this.fail(`"${attributes.speed}" is not a speed`);
      if (speed > 0) this.edge.lanes++;
      this.edge.speed = Math.max(this.edge.speed, speed);
    }
  }

  /** Internal edges, crossings, walking areas and connectors are left out. */
  private openEdge(attributes: Attributes): void {
    if ((attributes.function ?? 'normal') !== 'normal') return;
    const { edges } = this.net;
    const [id, from, to] = ['id', 'from', 'to'].map((name) => this.required(attributes, name));
    if (edges.has(id)) this.fail(`there is already an edge "${id}"`);
    if (edges.size === MAX_NETWORK_EDGES) this.fail(`the network passes the limit of ${MAX_NETWORK_EDGES} edges`);
    const shape = attributes.shape?.trim() ? this.shape(attributes.shape) : undefined;
    const isCentred = attributes.spreadType === 'center' || attributes.spreadType === 'roadCenter';
    this.edge = {
      id,
      name: attributes.name || undefined,
      from,
      to,
      shape,
      isCentred,
      lanes: 0,
      speed: 0,
      span: this.span(),
    };
    edges.set(id, this.edge);
  }

  private connect(attributes: Attributes): void {
    const { connections } = this.net;
    const [from, to] = ['from', 'to'].map((name) => this.required(attributes, name));
    if (from.startsWith(':') || to.startsWith(':')) return;
    const next = connections.get(from) ?? new Set<string>();
    if (admitsCars(attributes)) next.add(to);
    connections.set(from, next);
  }

  private shape(written: string): Point[] {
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
    const value = written.trim() === '' ? Number.NaN : Number(written);
    if (Number.isNaN(value)) this.fail(`"${written.slice(0, 40)}" is not a number`);
    if (Math.abs(value) > MAX_COORDINATE) this.fail(`${value} passes the limit of ${MAX_COORDINATE} metres`);
    return value;
  }

  private required(attributes: Attributes, name: string): string {
    return attributes[name] ?? this.fail(`this <${this.tag}> has no "${name}"`);
  }

  /** Returns the span of the tag that was just read. */
  private span(): Span {
    const end = this.skipped + this.parser.position;
    return { start: Math.max(this.text.lastIndexOf('<', end - 1), 0), end };
  }

  private fail(message: string): never {
    throw new NetworkFault(message, this.span());
  }
}

function admitsCars({ allow, disallow }: Attributes): boolean {
  const namesCars = (classes: string): boolean => /(^|\s)(passenger|all)(\s|$)/.test(classes);
  return allow ? namesCars(allow) : !namesCars(disallow ?? '');
}
