import type { Log } from '../history/log';
import type { Past } from '../history/past';
import type { Model } from '../model/model';
import type { Run } from '../running/run';

/** The parts of a simulator, for saving, restoring and forking. */
export interface Parts {
  model: Model;
  seed: number;
  run: Run;
  log: Log;
  past: Past;
  /** By the JSON of a counter, what it had counted before the log began. */
  countedBefore: Map<string, number>;
}
