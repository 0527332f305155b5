import type { QueryAnswer } from '../../../../../src-main/engine/regions/planning/inspection/query';
import type { WorldView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { Lane } from '../../../../../src-main/engine/studio/sites/timeline-views';
import type { Chart } from '../../../../panels/timeline/chart';
import type { Block } from '../layout/blocks';
import type { Geometry } from '../layout/geometry';
import type { ShownLanes } from '../layout/shown-turns';

/** Everything that one painting of a planning world's timeline shows. */
export interface TurnChart extends Chart, Geometry {
  world: WorldView;
  blocks: readonly Block[];
  lanes: ShownLanes;
  scrollTop: number;
  /** The reading of this moment, which no turn has recorded yet. */
  latest?: { time: number; observability: number };
  proposedId?: number;
  selectedTurnId?: number;
  selectedObject?: string;
  /** The answers to the question that filters the lanes. */
  answers?: readonly QueryAnswer[];
}

/** The lanes in view, each with the height of its top in the picture. */
export function rowsInView(picture: TurnChart): { lane: Lane; top: number }[] {
  const { lanes, scrollTop, lanesTop, laneHeight, height } = picture;
  return lanes.rows
    .map((lane, at) => ({ lane, top: lanesTop + (lanes.first + at) * laneHeight - scrollTop }))
    .filter(({ top }) => top + laneHeight > lanesTop && top < height);
}
