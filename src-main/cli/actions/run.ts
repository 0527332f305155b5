import { type Driver, driverOf } from '../../api/call';
import { MAX_STEPS_PER_ADVANCE } from '../../api/clock-calls';
import { mapOf, sitesOf } from '../../api/regions';
import { WORLD_CALLS as calls } from '../../api/world-calls';
import type { Job } from '../../engine/base/job';
import { roundedTime } from '../../engine/project/clock';
import { MapDefinition } from '../../engine/regions/map/map-definition';
import { failureView } from '../../engine/regions/planning/inspection/turn-views';
import type { SiteRegion } from '../../engine/regions/planning/region/site-region';
import type { Mode } from '../../engine/regions/region';
import { World } from '../../engine/world/world';
import { fileOfOption } from '../../files/outputs';
import { saveFile } from '../../files/save';
import { checkProjectOutputs } from '../input/output-files';
import { noteMissingPath, openDefinition } from '../input/world-input';
import { CommandFailure, type OutputOptions, printNote, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { failedGoalsText, forgottenRows, requireAlibis } from '../reports/run-report';
import { tableText } from '../reports/table';

/** A run reports its progress about so often. */
const REPORTS = 200;

export interface TimedOptions extends OutputOptions {
  seconds: number;
  seed?: number;
  timeLimit?: number;
}

export type TimedRunOptions = TimedOptions & { mode?: Mode; trajectory?: string };

/** Runs a world of any kind for a time under its stored path, and prints what it came to. */
export async function run(path: string, options: TimedRunOptions): Promise<void> {
  checkProjectOutputs(path, [fileOfOption('--trajectory', options.trajectory)]);
  const { definition } = openDefinition(path);
  const isMap = definition instanceof MapDefinition;
  const { seconds, seed, trajectory, mode = isMap && definition.path.isEmpty ? 'full' : 'adaptive' } = options;
  if (mode === 'adaptive') noteMissingPath(definition);
  if (!isMap && trajectory !== undefined)
    throw new CommandFailure('a planning world has no trajectories; "alibi simulate --history" writes its turns');
  const job = timedJob(options.timeLimit);
  const driver = driverOf(new World(definition, { seed, mode, job }));
  calls.observe.run(driver, { observer: definition.path.isEmpty ? null : 'path' });
  if (trajectory !== undefined) await saveFile(trajectory, trajectories(driver, seconds, job));
  advanceTo(driver, seconds, job);
  (isMap ? reportMap : reportSites)(driver, options);
}

/** A world of one region also finishes the step that is then under way. */
function advanceTo(driver: Driver, until: number, job: Job): void {
  const { world } = driver;
  while (world.time < roundedTime(until)) {
    job.report({ label: `${Math.floor(world.time)} of ${until} s`, fraction: world.time / until });
    const stepsPerSecond = world.regions.reduce((sum, { stepSeconds }) => sum + 1 / stepSeconds, 0);
    const stride = Math.max(until / REPORTS, world.definition.longestStep);
    const seconds = Math.min(until - world.time, stride, MAX_STEPS_PER_ADVANCE / 2 / stepsPerSecond);
    calls.advance.run(driver, { seconds });
  }
  const [first, ...others] = world.regions;
  if (others.length === 0 && first.time < roundedTime(until))
    calls.advance.run(driver, { seconds: first.stepEnd - world.time });
}

/** Runs a map, and gives where everybody was at each tick, as lines of `id frame x y`. A coarse position is an estimate. */
function* trajectories(driver: Driver, seconds: number, job: Job): Iterable<string> {
  const map = mapOf(driver.world);
  yield `# framerate: ${Number((1 / map.stepSeconds).toPrecision(12))}\n# id frame x/m y/m\n`;
  for (let frame = 0; ; frame++) {
    const { ids, x, y } = calls.frame.run(driver, { everyone: true }).bodies;
    yield Array.from(ids, (id, body) => `${id} ${frame} ${x[body].toFixed(3)} ${y[body].toFixed(3)}\n`).join('');
    if (map.time >= roundedTime(seconds)) return;
    job.report({ label: `${Math.floor(map.time)} of ${seconds} s`, fraction: map.time / seconds });
    calls.advance.run(driver, { seconds: map.stepEnd - map.time });
  }
}

function reportMap(driver: Driver, options: OutputOptions): void {
  const { world } = driver;
  const { time, mode, seed, definition } = world;
  const { notices } = mapOf(world).simulation;
  for (const { severity, text } of notices) printNote(`alibi: ${severity}: ${text}`);
  const counters = calls.counters.run(driver, {});
  const census = world.census().map((count, level) => [definition.levelNames[level], count] as const);
  printResult(options, { time, mode, seed, counters, levels: Object.fromEntries(census), notices }, () =>
    tableText([
      ['world seconds', time],
      ...counterRows(counters),
      ...census.map(([name, count]) => [`at level ${name}`, count]),
    ]),
  );
}

function reportSites(driver: Driver, options: OutputOptions): void {
  const { world } = driver;
  const sites = sitesOf(world);
  const { settings } = sites[0].simulation.project;
  const counters = calls.counters.run(driver, {});
  const failedGoals = sites.flatMap(({ name }) => calls.failedGoals.run(driver, { site: name }));
  const summaries = sites.map(summaryOf);
  const { name, level, ...alone } = summaries[0];
  const census = world.census().map((count, index) => [`sites at level ${index + 1}`, count]);
  printResult(
    options,
    { time: world.time, counters, failedGoals, ...(settings.sites ? { sites: summaries } : alone) },
    () =>
      tableText([
        ['world seconds', world.time],
        ...(settings.sites ? [] : [['turns', alone.turns]]),
        ...counterRows(counters),
        ...(settings.sites ? census : []),
        ...forgottenRows(sites.map(({ simulation }) => simulation)),
      ]) + failedGoalsText(failedGoals, settings),
  );
  for (const site of sites) requireAlibis(site);
}

function summaryOf({ name, simulation }: SiteRegion) {
  const { level, failure, history } = simulation;
  const { turnCount: turns, anchors, forgotten } = history;
  return { name, level, turns, anchors, failure: failure && failureView(simulation, failure), forgotten };
}

function counterRows(counters: Record<string, number | null>): [string, string | number][] {
  return Object.entries(counters).map(([name, count]) => [name, count ?? 'unknown']);
}
