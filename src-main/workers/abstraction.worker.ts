import { deriveLevels } from '../engine/tools/abstraction/derive';
import { renewLevels } from '../engine/tools/abstraction/derived/renew';
import { pinnableNames } from '../engine/tools/abstraction/pins';
import { soundProject } from '../engine/tools/abstraction/sound-project';
import { namesIn } from '../engine/tools/abstraction/usage';
import { WORKER_CLOCKS } from './clocks';
import { serve } from './serve';

serve('abstraction', {
  base({ source }) {
    const [{ domainFile, domain, problem, errands }] = soundProject(source).levels;
    const inGoal = namesIn(problem.goal);
    return {
      file: domainFile,
      names: errands ? [] : pinnableNames(domain).map((name) => ({ name, isInGoal: inGoal.includes(name) })),
    };
  },
  propose: ({ source, pins, seconds }, job) =>
    deriveLevels(source, soundProject(source), { ...WORKER_CLOCKS, pins, seconds, job, ladder: Boolean(source.bare) }),
  renew: ({ source, seconds }, job) => renewLevels(source, { ...WORKER_CLOCKS, seconds, job }),
});
