import { soundProject } from '../engine/tools/abstraction/sound-project';
import { verifyLevels } from '../engine/tools/abstraction/verify';
import { serve } from './serve';

serve('verification', {
  verify: ({ source }, job) => verifyLevels(soundProject(source), source, { job }),
});
