/** `tour.ts full|adaptive`: runs each `Leg` that its parent sends, and answers with the `TourResult` so far. */

import { join } from 'node:path';
import { loadProject } from '../../../src-main/engine/project/loading/load';
import { PlanningDefinition } from '../../../src-main/engine/regions/planning/region/planning-definition';
import { startOnPath } from '../../../src-main/engine/tools/compare/measuring/trial';
import { World } from '../../../src-main/engine/world/world';
import { readProjectSource } from '../../../src-main/files/project-folder';
import { ROOT } from '../bench';

/** In world hours. The first loads the kingdom. */
export interface Leg {
  from: number;
  to: number;
  isLast: boolean;
}

export interface TourResult {
  /** CPU seconds of all threads: to read and open the project, and to run it. */
  loading: number;
  running: number;
  megabytes: number;
  townsAtFinest: number;
  journeys: number;
  /** Counted only after the last leg. */
  counters: Record<string, number>;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function startTour(mode: string): (leg: Leg) => TourResult {
  const started = cpuSeconds();
  const { project } = loadProject(readProjectSource(join(ROOT, 'resources/examples/kingdom')).source);
  const finest = project.levels.length;
  const reached = new Set<string>();
  let journeys = 0;
  const definition = new PlanningDefinition(project);
  const report = { fromLevel: finest + 1, alibis: 0 };
  const world = mode === 'full' ? new World(definition, { report, mode }) : startOnPath(definition, { report });
  const loaded = cpuSeconds();

  return ({ to, isLast }) => {
    world.advanceTo(to * 3600);
    for (const event of world.takeEvents()) {
      if (event.kind === 'arrival') journeys++;
      if (event.kind === 'level' && event.level === finest) reached.add(event.site);
    }
    return {
      loading: loaded - started,
      running: cpuSeconds() - loaded,
      megabytes: process.resourceUsage().maxRSS / 1024,
      townsAtFinest: reached.size,
      journeys,
      counters: isLast ? Object.fromEntries(world.counters()) : {},
    };
  };
}

let travel: (leg: Leg) => TourResult;
process.on('message', (leg: Leg) => {
  if (leg.from === 0) travel = startTour(process.argv[2]);
  process.send(travel(leg));
});
