/**
 * This folder turns a view of a graph and a camera into plain shapes, and `pictureOf` is its entry. It uses no DOM. The
 * panel, the PNG and the SVG all paint these shapes, so they look the same.
 */

/** A theme's colour, as `var(--text)`. */
export type Colour = string;

/** All measures are in CSS pixels. */
export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

export interface Figure {
  /** The outline, in the syntax of SVG. */
  path: string;
  fill?: Colour;
  stroke?: Colour;
  /** The width of the stroke, which is 1 by default. */
  width?: number;
  opacity?: number;
  isDashed?: boolean;
}

/** One line of text, which starts at the left of its box and is centred in its height. */
export interface Text extends Box {
  text: string;
  fill: Colour;
  isBold?: boolean;
}

export type Shape = Figure | Text;

/** Returns the width of a line of text. */
export type Measure = (text: string, isBold?: boolean) => number;

export const FONT = { family: 'Inter Variable, system-ui, sans-serif', size: 11, bold: 600 };
export const LINE_HEIGHT = 14;
export const DASHES = [4, 3];

export function overlap(one: Box, other: Box): boolean {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

export function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

export function grown({ x, y, width, height }: Box, across: number, down = across): Box {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** A template tag that rounds a path's numbers to a tenth of a pixel. */
export function path(parts: TemplateStringsArray, ...numbers: number[]): string {
  return parts.reduce((text, part, index) => text + Math.round(numbers[index - 1] * 10) / 10 + part);
}

export function circle({ x, y }: Point, radius: number): string {
  return path`M${x - radius} ${y}a${radius} ${radius} 0 1 1 ${2 * radius} 0a${radius} ${radius} 0 1 1 ${-2 * radius} 0z`;
}

export function rectangle({ x, y, width, height }: Box, corner = 0): string {
  if (corner === 0) return path`M${x} ${y}h${width}v${height}h${-width}z`;
  const [across, down] = [width - 2 * corner, height - 2 * corner];
  const turn = (dx: number, dy: number): string => path`a${corner} ${corner} 0 0 1 ${dx * corner} ${dy * corner}`;
  return [
    path`M${x + corner} ${y}h${across}` + turn(1, 1),
    path`v${down}` + turn(-1, 1),
    path`h${-across}` + turn(-1, -1),
    `${path`v${-down}` + turn(1, -1)}z`,
  ].join('');
}
