import { siteOfTraveller, splitName } from '../../api/regions';
import { WORLD_CALLS as calls } from '../../api/world-calls';
import { timeText } from '../../engine/project/clock';
import { stretchIn, timeIn } from '../../engine/regions/planning/directing/read-input';
import type { RunOptions } from '../input/run-options';
import { EXIT } from '../process/exit-status';
import { CommandFailure, printResult } from '../process/output';
import { noAlibi, requireAlibis } from '../reports/run-report';
import { type ScheduledRun, scheduledRun, writeRunFiles } from './scheduled-run';

export interface QueryOptions extends RunOptions {
  at?: string;
  from?: string;
  to?: string;
  agent?: string;
}

export async function query(path: string, condition: string | undefined, options: QueryOptions): Promise<void> {
  if ((condition === undefined) === (options.agent === undefined))
    throw new CommandFailure('give a condition or an --agent');
  if (options.at && (options.from || options.to || options.agent))
    throw new CommandFailure('--at goes without --from, --to and --agent');
  const run = scheduledRun(path, { ...options, site: options.site ?? splitName(options.agent ?? '').site });
  const { simulation } = run.site;
  try {
    requireAlibis(run.site);
    const [since, until = 'now'] = [options.at ?? options.from, options.at ?? options.to];
    const [from, to] =
      since === undefined
        ? [simulation.history.past.until, timeIn(simulation, until)]
        : stretchIn(simulation, since, until);
    const count =
      condition === undefined ? tellDoings(run, from, to, options) : answer(run, condition, from, to, options);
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
function tellDoings({ driver, site }: ScheduledRun, from: number, to: number, options: QueryOptions): number {
  const { agent: written = '' } = options;
  const { sites, clock } = site.simulation.project.settings;
  const name = splitName(written);
  const isResident = sites && name.site === undefined && !siteOfTraveller(driver.world, name.agent);
  const story = calls.storyInFull.run(driver, { agent: isResident ? `${site.name}/${written}` : written, from, to });
  if ('failure' in story) throw noAlibi(story.failure);
  const doings = story.doings.map((doing) => ({ ...doing, site: sites && doing.site }));
  const lines = doings.map(({ time, site, sentence, text }) =>
    [timeText(time, clock), site, sentence ?? text].filter(Boolean).join('  '),
  );
  printResult(options, { from, to, doings }, () => lines.join('\n') || 'nothing');
  return doings.length;
}
