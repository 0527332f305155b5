import { z } from 'zod';
import { defineArea } from '../area';
import { stopCall } from '../workers';

export default defineArea('jobs', {
  stop: { args: z.object({ id: z.string(), urgent: z.boolean() }), run: ({ id, urgent }) => stopCall(id, urgent) },
});
