import { countText } from '../../engine/base/count-text';
import type { PatternGroup } from '../../engine/tools/graph/patterns/patterns';
import type { GraphLimit } from '../../engine/tools/graph/state-graph';
import type { GraphStatistics } from '../../engine/tools/graph/statistics/statistics';
import { tableText } from './table';

export interface GraphReport extends GraphStatistics {
  states: number;
  edges: number;
  complete: boolean;
  limit?: GraphLimit;
  /** `example` has the paths of the instance nearest the start. */
  patterns?: (Omit<PatternGroup, 'instances'> & { example: string[][] })[];
}

const MOST_DEPTH_ROWS = 60;

export function graphText(report: GraphReport): string {
  const uses = report.predicates.map(({ name, changed, read, written }) => [name, changed, read, written]);
  return [
    summaryText(report),
    depthsText(report),
    tableText([['predicate', 'changed', 'read', 'written'], ...uses]),
    ...(report.patterns ? [patternsText(report.patterns)] : []),
  ].join('\n\n');
}

function summaryText(report: GraphReport): string {
  const { states, edges, complete, limit, depths, branching, cycles, deadEnds, goalStates, selfLoops } = report;
  const partial = limit === 'depth' ? `to depth ${depths.length - 1}` : 'cut short';
  return [
    `${countText(states, 'state')}, ${countText(edges, 'edge')}, ${complete ? 'complete' : partial}`,
    `branching factor ${branching.mean.toFixed(2)}, at most ${branching.most}`,
    [countText(goalStates, 'goal state'), countText(deadEnds, 'dead end'), countText(selfLoops, 'self-loop')].join(
      ', ',
    ),
    `${countText(cycles.states, 'state')} on cycles, in ${countText(cycles.components, 'component')}`,
  ].join('\n');
}

function depthsText({ depths }: GraphReport): string {
  const rows = depths.slice(0, MOST_DEPTH_ROWS).map(({ states, edges }, depth) => [depth, states, edges]);
  const table = tableText([['depth', 'states', 'edges'], ...rows]);
  return rows.length === depths.length ? table : `${table}\nand so on to depth ${depths.length - 1}`;
}

function patternsText(patterns: NonNullable<GraphReport['patterns']>): string {
  const lines = patterns.map(({ shape, actions, count }) => `${countText(count, shape)} of ${actions.join(' + ')}`);
  return lines.join('\n') || 'no patterns';
}
