import { type Driver, driverOf } from '../../api/call';
import { siteOf } from '../../api/regions';
import { WORLD_CALLS as calls } from '../../api/world-calls';
import { Refusal } from '../../engine/base/refusal';
import type { Project } from '../../engine/project/project';
import type { RefinementSettings } from '../../engine/project/settings/schema';
import { readScript } from '../../engine/regions/planning/directing/script';
import { historyFile } from '../../engine/regions/planning/inspection/history-file';
import { PlanningDefinition } from '../../engine/regions/planning/region/planning-definition';
import type { SiteRegion } from '../../engine/regions/planning/region/site-region';
import { readSavedRun, restoreWorld } from '../../engine/world/saving/saving';
import { ScriptFault } from '../../engine/world/script-player';
import { World } from '../../engine/world/world';
import { fileOfOption } from '../../files/outputs';
import { readRunFile, readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { checkProjectOutputs } from '../input/output-files';
import { openProject } from '../input/project-input';
import type { RunOptions } from '../input/run-options';
import { CommandFailure, printDiagnostics, printNote, requireNoErrors } from '../process/output';
import { timedJob } from '../process/timed-job';

/** A run, and the site that followed the schedule. Any other sites have kept to its clock. */
export interface ScheduledRun {
  driver: Driver;
  site: SiteRegion;
}

/** A new or saved run after the schedule, or after as much of it as comes before a turn without an alibi. */
export function scheduledRun(path: string, options: RunOptions): ScheduledRun {
  const { schedule = [] } = options;
  if (!options.schedule && !options.run) throw new CommandFailure('give a --schedule, as 1:50,3:5, or a saved --run');
  checkProjectOutputs(
    path,
    [fileOfOption('--history', options.history), fileOfOption('--save-run', options.saveRun, 'run')],
    [fileOfOption('--script', options.script), fileOfOption('--run', options.run, 'run')],
  );
  const project = withRefinement(openProject(path), options);
  const missing = schedule.find(({ level }) => level > project.levels.length);
  if (missing)
    throw new CommandFailure(`the schedule names level ${missing.level}, and the project has ${project.levels.length}`);
  if (options.horizon && !project.settings.horizon)
    throw new CommandFailure('--horizon needs a "horizon" in alibi.json');
  const script = options.script ? { text: readTextFile(options.script).text, file: options.script } : undefined;
  if (script) requireNoErrors(readScript(script.text, script.file).diagnostics);
  if (!project.settings.sites && (options.site || options.send))
    throw new CommandFailure('this project lists no sites');

  const world = openRun(new PlanningDefinition(project), options);
  const driver = driverOf(world);
  const site = siteOf(world, options.site ?? world.regions[0].name);
  for (const journey of options.send ?? []) calls.send.run(driver, journey);
  try {
    const unplayed = calls.runSchedule.run(driver, { site: site.name, schedule, script });
    const message = 'the schedule ends before this line of the script';
    if (unplayed && !site.simulation.failure)
      printDiagnostics([{ ...unplayed, severity: 'warning', code: 'unused-line', message }]);
  } catch (error) {
    if (error instanceof ScriptFault)
      requireNoErrors([{ ...error.place, severity: 'error', code: 'bad-line', message: error.message }]);
    throw error;
  }
  return { driver, site };
}

export async function writeRunFiles({ driver, site }: ScheduledRun, options: RunOptions): Promise<void> {
  const { history } = site.simulation;
  // The run comes first, so that it is not lost if its history is too large to write.
  if (options.saveRun) await saveFile(options.saveRun, `${calls.save.run(driver, {})}\n`);
  if (options.history)
    await saveFile(options.history, `${JSON.stringify(historyFile(history, timedJob()), null, 1)}\n`);
}

/** The projects of all sites share these settings. */
function withRefinement(project: Project, options: Partial<RefinementSettings>): Project {
  const given = project.settings.refinement;
  const { search = given.search, depthCutoff = given.depthCutoff, accuracy = given.accuracy } = options;
  Object.assign(given, { search, depthCutoff, accuracy });
  return project;
}

/** Starts a run, or opens the saved one and prints what could not be carried over. */
function openRun(definition: PlanningDefinition, { run: file, seed, site, horizon, timeLimit }: RunOptions): World {
  const shared = { job: timedJob(timeLimit), remembersAll: !horizon };
  if (!file) return new World(definition, { ...shared, seed });
  try {
    const saved = readSavedRun(readRunFile(file), definition);
    const { world, notes } = restoreWorld(definition, saved, { ...shared, region: site });
    for (const note of notes) printNote(`${file}: warning: ${note}`);
    return world;
  } catch (error) {
    throw error instanceof Refusal ? new CommandFailure(`${file}: ${error.message}`) : error;
  }
}
