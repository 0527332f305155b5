import { siteOfTraveller, splitName } from '../../api/regions';
import { WORLD_CALLS as calls } from '../../api/world-calls';
import { timeText } from '../../engine/project/clock';
import { stretchIn, timeIn } from '../../engine/regions/planning/directing/read-input';
import type { RunOptions } from '../input/run-options';
import { EXIT } from '../process/exit-status';
import { CommandFailure, printResult } from '../process/output';
import { noAlibi, requireAlibis } from '../reports/run-report';
import { testimonyText, witnessesText } from '../reports/testimony-text';
import { type ScheduledRun, scheduledRun, writeRunFiles } from './scheduled-run';

export interface QueryOptions extends RunOptions {
  at?: string;
  from?: string;
  to?: string;
  agent?: string;
  testimony?: string;
  witnesses?: string;
}

export async function query(path: string, condition: string | undefined, options: QueryOptions): Promise<void> {
  const { agent, testimony, witnesses } = options;
  if ([condition, agent, testimony, witnesses].filter((each) => each !== undefined).length !== 1)
    throw new CommandFailure('give a condition or an --agent, a --testimony or --witnesses, and only one of them');
  if (witnesses !== undefined && !options.at)
    throw new CommandFailure('--witnesses needs --at, the time at which the action or its turn began');
  if (options.at && (options.from || options.to || options.agent))
    throw new CommandFailure('--at goes without --from, --to and --agent');
  const run = scheduledRun(path, { ...options, site: options.site ?? splitName(agent ?? testimony ?? '').site });
  const { simulation } = run.site;
  try {
    requireAlibis(run.site);
    const [since, until = 'now'] = [options.at ?? options.from, options.at ?? options.to];
    const [from, to] =
      since === undefined
        ? [simulation.history.past.until, timeIn(simulation, until)]
        : stretchIn(simulation, since, until);
    let count: number;
    if (condition !== undefined) count = answer(run, condition, from, to, options);
    else if (witnesses !== undefined) count = tellWitnesses(run, witnesses, from, options);
    else if (testimony !== undefined)
      count = tellTestimony(run, testimony, since === undefined ? 0 : from, to, options);
    else count = tellDoings(run, from, to, options);
    if (count === 0) process.exitCode = EXIT.no;
  } finally {
    await writeRunFiles(run, options);
  }
}

function answer(
  { driver, site }: ScheduledRun,
  condition: string,
  from: number,
  to: number,
  options: QueryOptions,
): number {
  const result = calls.askInFull.run(driver, { condition, site: site.name, from, to });
  if ('failure' in result) throw noAlibi(result.failure);
  const { variables, answers } = result;
  const when = (time: number): string => timeText(time, site.simulation.project.settings.clock);
  const lines = answers.map((each) => {
    const who = variables.map((variable, index) => `${variable} = ${each.objects[index]}`).join(', ') || 'yes';
    return from === to ? who : `${when(each.from)} to ${when(each.to)}  ${who}`;
  });
  printResult(options, { ...result, from, to }, () => lines.join('\n') || (variables.length > 0 ? 'none' : 'no'));
  return answers.length;
}

/** A resident who is named without a site is one of the site that followed the schedule. */
function worldWideName({ driver, site }: ScheduledRun, written: string): string {
  const name = splitName(written);
  const { sites } = site.simulation.project.settings;
  const isResident = sites && name.site === undefined && !siteOfTraveller(driver.world, name.agent);
  return isResident ? `${site.name}/${written}` : written;
}

function tellTestimony(run: ScheduledRun, witness: string, from: number, to: number, options: QueryOptions): number {
  const { sites, clock } = run.site.simulation.project.settings;
  const sightings = calls.testimony.run(run.driver, { agent: worldWideName(run, witness), from, to });
  printResult(options, { from, to, sightings }, () => testimonyText(sightings, clock, sites !== undefined));
  return sightings.filter((each) => 'site' in each).length;
}

function tellWitnesses({ driver, site }: ScheduledRun, deed: string, time: number, options: QueryOptions): number {
  const witnesses = calls.witnesses.run(driver, { deed, time, site: site.name });
  printResult(options, { time, witnesses }, () => witnessesText(witnesses, site.simulation.project.settings.clock));
  return witnesses.length;
}

function tellDoings(run: ScheduledRun, from: number, to: number, options: QueryOptions): number {
  const { sites, clock } = run.site.simulation.project.settings;
  const story = calls.storyInFull.run(run.driver, { agent: worldWideName(run, options.agent ?? ''), from, to });
  if ('failure' in story) throw noAlibi(story.failure);
  const doings = story.doings.map((doing) => ({ ...doing, site: sites && doing.site }));
  const lines = doings.map(({ time, site, sentence, text }) =>
    [timeText(time, clock), site, sentence ?? text].filter(Boolean).join('  '),
  );
  printResult(options, { from, to, doings }, () => lines.join('\n') || 'nothing');
  return doings.length;
}
