import { z } from 'zod';
import type { Turn, WorldEvent } from '../../regions/events';

const text = z.string();
const action = z.looseObject({ name: text, arguments: z.array(text), text });

const turn: z.ZodType<Turn> = z.looseObject({
  level: z.int(),
  start: z.number(),
  end: z.number(),
  actions: z.array(action),
  get alibi() {
    return z.array(turn).optional();
  },
});

const where = { site: text, time: z.number() };

/** An event in a saved run. The engine only hands it on, so its optional fields pass unchecked. */
export const savedEventSchema: z.ZodType<WorldEvent> = z.discriminatedUnion('kind', [
  z.looseObject({ kind: z.literal('turn'), ...where, turn }),
  z.looseObject({ kind: z.literal('alibi'), ...where, turn }),
  z.looseObject({ kind: z.literal('level'), ...where, level: z.int(), previous: z.int() }),
  z.looseObject({ kind: z.literal('focus'), ...where, entered: z.array(text), left: z.array(text) }),
  z.looseObject({ kind: z.literal('failure'), ...where, message: text }),
  z.looseObject({ kind: z.literal('departure'), ...where, traveller: text, destination: text }),
  z.looseObject({ kind: z.literal('arrival'), ...where, traveller: text }),
  z.looseObject({ kind: z.literal('lapse'), ...where, action: text }),
  z.looseObject({ kind: z.literal('request'), ...where, action }),
  z.looseObject({ kind: z.literal('cancel'), ...where, action, reason: text }),
  z.looseObject({
    kind: z.literal('goal'),
    ...where,
    agent: text,
    goal: text,
    outcome: z.enum(['reached', 'dropped']),
  }),
  z.looseObject({ kind: z.literal('promotion'), ...where, agent: text, body: z.int() }),
  z.looseObject({ kind: z.literal('demotion'), ...where, agent: text }),
  z.looseObject({ kind: z.literal('watch'), ...where, condition: text, holds: z.boolean() }),
]);
