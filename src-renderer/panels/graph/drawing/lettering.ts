import { COLOURS } from './colours';
import {
  type Box,
  type Colour,
  LINE_HEIGHT,
  type Measure,
  overlap,
  type Point,
  rectangle,
  type Shape,
  type Size,
  type Text,
} from './shapes';

const CELL = 48;
const WORD_GAP = 4;
const PADDING = 2;

/** Words in one style. */
export type Run = Pick<Text, 'text' | 'fill' | 'isBold'>;
export type Line = Run[];
/** One way to word a label. */
export type Wording = Line[];

export function run(text: string, fill: Colour, isBold = false): Run {
  return { text, fill, isBold };
}

/** Writes the text of one picture. It knows which pixels are taken, so that no label is put on another. */
export class Lettering {
  readonly shapes: Shape[] = [];
  private readonly taken = new Map<number, Box[]>();

  /** Text is written only where it is in `sight`, and clear of the `covers` that will be painted over the graph. */
  constructor(
    private readonly measure: Measure,
    private readonly sight: Box,
    private readonly covers: readonly Box[] = [],
  ) {}

  widthOf(line: Line): number {
    return line.reduce((sum, { text, isBold }) => sum + this.measure(text, isBold) + WORD_GAP, -WORD_GAP);
  }

  /** Keeps later labels off a box. */
  reserve(box: Box): void {
    for (const cell of cellsOf(box)) {
      const boxes = this.taken.get(cell);
      if (boxes) boxes.push(box);
      else this.taken.set(cell, [box]);
    }
  }

  /**
   * Writes the first of the wordings that has a free corner among those that `cornersFor` offers, on a plate. Returns
   * the label's box, or nothing if there was no room.
   */
  place(wordings: readonly Wording[], cornersFor: (size: Size) => Point[]): Box | undefined {
    for (const lines of wordings) {
      const width = Math.max(...lines.map((line) => this.widthOf(line))) + 2 * PADDING;
      const size = { width, height: lines.length * LINE_HEIGHT };
      const box = cornersFor(size)
        .map((corner) => ({ ...corner, ...size }))
        .find((each) => this.isFree(each));
      if (!box) continue;
      this.reserve(box);
      if (!this.isSeen(box)) return box;
      const plates = lines.map((line, index) =>
        rectangle(
          { x: box.x, y: box.y + index * LINE_HEIGHT, width: this.widthOf(line) + 2 * PADDING, height: LINE_HEIGHT },
          3,
        ),
      );
      this.shapes.push({ path: plates.join(''), fill: COLOURS.background });
      this.write(lines, { x: box.x + PADDING, y: box.y });
      return box;
    }
    return undefined;
  }

  /** Writes lines in a box that the caller has reserved. */
  write(lines: Wording, corner: Point): void {
    for (const [index, line] of lines.entries()) {
      let x = corner.x;
      const y = corner.y + index * LINE_HEIGHT;
      for (const each of line) {
        const text = { ...each, x, y, width: this.measure(each.text, each.isBold), height: LINE_HEIGHT };
        if (this.isSeen(text)) this.shapes.push(text);
        x += text.width + WORD_GAP;
      }
    }
  }

  /** Shortens a run to a width, with an ellipsis. */
  shortened(whole: Run, width: number): Run {
    if (this.widthOf([whole]) <= width) return whole;
    const characters = [...whole.text];
    const cutAt = (length: number): Run => ({ ...whole, text: `${characters.slice(0, length).join('')}…` });
    let length = Math.floor((characters.length * width) / this.widthOf([whole]));
    while (length > 0 && this.widthOf([cutAt(length)]) > width) length--;
    return cutAt(length);
  }

  isFree(box: Box): boolean {
    return cellsOf(box).every((cell) => !this.taken.get(cell)?.some((other) => overlap(box, other)));
  }

  private isSeen(box: Box): boolean {
    return overlap(box, this.sight) && !this.covers.some((cover) => overlap(box, cover));
  }
}

/** Two cells may share a number, which costs only time. */
function cellsOf({ x, y, width, height }: Box): number[] {
  const cells: number[] = [];
  for (let across = Math.floor(x / CELL); across <= (x + width) / CELL; across++) {
    for (let down = Math.floor(y / CELL); down <= (y + height) / CELL; down++) cells.push(down * 1024 + across);
  }
  return cells;
}
