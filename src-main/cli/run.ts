import { throwIfStopped } from '../engine/base/job';
import type { Project } from '../engine/project/project';
import type { Scenario } from '../engine/regions/map/simulation';
import { worldStatus } from '../engine/regions/planning/inspection/turn-views';
import { openSimulation } from '../engine/regions/planning/open-simulation';
import type { Mode } from '../engine/regions/region';
import { failedGoalsAt } from '../engine/studio/old-sites/agents';
import { advanceOnPath as advanceSitesOnPath } from '../engine/studio/old-sites/on-path';
import { SitesWorld } from '../engine/studio/old-sites/sites-world';
import { totalCounters } from '../engine/studio/old-sites/totals';
import { runFor } from '../engine/tools/compare/compare-levels';
import { advanceOnPath } from '../engine/tools/compare/subject';
import { trajectories } from '../engine/tools/compare/trajectories';
import { saveFile } from '../files/save';
import { CommandFailure, type OutputOptions, printNote, printResult } from './output';
import { CLOCKS } from './processor-clock';
import { failedGoalsText, forgottenRows } from './run-report';
import { noAlibi } from './scheduled-run';
import { tableText } from './table';
import { timedJob } from './timed-job';
import { noteMissingPath, openWorld } from './world-input';

export interface TimedOptions extends OutputOptions {
  seconds: number;
  seed?: number;
  timeLimit?: number;
}

export type RunOptions = TimedOptions & { mode?: Mode; trajectory?: string };
type TimedRunOptions = RunOptions & { mode: Mode };

export async function run(path: string, given: RunOptions): Promise<void> {
  const world = openWorld(path);
  const options = {
    mode: world.scenario?.settings.observer.path.length === 0 ? 'full' : 'adaptive',
    ...given,
  } as const;
  if (options.mode === 'adaptive') noteMissingPath(world);
  if (world.scenario) await runScenario(world.scenario, options);
  else if (options.trajectory !== undefined)
    throw new CommandFailure('a planning world has no trajectories; "alibi simulate --history" writes its turns');
  else if (world.project.settings.sites) runSites(world.project, options);
  else runPlanning(world.project, options);
}

async function runScenario(scenario: Scenario, options: TimedRunOptions): Promise<void> {
  const { seconds, mode, seed = scenario.settings.seed, trajectory } = options;
  const job = timedJob(options.timeLimit);
  const simulation = scenario.start({ seed, mode, job });
  if (trajectory !== undefined) await saveFile(trajectory, trajectories(scenario, simulation, seconds, job));
  while (simulation.time < seconds - scenario.tickSeconds / 2) {
    throwIfStopped(job);
    job.report({ label: `${Math.floor(simulation.time)} of ${seconds} s` });
    advanceOnPath(scenario, simulation);
  }
  const { notices } = simulation;
  for (const { severity, text } of notices) printNote(`alibi: ${severity}: ${text}`);
  const time = Number(simulation.time.toPrecision(12));
  const { counters } = simulation.outcome();
  const census = simulation.census().map((count, level) => [scenario.layout.levels[level], count] as const);
  printResult(options, { time, mode, seed, counters, levels: Object.fromEntries(census), notices }, () =>
    tableText([
      ['world seconds', time],
      ...Object.entries(counters),
      ...census.map(([name, count]) => [`at level ${name}`, count]),
    ]),
  );
}

function runSites(project: Project, options: TimedRunOptions): void {
  const { seconds, mode, seed, timeLimit } = options;
  const world = new SitesWorld(project, { seed, job: timedJob(timeLimit) });
  if (mode === 'full') for (const site of world.sites) world.pin(site, project.levels.length);
  advanceSitesOnPath(world, seconds);
  const counters = [...totalCounters(world)];
  const sites = world.sites.map((site) => {
    const { level, turnCount: turns, anchors, failure, forgotten } = worldStatus(site.world);
    return { name: site.name, level, turns, anchors, failure, forgotten };
  });
  const failedGoals = world.sites.flatMap(failedGoalsAt);
  printResult(
    options,
    { time: world.time, counters: Object.fromEntries(counters), failedGoals, sites },
    () =>
      tableText([
        ['world seconds', world.time],
        ...counters.map(([name, count]) => [name, count ?? 'unknown']),
        ...project.levels.map(({ number }) => [
          `sites at level ${number}`,
          sites.filter(({ level }) => level === number).length,
        ]),
        ...forgottenRows(world.sites.map((site) => site.world)),
      ]) + failedGoalsText(failedGoals, project.settings.clock),
  );
  for (const site of world.sites) if (site.world.failure) throw noAlibi(site.world, site.world.failure);
}

function runPlanning(project: Project, options: TimedRunOptions): void {
  const job = timedJob(options.timeLimit);
  const world = openSimulation(project, { seed: options.seed, job });
  runFor(world, options.seconds, options.mode === 'full' ? project.levels.length : 'adaptive', CLOCKS.now);
  const { time, turnCount: turns, anchors, failure, forgotten } = worldStatus(world);
  const failedGoals = world.failedGoals();
  const counters = [...world.counters()];
  printResult(
    options,
    { time, turns, anchors, counters: Object.fromEntries(counters), failedGoals, forgotten, failure },
    () =>
      tableText([
        ['world seconds', time],
        ['turns', turns],
        ...counters.map(([name, count]) => [name, count ?? 'unknown']),
        ...forgottenRows([world]),
      ]) + failedGoalsText(failedGoals, project.settings.clock),
  );
  if (world.failure) throw noAlibi(world, world.failure);
}
