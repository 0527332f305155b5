import { soundProject } from '../engine/project/loading/load';
import { verifyLevels } from '../engine/tools/abstraction/verification/verify';
import { serve } from './runtime/serve';

serve('verification', {
  verify: ({ source }, job) => verifyLevels(soundProject(source), source, { job }),
});
