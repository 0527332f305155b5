import { z } from 'zod';
import { commonShape } from '../../project/schema-parts';
import { observerSchema } from '../spatial/schema';
import type { SpatialKind } from '../spatial/simulation';

export const unitsKind: SpatialKind = {
  schema: z.strictObject({ ...commonShape, kind: z.literal('units'), observer: observerSchema(50, 90) }),
  load: ({ file }) => {
    file.report(file.placeOf(['kind']), 'bad-setting', 'this kind of world cannot be run yet');
    return undefined;
  },
};
