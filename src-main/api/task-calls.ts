/** The calls that spread a long call over many frames. */

import { z } from 'zod';
import type { Paced } from '../engine/base/paced';
import { writingRun } from '../engine/world/saving/run-text';
import { savingWorld } from '../engine/world/saving/saving';
import { type Call, call, checked, type Driver } from './call';
import { CLOCK_CALLS } from './clock-calls';
import { asking, QUESTION_CALLS, telling } from './question-calls';
import { keptPast, type PastSource } from './site-past';
import { tasksOf } from './tasks';
import type { Task } from './types';
import { testimonyOf, WITNESS_CALLS, witnessesOf } from './witness-calls';

const task = z.int().min(1).describe('The number that a call such as `beginAsk` gave.');

export const TASK_CALLS = {
  beginAsk: begun('ask', QUESTION_CALLS.ask, asking),
  beginStory: begun('story', QUESTION_CALLS.story, telling),
  beginTestimony: begun('testimony', WITNESS_CALLS.testimony, testimonyOf),
  beginWitnesses: begun('witnesses', WITNESS_CALLS.witnesses, witnessesOf),
  beginSave: begun('save', CLOCK_CALLS.save, ({ world }) => writing(savingWorld(world))),
  isReady: call({
    summary: 'Whether `prepare` has done all the work of a task, so that `finish` returns at once.',
    params: { task },
    method: { only: 'planning', arguments: { task: 'Task' }, returns: 'boolean' },
    run: ({ world }, { task }) => tasksOf(world).isReady(task),
  }),
  finish: call({
    summary: `Ends a task, and gives its result or fails with its error. If the task is not ready, this does the rest of
      its work first.`,
    params: { task },
    method: { only: 'planning', generic: 'Result', arguments: { task: 'Task<Result>' }, returns: 'Result' },
    run: ({ world }, { task }) => tasksOf(world).finish(task),
  }),
  cancel: call({
    summary: 'Ends a task without its result. The alibis that a question asked for still bind the run.',
    params: { task },
    method: { only: 'planning', arguments: { task: 'Task' }, returns: 'void' },
    run: ({ world }, { task }) => tasksOf(world).cancel(task),
  }),
};

/** Declares the call that begins another as a task. `start` must do at once all that depends on the present. */
function begun<Given, Result>(
  name: string,
  { schema, shape, method }: Call<Driver, Given, Result>,
  start: (driver: Driver, given: Given, source: PastSource) => Paced<Result>,
): Call<Driver, Given, Task<Result>> {
  return {
    summary: `Begins \`${name}\` as a task, which \`prepare\` works on while the world goes on. \`finish\` then gives what
      \`${name}\` would give now.`,
    schema,
    shape,
    method: { only: 'planning', arguments: method?.arguments, returns: `Task<${method?.returns}>` },
    run(driver, given) {
      const values = checked(schema, given) as Given;
      return tasksOf(driver.world).begin((isTimeUp) => start(driver, values, keptPast(driver, isTimeUp)));
    },
  };
}

function* writing(saving: ReturnType<typeof savingWorld>): Paced<string> {
  return yield* writingRun(yield* saving);
}
