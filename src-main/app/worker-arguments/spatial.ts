import { z } from 'zod';
import { index, number } from '../../api/studio/params';
import type { CalibrationArea } from '../../contract/calibration';
import type { DesignArea } from '../../contract/design';
import { ofSource, type Schemas, text } from './parts';

export const design: Schemas<DesignArea> = {
  read: ofSource,
  refusal: z.object({ text }),
  paintMap: ofSource.extend({ cells: z.array(index), kind: index }),
  proposeAvoidCells: ofSource,
  groupPddl: ofSource.extend({ group: index }),
};

export const calibration: Schemas<CalibrationArea> = {
  view: ofSource,
  measure: ofSource.extend({ seconds: number }),
  fitLevels: ofSource,
};
