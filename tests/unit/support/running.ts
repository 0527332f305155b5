/** Short ways to give a `World` its inputs, and to look into its sites. */
import { Refusal } from '../../../src-main/engine/base/refusal';
import type { Project } from '../../../src-main/engine/project/project';
import { savedSimulationSchema } from '../../../src-main/engine/regions/planning/formats/saved-simulation';
import { historyFile } from '../../../src-main/engine/regions/planning/inspection/history-file';
import { PlanningDefinition } from '../../../src-main/engine/regions/planning/region/planning-definition';
import { SiteRegion } from '../../../src-main/engine/regions/planning/region/site-region';
import { CostMeter } from '../../../src-main/engine/regions/planning/site/cost-meter';
import type { SiteSimulation } from '../../../src-main/engine/regions/planning/site/site-simulation';
import { readSavedRun, restoreWorld, saveWorld } from '../../../src-main/engine/world/saving/saving';
import { World } from '../../../src-main/engine/world/world';

export const start = (project: Project, options = {}) => new World(new PlanningDefinition(project), options);

export const simulationsOf = (world: World) => world.regions.map((site) => site.simulation);
export const levelsOf = (world: World) => world.detail.all.map(({ level }) => level);
export function historiesOf(world: World) {
  world.catchUp();
  return simulationsOf(world).map(({ history }) => historyFile(history));
}

const indexOf = (world: World, name: string) => world.regions.indexOf(world.region(name));

/** The readings go by the order of the sites. */
export function observe(world: World, readings: (object | undefined)[]) {
  const named = readings.flatMap((reading, index) => (reading ? { site: world.regions[index].name, ...reading } : []));
  world.apply({ kind: 'observe', observer: { readings: named } });
}

export function pin(world: World, site: string, level: number | undefined) {
  world.apply({ kind: 'pin', region: indexOf(world, site), level });
}

export function send(world: World, traveller: string, to: string) {
  world.apply({ kind: 'send', traveller, region: indexOf(world, to) });
}

export const savedText = (world: World) => JSON.stringify(saveWorld(world));

export function opened(definition, text: string) {
  return restoreWorld(definition, readSavedRun(text, definition));
}

/** The run of one site as a saved run holds it, after a trip through JSON and its schema. */
export function readSavedSimulation(text: string) {
  const { data, error } = savedSimulationSchema.safeParse(JSON.parse(text));
  if (error) throw new Refusal(error.message);
  return data;
}

/** A world of one site that goes on with a simulation, and holds it at its level. */
export function worldAround(simulation: SiteSimulation) {
  const { project, level, history } = simulation;
  const unseen = { importance: 0, recentImportance: 0, memory: { strength: 0, time: 0 }, reading: { visibility: 0 } };
  const regions = [{ detail: { level, observedLevel: 1, pinnedLevel: level, ...unseen } }];
  const world = new World(
    new PlanningDefinition(project),
    {},
    {
      region: (_, options) =>
        new SiteRegion(project.geography.sites[0], simulation, new CostMeter(simulation.levelSizes), options),
      state: { time: history.time, observer: 'away', reviews: 0, choices: [], regions, travellers: [] },
    },
  );
  return { world, site: world.regions[0] as SiteRegion };
}
