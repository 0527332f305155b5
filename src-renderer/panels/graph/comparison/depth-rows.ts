import type { ComparedGraph } from '../../../../src-main/engine/tools/graph/explorer/views';

/** A count is absent where its graph outgrew its budget before that depth. */
export type CountPair = [before?: number, after?: number];

export interface DepthRow {
  depth: number;
  states: CountPair;
  edges: CountPair;
}

/** Pairs the sizes of two graphs at each depth from 1. A complete graph keeps its size beyond its last depth. */
export function depthRows(graphs: readonly [ComparedGraph, ComparedGraph]): DepthRow[] {
  const deepest = Math.max(...graphs.map(({ totals }) => totals.length - 1));
  return Array.from({ length: Math.max(1, deepest) }, (_, index) => {
    const depth = index + 1;
    const [before, after] = graphs.map(
      ({ view, totals }) => totals.at(depth) ?? (view.complete ? totals.at(-1) : undefined),
    );
    return { depth, states: [before?.states, after?.states], edges: [before?.edges, after?.edges] };
  });
}

/** Words a change as `−35%`, `+8%` or `×12`. No change is no text. */
export function changeText([before, after]: CountPair): string {
  if (!before || after === undefined || before === after) return '';
  if (after >= 10 * before) return `×${Math.round(after / before)}`;
  const percent = (100 * Math.abs(after - before)) / before;
  // Rounding must not say that nothing changed, or that nothing is left.
  const shown = percent < 1 ? '<1' : after > 0 && after < before && percent > 99 ? '99' : Math.round(percent);
  return `${after < before ? '−' : '+'}${shown}%`;
}
