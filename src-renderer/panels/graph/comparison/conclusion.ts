import type { ComparedGraph } from '../../../../src-main/engine/tools/graph/explorer/views';
import { counted } from '../../../run/wording';
import { depthRows } from './depth-rows';

/** Says in words what the deepest counts of two graphs show, and how their macros were counted. */
export function conclusionOf(graphs: readonly [ComparedGraph, ComparedGraph]): string {
  const row = depthRows(graphs).findLast(({ states }) => states.every((count) => count !== undefined));
  if (!row) return '';
  const [before = 0, after = 0] = row.states;
  const macros = graphs.flatMap((graph) => graph.macros);
  const isWhole = graphs.every(({ view }) => view.complete);
  const extent = isWhole ? 'In all' : `Within ${counted(row.depth, 'step')}`;
  const [edgesBefore = 0, edgesAfter = 0] = row.edges;
  const isShortcut = before === after && edgesAfter > edgesBefore && graphs[1].macros.length > 0;
  return [
    `${extent}: ${gapText(after - before, 'state')}, and ${gapText(edgesAfter - edgesBefore, 'edge')}.`,
    isShortcut && 'A macro beside its steps is only a shortcut. The graph shrinks when it takes their place.',
    after > before &&
      !isWhole &&
      'A coarse action, such as a trip, goes further in one step, so this is no measure of cost.',
    macros.length === 1 && `The macro counts as its ${macros[0].length} steps.`,
    macros.length > 1 && 'Each macro counts as its steps.',
  ]
    .filter(Boolean)
    .join(' ');
}

function gapText(gap: number, noun: string): string {
  return gap === 0 ? `as many ${noun}s` : counted(Math.abs(gap), `${gap < 0 ? 'fewer' : 'more'} ${noun}`);
}
