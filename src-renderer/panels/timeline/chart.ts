/** What all painters of the timeline's canvas work with. */
import { levelColour, tokenColour } from '../../shell/theme/theme';

export type Pen = CanvasRenderingContext2D;

/** The canvas, in CSS pixels, and how time is laid along it. */
export interface Chart {
  width: number;
  height: number;
  /** Time begins to the right of this column of names. */
  gutter: number;
  /** The world time at the gutter. */
  from: number;
  /** Pixels a second. */
  scale: number;
  palette: Palette;
}

export interface Palette {
  text: string;
  faint: string;
  border: string;
  accent: string;
  warning: string;
  error: string;
  sunken: string;
  panel: string;
  night: string;
  /** The colour of a level, counting from 1. */
  level(level: number): string;
}

export function readPalette(): Palette {
  const levels: string[] = [];
  return {
    text: tokenColour('--text'),
    faint: tokenColour('--text-faint'),
    border: tokenColour('--border'),
    accent: tokenColour('--accent'),
    warning: tokenColour('--warning'),
    error: tokenColour('--error'),
    sunken: tokenColour('--bg-sunken'),
    panel: tokenColour('--bg-panel'),
    night: tokenColour('--bg-night'),
    level(level) {
      levels[level] ??= levelColour(level);
      return levels[level];
    },
  };
}

export function xOf({ gutter, from, scale }: Chart, time: number): number {
  return gutter + (time - from) * scale;
}

export function fill(pen: Pen, colour: string, alpha: number): void {
  pen.fillStyle = colour;
  pen.globalAlpha = alpha;
}
