/** Paints shapes on a canvas, in the colours of the present theme. */

import { tokenColour } from '../../../shell/theme/theme';
import { PAINT_ON_CPU } from '../../../shell/ui/canvas';
import { type Colour, DASHES, FONT, type Measure, type Shape } from '../drawing/shapes';
import type { Sheet } from '../drawing/sheet';

const MOST_REMEMBERED_WIDTHS = 50_000;
const PNG_LIMITS = { scale: 2, side: 16_000, pixels: 40_000_000 };
/** The longest side, in CSS pixels, of a sheet that becomes a PNG. */
export const LONGEST_PNG_SIDE = 6000;

function fontOf(isBold: boolean | undefined): string {
  return `${isBold ? FONT.bold : 400} ${FONT.size}px ${FONT.family}`;
}

const ruler = document.createElement('canvas').getContext('2d', PAINT_ON_CPU);
const widths = new Map<string, number>();
document.fonts.addEventListener('loadingdone', () => widths.clear());

export const measure: Measure = (text, isBold) => {
  const key = (isBold ? 'b' : ' ') + text;
  const known = widths.get(key);
  if (known !== undefined || !ruler) return known ?? 0;
  if (widths.size > MOST_REMEMBERED_WIDTHS) widths.clear();
  ruler.font = fontOf(isBold);
  const { width } = ruler.measureText(text);
  widths.set(key, width);
  return width;
};

/** Returns a function that gives a colour's value in hex. It is good until the theme changes. */
export function colourReader(): (colour: Colour) => string {
  const values = new Map<Colour, string>();
  return (colour) => {
    const value = values.get(colour) ?? tokenColour(`--${colour.slice('var(--'.length, -1)}`);
    values.set(colour, value);
    return value;
  };
}

/** Resizes the canvas, and paints it with `scale` of its pixels for each of the sheet's. */
export function paint(canvas: HTMLCanvasElement, { width, height, shapes }: Sheet, scale: number): void {
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const context = canvas.getContext('2d', PAINT_ON_CPU);
  if (!context) return;
  context.scale(scale, scale);
  Object.assign(context, { textBaseline: 'middle', lineCap: 'round', lineJoin: 'round' });
  const hexOf = colourReader();
  for (const shape of shapes) paintShape(context, shape, hexOf);
}

function paintShape(context: CanvasRenderingContext2D, shape: Shape, hexOf: (colour: Colour) => string): void {
  if (shape.fill) context.fillStyle = hexOf(shape.fill);
  if ('text' in shape) {
    context.globalAlpha = 1;
    context.font = fontOf(shape.isBold);
    context.fillText(shape.text, shape.x, shape.y + shape.height / 2 + 0.5);
    return;
  }
  const outline = new Path2D(shape.path);
  context.globalAlpha = shape.opacity ?? 1;
  if (shape.fill) context.fill(outline);
  if (!shape.stroke) return;
  context.strokeStyle = hexOf(shape.stroke);
  context.lineWidth = shape.width ?? 1;
  context.setLineDash(shape.isDashed ? DASHES : []);
  context.stroke(outline);
}

export async function pngOf(sheet: Sheet): Promise<Uint8Array> {
  const { width, height } = sheet;
  const { scale, side, pixels } = PNG_LIMITS;
  const canvas = document.createElement('canvas');
  paint(canvas, sheet, Math.min(scale, side / Math.max(width, height), Math.sqrt(pixels / (width * height))));
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('The picture is too large for a PNG. Export it as SVG.');
  return new Uint8Array(await blob.arrayBuffer());
}
