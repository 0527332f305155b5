import type { GraphView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';

/** A step of one column or one row. */
export type Direction = [across: number, down: number];

/**
 * Returns the nearest state in a direction, or the same one if there is none. Up and down stay within a column. Left and
 * right follow an edge where they can.
 */
export function neighbourOf({ nodes, links }: GraphView, from: NodeView, [across, down]: Direction): NodeView {
  const ahead = nodes.filter(
    ({ state, opens, column, row }) =>
      (state ?? opens) !== undefined &&
      Math.sign(column - from.column) === across &&
      (across !== 0 || Math.sign(row - from.row) === down),
  );
  const linked = new Set(
    links.flatMap(({ source, target }) => (source === from.id ? [target] : target === from.id ? [source] : [])),
  );
  const rankOf = ({ id }: NodeView): number => Number(across !== 0 && !linked.has(id));
  const away = (node: NodeView, axis: 'column' | 'row'): number => Math.abs(node[axis] - from[axis]);
  ahead.sort(
    (one, other) =>
      rankOf(one) - rankOf(other) ||
      away(one, 'column') - away(other, 'column') ||
      away(one, 'row') - away(other, 'row'),
  );
  return ahead.at(0) ?? from;
}
