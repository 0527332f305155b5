import { soundProject } from '../engine/abstraction/sound-project';
import { verifyLevels } from '../engine/abstraction/verify';
import { serve } from './serve';

serve('verification', {
  verify: ({ source }, job) => verifyLevels(soundProject(source), source, { job }),
});
