import type { Log } from '../history/log';
import type { LoggedPast } from '../history/past';
import type { LiftedModel } from '../model/model';
import type { TurnLoop } from '../running/turn-loop';

/** The parts of a simulator, for saving, restoring and forking. */
export interface SimulatorParts {
  model: LiftedModel;
  seed: number;
  run: TurnLoop;
  log: Log;
  past: LoggedPast;
  /** What each counter had counted before the log began, keyed by the JSON of the counter's definition. */
  countedBefore: Map<string, number>;
}
