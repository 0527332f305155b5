import { loadProject } from '../engine/project/loading/load';
import { soundWorld } from '../engine/tools/compare/sound-world';
import { profileRun } from '../engine/tools/profile/profile';
import { typicalDay } from '../engine/tools/profile/typical-day';
import { WORKER_CLOCKS } from './runtime/clocks';
import { serve } from './runtime/serve';

serve('profile', {
  run: ({ source, ...request }, job) => profileRun(soundWorld(source), { ...request, ...WORKER_CLOCKS, job }),
  day({ source, kinds, days, milliseconds }, job) {
    const { project } = loadProject(source);
    const deadline = WORKER_CLOCKS.now() + milliseconds;
    return (
      project &&
      typicalDay(project, kinds, days, { ...job, shouldStop: () => job.shouldStop() || WORKER_CLOCKS.now() > deadline })
    );
  },
});
