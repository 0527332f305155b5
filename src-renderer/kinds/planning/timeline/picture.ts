import type { QueryAnswer } from '../../../../src-main/engine/regions/planning/inspection/query';
import type { WorldView } from '../../../../src-main/engine/regions/planning/site/views';
import type { Lane } from '../../../../src-main/engine/studio/realm-views';
import type { Palette } from '../../../panels/timeline/palette';
import type { Block } from './blocks';
import { type Geometry, lanesInView } from './geometry';
import type { ShownLanes } from './shown-turns';

export interface Picture extends Geometry {
  world: WorldView;
  palette: Palette;
  blocks: readonly Block[];
  lanes: ShownLanes;
  from: number;
  scale: number;
  scrollTop: number;
  /** The reading of this moment, which no turn has recorded yet. */
  latest?: { time: number; observability: number };
  proposedId?: number;
  selectedTurnId?: number;
  selectedObject?: string;
  /** The answers to the question that filters the lanes. */
  answers?: readonly QueryAnswer[];
}

/** What places a time on the canvas. */
export type TimeAxis = Pick<Picture, 'gutter' | 'from' | 'scale'>;

export type Pen = CanvasRenderingContext2D;

export function xOf({ gutter, from, scale }: TimeAxis, time: number): number {
  return gutter + (time - from) * scale;
}

/** Each with its number among all rows, and the height of its top in the picture. */
export function rowsInView(
  picture: Geometry & Pick<Picture, 'lanes' | 'scrollTop'>,
): { lane: Lane; row: number; top: number }[] {
  const { lanes, scrollTop, lanesTop, laneHeight } = picture;
  const [first, end] = lanesInView(picture, scrollTop, lanes.total);
  return lanes.rows
    .map((lane, at) => ({ lane, row: lanes.first + at, top: lanesTop + (lanes.first + at) * laneHeight - scrollTop }))
    .filter(({ row }) => row >= first && row < end);
}

export function fill(pen: Pen, colour: string, alpha: number): void {
  pen.fillStyle = colour;
  pen.globalAlpha = alpha;
}
