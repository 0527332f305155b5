import type { ColumnView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { counted } from '../../../run/wording';
import { type Camera, HEADING_HEIGHT } from './camera';
import { COLOURS } from './colours';
import { Lettering, run, type Wording } from './lettering';
import { type Measure, path, rectangle, type Shape, type Size } from './shapes';

const OVERHANG = 8;
const GAP = 8;

/** Draws the strip above the graph, which gives each column's depth and its number of states. */
export function headingShapes(columns: ColumnView[], camera: Camera, { width }: Size, measure: Measure): Shape[] {
  const strip = { x: 0, y: 0, width, height: HEADING_HEIGHT };
  const lettering = new Lettering(measure, strip);
  const room = Math.max(camera.column - GAP, 0);
  // All headings are worded alike, as fully as the widest allows.
  const choices = columns.map(wordingsOf);
  const fitting = [0, 1].find((at) =>
    choices.every((each) => each[at].every((line) => lettering.widthOf(line) <= room)),
  );
  let end = Number.NEGATIVE_INFINITY;
  for (const [index, wordings] of choices.entries()) {
    const lines = wordings[fitting ?? 2];
    const x = camera.x + index * camera.column - OVERHANG;
    const needed = Math.max(...lines.map((line) => lettering.widthOf(line)));
    if (x < end) continue;
    lettering.write(lines, { x, y: 3 });
    end = x + needed + GAP;
  }
  return [
    { path: rectangle(strip), fill: COLOURS.background },
    { path: path`M0 ${HEADING_HEIGHT - 0.5}h${width}`, stroke: COLOURS.rule },
    ...lettering.shapes,
  ];
}

function wordingsOf({ kind, depth, drawn, states }: ColumnView): Wording[] {
  const count = states.toLocaleString('en-US');
  const share = kind === 'depth' && drawn < states ? `${drawn.toLocaleString('en-US')} of ` : '';
  const titles = {
    depth: [`Depth ${depth}`, `Depth ${depth}`, String(depth)],
    history: [`${depth < 0 ? 'Earlier' : 'Later'} history`, 'History', 'History'],
    deeper: ['Not drawn', 'Not drawn', 'More'],
  }[kind];
  return [share + counted(states, 'state'), share + count, count].map((lower, at) => [
    [run(titles[at], COLOURS.muted, true)],
    [run(lower, COLOURS.faint)],
  ]);
}
