import { soundProject } from '../engine/abstraction/sound-project';
import { verify } from '../engine/abstraction/verify';
import { groundWorld } from '../engine/worlds/planning/ground-world';
import { serve } from './serve';

serve('verification', {
  verify: ({ source }, job) => verify(groundWorld(soundProject(source), job), source, { job }),
});
