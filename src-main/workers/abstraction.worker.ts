import { pinnableNames } from '../engine/abstraction/pins';
import { proposeLevels } from '../engine/abstraction/propose';
import { soundProject } from '../engine/abstraction/sound-project';
import { namesIn } from '../engine/abstraction/usage';
import { serve } from './serve';

serve('abstraction', {
  base({ source }) {
    const [{ domainFile, domain, problem }] = soundProject(source).levels;
    const inGoal = namesIn(problem.goal);
    return {
      file: domainFile,
      names: pinnableNames(domain).map((name) => ({ name, isInGoal: inGoal.includes(name) })),
    };
  },
  propose: ({ source, pins, seconds }, job) =>
    proposeLevels(source, soundProject(source), { pins, seconds, job, clock: () => performance.now() }),
});
