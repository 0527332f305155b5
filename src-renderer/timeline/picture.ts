import type { Answer } from '../../src-main/engine/worlds/planning/query';
import type { WorldView } from '../../src-main/engine/worlds/views';
import type { Block } from './blocks';
import type { Geometry } from './geometry';
import type { Palette } from './palette';

export interface Picture extends Geometry {
  world: WorldView;
  palette: Palette;
  blocks: readonly Block[];
  from: number;
  scale: number;
  scrollTop: number;
  /** The reading of this moment, which no turn has recorded yet. */
  latest?: { time: number; observability: number };
  proposedId?: number;
  selectedTurnId?: number;
  selectedObject?: string;
  /** The answers to the question that filters the lanes. */
  answers?: readonly Answer[];
}

/** What places a time on the canvas. */
export type TimeAxis = Pick<Picture, 'gutter' | 'from' | 'scale'>;

export type Pen = CanvasRenderingContext2D;

export function xOf({ gutter, from, scale }: TimeAxis, time: number): number {
  return gutter + (time - from) * scale;
}

export function fill(pen: Pen, colour: string, alpha: number): void {
  pen.fillStyle = colour;
  pen.globalAlpha = alpha;
}
