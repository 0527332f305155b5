import { type Job, UNWATCHED } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { soundProject } from '../../project/loading/load';
import type { ProjectEdit } from '../../project/loading/project-edit';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source/source';
import { groundProject } from '../../regions/planning/grounded/hierarchy/grounded-project';
import { CoarseActionReader, turnsOf } from './action-samples';
import { isOff, LevelFit, totalsOf, type WeightEntry } from './level-fit';

/** Without a number of runs, there are as many as give about so many turns of single agents at the finest level. */
const AGENT_TURNS = 600_000;
const [FEWEST_RUNS, MOST_RUNS] = [2, 100];

export interface CalibrationOptions {
  /** The world seconds of one run. By default two days, or without a clock 50 turns of level 1. */
  seconds?: number;
  runs?: number;
  /** The seed of the first run. It defaults to the project's seed. */
  seed?: number;
  /** The numbers of the levels to fit; by default all but the finest. */
  levels?: readonly number[];
  job?: Job;
}

/** How often an action runs in one run, on average, and what it was given. */
export interface ActionFit {
  action: string;
  finest: number;
  before: number;
  after: number;
  /** It is still off by more than a tenth and chance. */
  isOff: boolean;
  weights: WeightEntry[];
  /** In seconds, where the fit changed it. */
  duration?: number;
}

export interface LevelCalibration {
  seconds: number;
  runs: number;
  levels: { level: number; actions: ActionFit[] }[];
  /** What to store in alibi.json. */
  settings: ProjectEdit['settings'];
}

/** Fits the weights and durations of each coarser level, so that its actions run as often as at the finest level. */
export function calibrateLevels(source: ProjectSource, options: CalibrationOptions = {}): LevelCalibration {
  const project = soundProject(source);
  requireSearchedLevels(project);
  const { settings, levels } = project;
  const { job = UNWATCHED, seed = settings.seed } = options;
  const { seconds = settings.clock ? 2 * settings.clock.daySeconds : 50 * levels[0].turnSeconds } = options;
  const ground = groundProject(project, job);
  const finest = ground.levels[levels.length - 1];
  const turns = Math.ceil(seconds / finest.level.turnSeconds);
  const enough = Math.ceil(AGENT_TURNS / (turns * finest.lanes.names.length));
  const { runs = Math.min(Math.max(enough, FEWEST_RUNS), MOST_RUNS) } = options;
  const sample = { seeds: Array.from({ length: runs }, (_, run) => seed + run), seconds, job };
  const { levels: fitted = ground.links.map(({ coarse }) => coarse.number) } = options;
  const spotters = fitted.map((level) => new CoarseActionReader(ground, level));
  let done = 0;
  for (const turn of turnsOf(ground, finest.number, sample)) {
    job.report({
      label: `Finest level: run ${Math.floor(done / turns) + 1} of ${runs}`,
      fraction: done++ / (turns * runs),
    });
    for (const reader of spotters) reader.watch(turn);
  }
  const result: LevelCalibration = { seconds, runs, levels: [], settings: [] };
  for (const [index, { occurrences }] of spotters.entries()) {
    const level = fitted[index];
    let round = 0;
    const report = (): void => job.report({ label: `Fitting level ${level}: round ${++round}` });
    const fit = new LevelFit(source, ground, level, occurrences, sample, report);
    const { before, after } = fit.fit();
    const actions = fit.actions.map((action): ActionFit => {
      const { wanted, got } = totalsOf(after, action);
      const duration = after.tuning.durations.get(action);
      return {
        action,
        finest: wanted / runs,
        before: totalsOf(before, action).got / runs,
        after: got / runs,
        isOff: isOff(wanted, got),
        weights: after.tuning.weights.get(action) ?? [],
        duration: duration === fit.given.durations.get(action) ? undefined : duration,
      };
    });
    result.levels.push({ level, actions });
    result.settings.push(...fit.settingsOf(after.tuning));
  }
  return result;
}

function requireSearchedLevels({ levels }: Project): void {
  if (levels.length === 1) throw new Refusal('this project has one level, so there is no coarser one to fit');
  if (levels[0].errands) throw new Refusal('an errand level is fitted when it is derived, so derive it again');
}
