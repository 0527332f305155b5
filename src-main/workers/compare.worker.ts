import { loadProject } from '../engine/project/load';
import { compareLevels } from '../engine/worlds/planning/compare';
import { comparisonCsv } from '../engine/worlds/planning/comparison-csv';
import { groundWorld } from '../engine/worlds/planning/ground-world';
import { serve } from './serve';

serve('compare', {
  run({ source, seconds, seeds }, job) {
    const { project } = loadProject(source);
    if (!project) throw new Error('the project has errors; Problems shows where');
    const { seed: firstSeed, observer } = project.settings;
    const options = { seconds, seeds, firstSeed, job, now: () => performance.now() };
    return { comparison: compareLevels(groundWorld(project, job), options), hasPath: observer.path.length > 0 };
  },
  csv: ({ comparison }) => [comparisonCsv(comparison)],
});
