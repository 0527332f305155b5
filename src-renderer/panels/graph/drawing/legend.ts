import type { GraphMark, GraphView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { COLOURS, type Palette } from './colours';
import { circle, type Figure, type Point, path } from './shapes';
import { DOT_RADIUS, dotFigures } from './states';

export const SWATCH = { width: 20, height: 18 };

export interface LegendEntry {
  label: string;
  /** Draws its sample around a point. */
  swatch(at: Point): Figure[];
}

/** Explains the actions' colours, and those looks that occur in the views. */
export function legendOf(views: readonly GraphView[], { actions, history }: Palette): LegendEntry[] {
  const [nodes, links] = [views.flatMap((view) => view.nodes), views.flatMap((view) => view.links)];
  const stroke = ({ x, y }: Point): string => path`M${x - 7} ${y}h14`;
  const line = (label: string, look: Omit<Figure, 'path'>): LegendEntry => ({
    label,
    swatch: (at) => [{ path: stroke(at), ...look }],
  });
  const action = (label: string, colour: string): LegendEntry => ({
    label,
    swatch: (at) => [
      { path: stroke(at), stroke: colour },
      { path: circle(at, DOT_RADIUS), fill: colour },
    ],
  });
  const dot = (label: string, role: NodeView['role'], marks: GraphMark[]): LegendEntry => ({
    label,
    swatch: (at) => dotFigures({ role, marks }, at, marks.includes('current') ? 3 : DOT_RADIUS, COLOURS.faint, history),
  });
  const ofRole = (label: string, role: NodeView['role']) =>
    nodes.some((node) => node.role === role) && dot(label, role, []);
  const isMarked = (mark: GraphMark): boolean => nodes.some(({ marks }) => marks.includes(mark));
  const ofMark = (label: string, mark: GraphMark) => isMarked(mark) && dot(label, 'inner', [mark]);
  const declared = new Set(views.flatMap((view) => view.actions));
  return [
    ...[...actions].map(([name, colour]) => action(name, colour)),
    links.some(({ lines: [name] }) => declared.has(name) && !actions.has(name)) &&
      action('other actions', COLOURS.faint),
    ofMark('Now', 'current'),
    isMarked('history') && line('History', { stroke: history, width: 2.5 }),
    isMarked('path') && line('Shortest path', { stroke: COLOURS.path, width: 2.5 }),
    ofMark('Match', 'match'),
    ofRole('Goal', 'goal'),
    ofRole('Dead end', 'dead-end'),
    ofMark('More follow', 'expandable'),
    ofRole('Macro', 'macro'),
    views.some(({ groups }) => groups.length > 0) &&
      line('Pattern', { stroke: COLOURS.pattern, width: 7, opacity: 0.4 }),
  ].filter((entry) => entry !== false);
}
