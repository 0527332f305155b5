import { framed, NEAREST, type Pitches, sizeFor } from './camera';
import { COLOURS } from './colours';
import { legendOf, SWATCH } from './legend';
import { pictureOf, type Subject } from './picture';
import { LINE_HEIGHT, type Measure, rectangle, type Shape, type Size } from './shapes';

/** An export is at least this roomy, so that every state has its label. */
const LEAST: Pitches = { column: 260, row: 18 };
const LEAST_WIDTH = 480;
const MARGIN = 10;

/** A whole picture, with its background. */
export interface Sheet extends Size {
  shapes: Shape[];
}

/** Draws the whole graph for an export, as near as the panel shows it, with the legend below. */
export function sheetOf(subject: Subject, shown: Pitches, measure: Measure, longestSide = Infinity): Sheet {
  const { view, palette } = subject;
  const pitchOf = (axis: keyof Pitches): number => Math.min(NEAREST[axis], Math.max(LEAST[axis], shown[axis]));
  const wanted = sizeFor(view, { column: pitchOf('column'), row: pitchOf('row') });
  const width = Math.min(longestSide, Math.max(LEAST_WIDTH, wanted.width));
  const size = { width, height: Math.min(longestSide, wanted.height) };
  const { shapes } = pictureOf(subject, framed(view, {}, size), size, measure);
  let [x, y] = [MARGIN, size.height + SWATCH.height / 2];
  for (const { label, swatch } of legendOf([view], palette)) {
    const text = { text: label, width: measure(label), height: LINE_HEIGHT, fill: COLOURS.muted };
    if (x > MARGIN && x + SWATCH.width + text.width > width - MARGIN) [x, y] = [MARGIN, y + SWATCH.height];
    shapes.push(...swatch({ x: x + SWATCH.width / 2, y }), {
      ...text,
      x: x + SWATCH.width + 3,
      y: y - LINE_HEIGHT / 2,
    });
    x += SWATCH.width + text.width + 16;
  }
  const height = Math.ceil(y + SWATCH.height);
  const background = { path: rectangle({ x: 0, y: 0, width, height }), fill: COLOURS.background };
  return { width, height, shapes: [background, ...shapes] };
}
