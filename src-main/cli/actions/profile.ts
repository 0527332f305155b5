import { UNWATCHED } from '../../engine/base/job';
import { profileRun } from '../../engine/tools/profile/profile';
import { openDefinition } from '../input/world-input';
import { type OutputOptions, printResult } from '../process/output';
import { CLOCKS } from '../process/processor-clock';
import { profileText } from '../reports/profile-text';

export interface ProfileOptions extends OutputOptions {
  seconds?: number;
  level?: number;
  path?: boolean;
}

export function profileProject(folder: string, options: ProfileOptions): void {
  const { seconds, level, path } = options;
  const { definition } = openDefinition(folder);
  const profile = profileRun(definition, { seconds, watch: path ? 'path' : level, ...CLOCKS, job: UNWATCHED });
  printResult(options, profile, () => profileText(profile));
}
