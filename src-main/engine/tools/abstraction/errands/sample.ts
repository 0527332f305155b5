import type { Job } from '../../../base/job';
import type { Errands } from '../../../project/settings/schema';
import { Log } from '../../../regions/planning/lifted/history/log';
import type { LiftedModel } from '../../../regions/planning/lifted/model/model';
import type { LiftedSchema } from '../../../regions/planning/lifted/model/schema';
import { TurnLoop } from '../../../regions/planning/lifted/running/turn-loop';

/** What one run did, by the name of each action. */
export interface RunSample {
  turns: number;
  /** How often each action ran, including the steps of trips. */
  runs: Map<string, number>;
  /** How often each action was chosen by weight, outside a trip. */
  chosen: Map<string, number>;
  /** For each action with others that was chosen by weight, how often it happened at each place. */
  places: Map<string, Map<string, number>>;
}

/** A log that keeps nothing, and counts what it is told. */
class CountingLog extends Log {
  run!: TurnLoop;
  readonly chosen = new Map<string, number>();
  readonly places = new Map<string, Map<string, number>>();

  override get isSegmentFull(): boolean {
    return false;
  }

  override addAct(_turn: number, { action, isSocial }: LiftedSchema, self: number): void {
    const agent = this.run.waiting.agentOf[self];
    if (!agent || agent.plan) return;
    this.chosen.set(action.name, (this.chosen.get(action.name) ?? 0) + 1);
    const place = isSocial
      ? this.run.machine.model.universe.names[agent.roleData.routes?.placeOf(self) ?? -1]
      : undefined;
    if (place === undefined) return;
    const places = this.places.get(action.name) ?? new Map<string, number>();
    this.places.set(action.name, places.set(place, (places.get(place) ?? 0) + 1));
  }

  override addTrip(): void {}

  override endTrip(): void {}

  override addChange(): void {}
}

/** Runs a model for some turns, with errands or at its finest, or for fewer once `isTimeUp` says so. */
export function sample(
  model: LiftedModel,
  errands: Errands | undefined,
  seed: number,
  turns: number,
  job: Job,
  isTimeUp?: () => boolean,
): RunSample {
  const log = new CountingLog(model, 0);
  const run = new TurnLoop(model, seed, { log, job, checkpoint: () => {} }, errands);
  log.run = run;
  run.useErrands(true);
  const slice = isTimeUp ? Math.ceil(turns / 48) : turns;
  do run.runTo(Math.min(turns, run.turn + slice));
  while (run.turn < turns && !isTimeUp?.());
  run.useErrands(false);
  const runs = new Map<string, number>();
  for (const { index, action } of model.schemas)
    runs.set(action.name, (runs.get(action.name) ?? 0) + run.machine.tally.runs[index]);
  return { turns: run.turn, runs, chosen: log.chosen, places: log.places };
}
