import { z } from 'zod';
import { defineArea } from '../area';
import { hurryArea, stopCall } from '../workers';

export default defineArea('jobs', {
  stop: { args: z.object({ id: z.string(), urgent: z.boolean() }), run: ({ id, urgent }) => stopCall(id, urgent) },
  hurry: { args: z.object({ area: z.string() }), run: ({ area }) => hurryArea(area) },
});
