import { type Job, throwIfStopped } from '../engine/base/job';
import type { Project } from '../engine/project/project';
import type { RefinementSettings } from '../engine/project/settings/schema';
import { readScript } from '../engine/regions/planning/directing/script';
import { ScriptFault, ScriptPlayer } from '../engine/regions/planning/directing/script-player';
import { historyFile } from '../engine/regions/planning/inspection/history-file';
import { failureView } from '../engine/regions/planning/inspection/turn-views';
import { openSimulation, restoreSimulation } from '../engine/regions/planning/open-simulation';
import type { SiteSimulation } from '../engine/regions/planning/site/site-simulation';
import type { AlibiFailure } from '../engine/regions/planning/site/site-turn';
import { readAsLone } from '../engine/studio/old-sites/lone-run';
import { readTextFile } from '../files/read';
import { saveFile } from '../files/save';
import { type Driven, drivenSite } from './driven-site';
import { EXIT } from './exit-status';
import { CommandFailure, printDiagnostics, requireNoErrors } from './output';
import { openProject } from './project-input';
import type { RunOptions } from './run-options';
import { openSavedRun } from './saved-run';
import type { Stage } from './schedule';
import { timedJob } from './timed-job';

/** A new or saved run after the schedule, or after as much of it as comes before a failed refinement. */
export function scheduledRun(path: string, options: RunOptions): Driven {
  const { schedule = [] } = options;
  if (!options.schedule && !options.run) throw new CommandFailure('give a --schedule, as 1:50,3:5, or a saved --run');
  const project = withRefinement(openProject(path), options);
  const missing = schedule.find(({ level }) => level > project.levels.length);
  if (missing)
    throw new CommandFailure(`the schedule names level ${missing.level}, and the project has ${project.levels.length}`);
  if (options.horizon && !project.settings.horizon)
    throw new CommandFailure('--horizon needs a "horizon" in alibi.json');
  const script = readScript(options.script ? readTextFile(options.script).text : '', options.script ?? '');
  requireNoErrors(script.diagnostics);

  const job = timedJob(options.timeLimit);
  const driven = (project.settings.sites ? drivenSite : drivenAlone)(project, options, job);
  const { world } = driven;
  const player = new ScriptPlayer(world, script, driven.accept);
  try {
    follow(driven, schedule, player);
  } catch (error) {
    if (error instanceof ScriptFault)
      requireNoErrors([{ ...error.place, severity: 'error', code: 'bad-line', message: error.message }]);
    throw error;
  }
  const message = 'the schedule ends before this line of the script';
  if (player.unplayed && !world.failure)
    printDiagnostics([{ ...player.unplayed, severity: 'warning', code: 'unused-line', message }]);
  return driven;
}

export async function writeRunFiles({ world, saved }: Driven, options: RunOptions): Promise<void> {
  if (options.history) await saveFile(options.history, `${JSON.stringify(historyFile(world.history), null, 1)}\n`);
  if (options.saveRun) await saveFile(options.saveRun, `${JSON.stringify(saved())}\n`);
}

export function noAlibi(world: SiteSimulation, failure: AlibiFailure): CommandFailure {
  return new CommandFailure(failureView(world, failure).message, failure.proved ? EXIT.no : EXIT.undecided);
}

/** The projects of all sites share these settings. */
function withRefinement(project: Project, options: Partial<RefinementSettings>): Project {
  const given = project.settings.refinement;
  const { search = given.search, depthCutoff = given.depthCutoff, accuracy = given.accuracy } = options;
  Object.assign(given, { search, depthCutoff, accuracy });
  return project;
}

function drivenAlone(project: Project, options: RunOptions, job: Job): Driven {
  if (options.site || options.send) throw new CommandFailure('this project lists no sites');
  const { seed, horizon } = options;
  const shared = { job, remembersAll: !horizon };
  const world = options.run
    ? openSavedRun(options.run, (text) => {
        const { simulation, notes } = restoreSimulation(project, readAsLone(text), shared);
        return { world: simulation, notes };
      })
    : openSimulation(project, { ...shared, seed });
  return {
    world,
    setLevel: (level) => world.setLevel(level),
    accept: () => world.accept(),
    saved: () => world.save(),
  };
}

function follow({ world, setLevel }: Driven, schedule: Stage[], player: ScriptPlayer): void {
  player.makeChanges();
  for (const { level, turns } of schedule) {
    if (setLevel(level)) return;
    for (let turn = 0; turn < turns; turn++) {
      throwIfStopped(world.job);
      player.step();
    }
  }
}
