import { z } from 'zod';

/** The `scene` key of alibi.json. */
export const sceneSchema = z.strictObject({});
