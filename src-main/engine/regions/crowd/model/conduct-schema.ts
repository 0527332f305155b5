/** The settings of doors, alarms, breakdowns and motives. */

import { z } from 'zod';
import { share } from '../../../project/settings/schema-parts';
import { area, cell, name, range } from './area-schema';

export const MAX_DOORS = 100;
export const MAX_ALARMS = 20;
const MAX_ENTRIES = 200;

const time = z.number().min(0).max(1e9);
const seconds = z.number().min(0.1).max(1e9);
const strength = z.number().min(0).max(1000);

export function nameList(meaning: string) {
  return z.array(name).min(1).max(MAX_ENTRIES).optional().describe(meaning);
}

const span = z.tuple([time, time]).refine(([from, until]) => from < until, 'expected the earlier time first');

const door = z.strictObject({
  name: name.describe('Shown in the preview.'),
  at: z.array(area).min(1).max(MAX_ENTRIES).describe('The open cells that are a wall while it is closed.'),
  closed: z
    .union([z.boolean(), z.array(span).max(MAX_ENTRIES)])
    .default(false)
    .describe('Whether it is closed, or the world times at which it is, as [[60, 90]].'),
  every: seconds.optional().describe('The times in "closed" repeat after these seconds.'),
  opensOn: nameList('The alarms that open it while they sound.'),
  closesOn: nameList('The alarms that close it while they sound.'),
});

const alarm = z.strictObject({
  name: name.describe('Shown in the preview and in stories.'),
  when: z
    .strictObject({
      time: time.optional().describe('At this world time.'),
      broken: name.optional().describe('When a cell of this station breaks.'),
      queuing: z.int().min(1).optional().describe('When so many people stand in one queue.'),
      stressed: z.int().min(1).optional().describe('When so many people have a stress of 50% or more.'),
    })
    .default({})
    .describe('What sets it off. Any one of these is enough. Without them, only an order does.'),
  seconds: seconds.default(60).describe('How long it sounds.'),
  at: cell.optional().describe('The cell at which it is. Without it, the alarm concerns the whole map.'),
  radius: z.number().positive().max(1e6).default(10).describe('The metres round "at" from which people flee.'),
  groups: nameList('The groups that flee; all by default.'),
  exits: nameList('The exits by which they flee; all by default.'),
  urgency: strength.default(10).describe('The strength of the motive to flee. At 0, nobody does.'),
});

export const breaksSchema = z
  .strictObject({
    chance: share.default(0).describe('The chance that a cell breaks after a visit.'),
    seconds: seconds.default(60).describe('How long a repair takes.'),
  })
  .optional()
  .describe('Lets its cells break down.');

export const motivesSchema = z
  .strictObject({
    errand: strength.default(1).describe('The strength of the motive to pursue the goal and reach the destination.'),
    patience: range(seconds).optional().describe('The seconds for which a calm person queues, or [least, most].'),
    temper: range(seconds).optional().describe('The seconds of being held up that bring stress to 100%.'),
    calming: seconds.default(300).describe('The seconds of free walking that take 100% of stress away.'),
    vandalism: share.default(0).describe('The chance that a person at 100% stress breaks a station that it gives up.'),
    exits: nameList('The exits by which those who give up leave; all by default.'),
  })
  .optional()
  .describe('Makes its people follow their most pressing motive, and lets them lose patience.');

export const needWeightSchema = strength
  .optional()
  .describe('Its strength as a motive is its level times this; 1 by default.');

export const conductShape = {
  doors: z.array(door).max(MAX_DOORS).default([]).describe('Areas that open and close during a run.'),
  alarms: z.array(alarm).max(MAX_ALARMS).default([]).describe('Events that make people flee, and work doors.'),
};

export type AlarmSettings = z.infer<typeof alarm>;
