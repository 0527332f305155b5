import { LimitError } from '../../../base/job';
import type { ProjectEdit } from '../../../project/loading/project-edit';
import type { ProjectSource } from '../../../project/source/source';
import { calibrateLevels } from '../../calibration/calibrate-levels';
import type { TimeShare } from './time-share';

/**
 * Gives searched levels weights and durations of their own, so that their actions run as often as at the finest level.
 * Returns `undefined` if that does not finish within its share of the remaining time.
 */
export function fittingWeights(
  source: ProjectSource,
  levels: number[],
  time: TimeShare,
  share: number,
): ProjectEdit | undefined {
  const { job, clock, seconds } = time.stage(share, 'Fitting weights');
  const end = clock() + 1000 * seconds;
  try {
    const shouldStop = (): boolean => job.shouldStop() || clock() > end;
    return { files: [], settings: calibrateLevels(source, { levels, job: { ...job, shouldStop } }).settings };
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
