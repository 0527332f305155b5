import { type Job, throwIfStopped, UNWATCHED } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { State } from '../../../task/task';
import { type LayoutEdge, layeredRows, layerPitch } from '../layout';
import { groupName, type PatternGroup } from '../patterns/patterns';
import { changeLines, type StateRole, stateLines, stateRole } from '../state-description';
import type { StateGraph } from '../state-graph';
import { type Box, dataXml, edgeXml, FOOTER, groupXml, headerXml, nodeXml } from './graphml-elements';

const CHUNK_LENGTH = 1 << 16;
/** A larger graph keeps its breadth-first order, in which no two edges to a first parent cross. */
const MOST_EDGES_LAID_OUT = 50_000;
const LABEL_LINES = 4;
const FULL_SIZE = { width: 220, height: 64 };
const LIGHT_SIZE = { width: 56, height: 28 };
const COLOURS: Record<StateRole, string> = {
  start: '#7FB2FF',
  goal: '#86D9A0',
  'dead-end': '#F29B94',
  frontier: '#EEF0F3',
  inner: '#CFD8E6',
};

export interface GraphmlOptions {
  /** Leaves out the states' facts and differences. */
  light?: boolean;
  /** Their instances become groups. A state can be in one only, so an instance that overlaps another is left out. */
  patterns?: readonly PatternGroup[];
  job?: Job;
}

/** The graph as GraphML, a piece at a time. */
export function* graphml(graph: StateGraph, level: GroundLevel, options: GraphmlOptions = {}): Generator<string> {
  const { job = UNWATCHED } = options;
  let chunk = '';
  let written = 0;
  for (const element of new GraphmlWriter(graph, level, options).elements()) {
    chunk += element;
    written++;
    if (chunk.length < CHUNK_LENGTH) continue;
    throwIfStopped(job);
    job.report({ label: 'Writing GraphML', fraction: Math.min(1, written / (graph.states + graph.edges)) });
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

class GraphmlWriter {
  private readonly size: { width: number; height: number };
  private readonly rows: Float64Array | undefined;
  private readonly pitch: number;
  private readonly linesOf: (state: State) => string[];

  constructor(
    private readonly graph: StateGraph,
    private readonly level: GroundLevel,
    private readonly options: GraphmlOptions,
  ) {
    this.size = options.light ? LIGHT_SIZE : FULL_SIZE;
    this.rows = graph.edges <= MOST_EDGES_LAID_OUT ? laidOutRows(graph) : undefined;
    const widest = graph.layers.reduce((most, first, depth) => Math.max(most, graph.layerStart(depth + 1) - first), 0);
    this.pitch = layerPitch(this.size.width + 280, widest * this.size.height, graph.layers.length);
    this.linesOf = stateLines(level);
  }

  /** Gephi skips the edges inside a group, so all edges are in the root graph. */
  *elements(): Generator<string> {
    const { graph, level } = this;
    yield headerXml(`${level.level.problem.name}, level ${level.number}`, graph.complete);
    const grouped = new Set<number>();
    for (const group of this.options.patterns ?? []) {
      const label = groupName(group);
      for (const { states } of group.instances) {
        if (states.some((state) => grouped.has(state))) continue;
        const members = [...new Set(states)];
        const nodes = members.map((state) => this.node(state, dataXml('pattern', label)));
        yield groupXml(`g${states[0]}`, label, this.boxOf(states[0]), nodes);
        for (const state of members) grouped.add(state);
      }
    }
    for (let state = 0; state < graph.states; state++) if (!grouped.has(state)) yield this.node(state);
    const calls = graph.task.actions.map(callText);
    for (let state = 0; state < graph.states; state++) {
      for (let edge = graph.edgeStart(state), end = graph.edgeEnd(state); edge < end; edge++) {
        const action = graph.action(edge);
        const label = this.options.light ? graph.task.actions[action].name : calls[action];
        yield edgeXml(`e${edge}`, `n${state}`, `n${graph.target(edge)}`, label, calls[action]);
      }
    }
    yield FOOTER;
  }

  private node(id: number, more = ''): string {
    const { graph, level } = this;
    const state = graph.state(id);
    const role = stateRole(graph.task, id, state, id < graph.expanded ? graph.targets(id) : undefined);
    const data = dataXml('kind', role) + dataXml('depth', graph.depth(id)) + more;
    if (this.options.light) return nodeXml(`n${id}`, String(id), this.boxOf(id), COLOURS[role], data);
    const changes = id === 0 ? [] : level.changes(graph.state(graph.parent(id)), state);
    const label = id === 0 ? 'start' : changeLines(changes, LABEL_LINES).join('\n');
    const facts = dataXml('changes', changeLines(changes).join('\n')) + dataXml('facts', this.linesOf(state).join(' '));
    return nodeXml(`n${id}`, label || 'no change', this.boxOf(id), COLOURS[role], data + facts);
  }

  private boxOf(id: number): Box {
    const { graph, size } = this;
    const depth = graph.depth(id);
    const row = this.rows?.[id] ?? id - (graph.layerStart(depth) + graph.layerStart(depth + 1) - 1) / 2;
    return { x: depth * this.pitch, y: Math.round(row * (size.height + 16)), ...size };
  }
}

function laidOutRows(graph: StateGraph): Float64Array {
  const ids = Array.from({ length: graph.states }, (_, id) => id);
  const links = ids.flatMap((id) => graph.targets(id).map((target): LayoutEdge => [id, target]));
  return layeredRows(
    ids.map((id) => graph.depth(id)),
    links,
  );
}
