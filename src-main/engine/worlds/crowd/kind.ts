import type { SpatialKind } from '../spatial/simulation';
import { crowdSchema } from './schema';

export const crowdKind: SpatialKind = {
  schema: crowdSchema,
  load: ({ file }) => {
    file.report(file.placeOf(['kind']), 'bad-setting', 'this kind of world cannot be run yet');
    return undefined;
  },
};
