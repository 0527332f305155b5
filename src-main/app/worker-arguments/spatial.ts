import { z } from 'zod';
import type { CalibrationArea } from '../../contract/calibration';
import type { DesignArea } from '../../contract/design';
import type { SpatialArea } from '../../contract/spatial';
import { flag, index, loading, nothing, number, ofSource, type Schemas, text } from './parts';

const point = z.tuple([number, number]);
const bounds = z.object({ min: point, max: point });
const reading = z.union([z.enum(['path', 'away']), z.object({ at: point, heading: number })]).optional();

export const spatial: Schemas<SpatialArea> = {
  load: loading,
  recover: nothing,
  restart: z.object({ seed: index.optional(), mode: z.enum(['full', 'adaptive']).optional(), reading }),
  show: z.object({
    frame: z.object({
      bounds: bounds.optional(),
      limit: number.optional(),
      layers: z.array(text).optional(),
      everyone: flag.optional(),
    }),
    bodies: z.array(index),
    reading,
    time: number.optional(),
    budgetMs: number,
  }),
  order: z.object({
    order: z.object({ tool: text, body: index.optional(), at: point.optional(), amount: number.optional() }),
  }),
  scenery: z.object({ bounds }),
  counters: nothing,
  recordedPath: nothing,
  savedRun: nothing,
  openSavedRun: z.object({ text }),
};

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
