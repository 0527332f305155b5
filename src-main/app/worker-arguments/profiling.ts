import { z } from 'zod';
import { index, level, number } from '../../api/studio/params';
import type { ProfileArea } from '../../contract/profile';
import { ofSource, type Schemas, text } from './parts';

export const profile: Schemas<ProfileArea> = {
  run: ofSource.extend({ seconds: number.optional(), watch: z.union([z.enum(['visits', 'path']), level]).optional() }),
  day: ofSource.extend({ kinds: z.array(text), days: number, site: index.optional(), milliseconds: number.optional() }),
};
