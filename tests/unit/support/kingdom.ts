import { parse } from 'jsonc-parser';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { readProjectSource } from '../../../src-main/files/project-folder';

/** The kingdom as a project of one town, whose traders stay. `population` names a problem of its `towns` folder. */
export function kingdomTown(population: string): ProjectSource {
  const { files } = readProjectSource('resources/examples/kingdom').source;
  const { sites, travel, scene, observer, ...settings } = parse(files['alibi.json']);
  return {
    files: {
      ...Object.fromEntries(settings.levels.map(({ domain }) => [domain, files[domain]])),
      'problem.pddl': files[`towns/${population}.pddl`],
      'alibi.json': JSON.stringify({ ...settings, problem: 'problem.pddl' }),
    },
  };
}
