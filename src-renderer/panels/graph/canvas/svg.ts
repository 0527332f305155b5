import { type Colour, DASHES, FONT, type Shape } from '../drawing/shapes';
import type { Sheet } from '../drawing/sheet';
import { colourReader } from './paint';

type Attributes = Record<string, string | number | undefined>;

/** Returns a sheet as SVG, in the colours of the present theme. The serialiser escapes all text. */
export function svgOf({ width, height, shapes }: Sheet): string {
  const svg = element('svg', {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': FONT.family,
    'font-size': FONT.size,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  });
  const hexOf = colourReader();
  for (const shape of shapes) svg.append(elementOf(shape, hexOf));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}

function element(name: string, attributes: Attributes): Element {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(key, String(typeof value === 'number' ? +value.toFixed(2) : value));
  }
  return made;
}

function elementOf(shape: Shape, hexOf: (colour: Colour) => string): Element {
  if (!('text' in shape)) {
    return element('path', {
      d: shape.path,
      fill: shape.fill ? hexOf(shape.fill) : 'none',
      stroke: shape.stroke && hexOf(shape.stroke),
      'stroke-width': shape.width,
      'stroke-dasharray': shape.isDashed ? DASHES.join(' ') : undefined,
      opacity: shape.opacity,
    });
  }
  const text = element('text', {
    x: shape.x,
    y: shape.y + shape.height / 2 + FONT.size * 0.35,
    fill: hexOf(shape.fill),
    'font-weight': shape.isBold ? FONT.bold : undefined,
    // A viewer that lacks the font must still keep each label to its own room.
    textLength: shape.width,
    lengthAdjust: 'spacingAndGlyphs',
  });
  // XML cannot hold most control characters, escaped or not.
  text.append(shape.text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD'));
  return text;
}
