import { loadProject } from '../engine/project/loading/load';
import { soundWorld } from '../engine/tools/compare/sound-world';
import { profileRun } from '../engine/tools/profile/profile';
import { typicalDay } from '../engine/tools/profile/typical-day';
import { WORKER_CLOCKS } from './runtime/clocks';
import { serve } from './runtime/serve';

/** The schedule shows as much of its run as is done by then. */
const DAY_MILLISECONDS = 8000;

serve('profile', {
  run: ({ source, ...request }, job) => profileRun(soundWorld(source), { ...request, ...WORKER_CLOCKS, job }),
  day({ source, kinds }, job) {
    const { project } = loadProject(source);
    const deadline = WORKER_CLOCKS.now() + DAY_MILLISECONDS;
    return (
      project &&
      typicalDay(project, kinds, { ...job, shouldStop: () => job.shouldStop() || WORKER_CLOCKS.now() > deadline })
    );
  },
});
