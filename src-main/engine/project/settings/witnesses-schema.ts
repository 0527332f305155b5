import { z } from 'zod';
import { pddlText } from './schema-parts';

/** The key of alibi.json that says who sees what. */
export const witnessesShape = {
  witnesses: z
    .strictObject({
      sight: pddlText
        .optional()
        .describe('When ?witness can see ?actor. The default is that they are in the same place or area.'),
      when: pddlText
        .optional()
        .describe('What must hold besides, as "(not (asleep ?witness))". It may be about ?actor too.'),
    })
    .optional()
    .describe('Who sees what, for testimonies. It does not change the run.'),
};
