import { loadProject } from '../engine/project/loading/load';
import { soundWorld } from '../engine/tools/compare/sound-world';
import { ReadCache } from '../engine/tools/language/analysis/read-cache';
import { profileRun } from '../engine/tools/profile/profile';
import { typicalDay } from '../engine/tools/profile/typical-day';
import { WORKER_CLOCKS } from './runtime/clocks';
import { serve } from './runtime/serve';

/** A day that has not ended after this long is given as far as it got. */
const LONGEST_DAY_MS = 120_000;

const cache = new ReadCache();

serve('profile', {
  run({ source, ...request }, job) {
    cache.keepOnly(source.files);
    return profileRun(soundWorld(source, cache), { ...request, ...WORKER_CLOCKS, job });
  },
  day({ source, ...request }, job) {
    cache.keepOnly(source.files);
    const { project } = loadProject(source, cache);
    const { now } = WORKER_CLOCKS;
    const deadline = now() + LONGEST_DAY_MS;
    return (
      project && typicalDay(project, request, { ...job, shouldStop: () => job.shouldStop() || now() > deadline }, now)
    );
  },
});
