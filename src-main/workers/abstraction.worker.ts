import { soundProject } from '../engine/project/loading/load';
import { deriveLevels } from '../engine/tools/abstraction/derive';
import { renewLevels } from '../engine/tools/abstraction/renew';
import { pinnableNames } from '../engine/tools/domains/names';
import { namesIn } from '../engine/tools/domains/usage';
import { WORKER_CLOCKS } from './runtime/clocks';
import { serve } from './runtime/serve';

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
