/** Reads the times and actions that a user has typed. Each throws a `Refusal` that says what is wrong. */

import { Refusal } from '../../../base/refusal';
import type { Call } from '../../../pddl/model';
import { readCalls } from '../../../pddl/reading/read-calls';
import { readTime } from '../../../project/clock';
import type { SiteSimulation } from '../site/site-simulation';

export function timeIn({ history, project }: SiteSimulation, text: string): number {
  const time = readTime(text, history.time, project.settings.clock);
  if (time === undefined) throw new Refusal(`"${text}" is no time; write world seconds, 02:00, day 2 02:00 or now`);
  return time;
}

/** A bare hour at the start is its latest time up to the end, so that `22:00` to `02:00` is the last whole night. */
export function stretchIn(simulation: SiteSimulation, from: string, to: string): [from: number, to: number] {
  const [start, end] = [timeIn(simulation, from), timeIn(simulation, to)];
  const isBareHour = /^\s*\d+[:.]/.test(from);
  return [
    (isBareHour && start > end ? readTime(from, end, simulation.project.settings.clock) : undefined) ?? start,
    end,
  ];
}

export function callsIn(text: string): Call[] {
  const { model, diagnostics } = readCalls(text, '');
  if (diagnostics.length > 0 || model.length === 0)
    throw new Refusal(diagnostics.at(0)?.message ?? 'expected an action');
  return model;
}
