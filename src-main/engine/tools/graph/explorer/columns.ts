/** Gives each node of a drawing its column and its row. */

import { countText } from '../../../base/count-text';
import { type LayoutEdge, layeredRows } from '../layout';
import type { StateGraph } from '../state-graph';
import type { UnplacedGraph, UnplacedNode } from './collapse';
import type { ColumnView, EdgeView, NodeView } from './views';

/** A column of the history with more states than this is folded. */
const LONGEST_UNFOLDED = 9;
/** Beside a tall graph, a column of the history is spaced as if the graph had this many rows. */
const HISTORY_ROWS = 14;
/** With more edges than this, only the primary ones guide the layout, so that at least those never cross. */
const MOST_GUIDING_LINKS = 400;

interface Column {
  kind: ColumnView['kind'];
  /** In a column of the history, these are in order of depth. */
  nodes: UnplacedNode[];
}

export interface PlacedGraph {
  nodes: NodeView[];
  links: EdgeView[];
  columns: ColumnView[];
}

/**
 * A depth gets a column of its own if it is among `depths`. The other depths hold only states of the history, and each
 * run of them shares one column, so that a long history takes no width from the graph. If the `whole` graph goes deeper
 * than `depths`, a last column lists what is left.
 */
export function placed(graph: UnplacedGraph, depths: ReadonlySet<number>, whole: StateGraph): PlacedGraph {
  const standIns = new Map<string, string>();
  const unfolded = [...columnsOf(graph.nodes, depths), ...deeperColumn(whole, Math.max(0, ...depths) + 1)];
  const columns = unfolded.map(({ kind, nodes }) => ({
    kind,
    nodes: kind === 'history' ? folded(nodes, standIns) : nodes,
  }));
  const links = graph.links.flatMap((link) => throughFolds(link, standIns));
  const rows = rowsOf(columns, links);
  return {
    nodes: columns.flatMap(({ nodes }, column) =>
      nodes.map(({ depth: _, ...node }) => ({ ...node, column, row: rows.get(node.id) ?? 0 })),
    ),
    links,
    columns: unfolded.map((column) => countsOf(column, whole)),
  };
}

/** At a depth that was generated, the states that only the history or the designer added are not counted. */
function countsOf({ kind, nodes }: Column, whole: StateGraph): ColumnView {
  const [{ depth }] = nodes;
  const states = nodes.flatMap(({ state }) => state ?? []);
  if (kind === 'deeper') return { kind, depth, drawn: 0, states: whole.states - whole.layerStart(depth) };
  if (kind === 'history' || depth < 0 || depth >= whole.layers.length) {
    return { kind, depth, drawn: states.length, states: states.length };
  }
  const drawn = states.filter((state) => state < whole.states).length;
  return { kind, depth, drawn, states: whole.layerStart(depth + 1) - whole.layerStart(depth) };
}

/** Has a fold for each depth from `first` on, or for each run of depths if there are many. */
function deeperColumn(whole: StateGraph, first: number): Column[] {
  const count = whole.layers.length - first;
  if (count <= 0) return [];
  const span = Math.ceil(count / LONGEST_UNFOLDED);
  const nodes = Array.from({ length: Math.ceil(count / span) }, (_, index): UnplacedNode => {
    const depth = first + index * span;
    const last = Math.min(depth + span, whole.layers.length) - 1;
    const opens = whole.layerStart(depth);
    const title = last > depth ? `Depths ${depth}–${last}` : `Depth ${depth}`;
    const lines = [title, countText(whole.layerStart(last + 1) - opens, 'state')];
    return { id: `depth ${depth}`, depth, opens, lines, role: 'fold', marks: [] };
  });
  return [{ kind: 'deeper', nodes }];
}

function columnsOf(nodes: UnplacedNode[], depths: ReadonlySet<number>): Column[] {
  const columns: Column[] = [];
  for (const node of nodes.toSorted((one, other) => one.depth - other.depth)) {
    const kind = depths.has(node.depth) ? 'depth' : 'history';
    const last = columns.at(-1);
    if (last?.kind === kind && (kind === 'history' || last.nodes[0].depth === node.depth)) last.nodes.push(node);
    else columns.push({ kind, nodes: [node] });
  }
  return columns;
}

/** Keeps both ends, and the states beside the current and the selected one. One node stands for each run between. */
function folded(nodes: UnplacedNode[], standIns: Map<string, string>): UnplacedNode[] {
  if (nodes.length <= LONGEST_UNFOLDED) return nodes;
  const anchors = nodes.flatMap(({ marks }, index) =>
    index === 0 || index === nodes.length - 1 || marks.includes('current') || marks.includes('selected') ? [index] : [],
  );
  const isKept = (index: number): boolean => anchors.some((anchor) => Math.abs(anchor - index) <= 2);
  const kept: UnplacedNode[] = [];
  for (let start = 0, end = 1; start < nodes.length; start = end++) {
    while (!isKept(start) && !isKept(end)) end++;
    const run = nodes.slice(start, end);
    const [{ id: first, depth }] = run;
    if (run.length === 1) {
      kept.push(run[0]);
      continue;
    }
    const id = `fold ${first}`;
    for (const node of run) standIns.set(node.id, id);
    const opens = run[Math.floor(run.length / 2)].state;
    kept.push({ id, depth, opens, lines: [`${run.length} more states`], role: 'fold', marks: ['history'] });
  }
  return kept;
}

function throughFolds(link: EdgeView, standIns: ReadonlyMap<string, string>): EdgeView[] {
  const [source, target] = [link.source, link.target].map((end) => standIns.get(end) ?? end);
  if (source === link.source && target === link.target) return [link];
  if (source === target) return [];
  const marks = link.marks.filter((mark) => mark !== 'primary' || target === link.target);
  return [{ ...link, source, target, marks }];
}

/** The first row is 0. */
function rowsOf(columns: Column[], links: EdgeView[]): Map<string, number> {
  const inDepths = columns.flatMap(({ kind, nodes }, column) =>
    kind !== 'depth' ? [] : nodes.map(({ id }) => ({ id, column })),
  );
  const indexOf = new Map(inDepths.map(({ id }, index) => [id, index]));
  const guides = links.length > MOST_GUIDING_LINKS ? links.filter(({ marks }) => marks.includes('primary')) : links;
  const layered = layeredRows(
    inDepths.map(({ column }) => column),
    guides.flatMap(({ source, target }): LayoutEdge[] => {
      const [from, to] = [indexOf.get(source), indexOf.get(target)];
      return from === undefined || to === undefined ? [] : [[from, to]];
    }),
  );
  const top = Math.min(...layered);
  const height = Math.max(...layered) - top;
  const rows = new Map(inDepths.map(({ id }, index) => [id, layered[index] - top]));
  for (const { nodes } of columns.filter(({ kind }) => kind !== 'depth')) {
    const step = Math.max(1, height / Math.max(HISTORY_ROWS, nodes.length));
    const spare = height - step * (nodes.length - 1);
    const wished = wishedTop(nodes, step, links, rows) ?? spare / 2;
    const first = spare < 0 ? spare / 2 : Math.min(spare, Math.max(0, wished));
    for (const [index, { id }] of nodes.entries()) rows.set(id, first + index * step);
  }
  const least = Math.min(...rows.values());
  return new Map([...rows].map(([id, row]) => [id, row - least]));
}

/** Returns the row for a column's first node that makes the history enter or leave the column level. */
function wishedTop(
  nodes: UnplacedNode[],
  step: number,
  links: EdgeView[],
  rows: ReadonlyMap<string, number>,
): number | undefined {
  for (const { source, target } of links.filter(({ marks }) => marks.includes('history'))) {
    const index = nodes.findIndex(({ id }) => id === source || id === target);
    const row = rows.get(source) ?? rows.get(target);
    if (index >= 0 && row !== undefined) return row - index * step;
  }
  return undefined;
}
