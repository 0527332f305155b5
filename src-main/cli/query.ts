import { timeText } from '../engine/project/clock';
import { stretchIn, timeIn } from '../engine/regions/planning/directing/read-input';
import { type AgentActionView, askThePast, doingsOf } from '../engine/regions/planning/inspection/query';
import type { SiteSimulation } from '../engine/regions/planning/site/site-simulation';
import { splitName, storyOf } from '../engine/studio/old-sites/agents';
import type { Driven } from './driven-site';
import { EXIT } from './exit-status';
import { CommandFailure, printResult } from './output';
import type { RunOptions } from './run-options';
import { noAlibi, scheduledRun, writeRunFiles } from './scheduled-run';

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
  const driven = scheduledRun(path, { ...options, site: options.site ?? splitName(options.agent ?? '').site });
  const { world } = driven;
  try {
    if (world.failure) throw noAlibi(world, world.failure);
    const [since, until = 'now'] = [options.at ?? options.from, options.at ?? options.to];
    const [from, to] =
      since === undefined ? [world.history.past.until, timeIn(world, until)] : stretchIn(world, since, until);
    const count =
      condition === undefined ? tellDoings(driven, from, to, options) : answer(world, condition, from, to, options);
    if (count === 0) process.exitCode = EXIT.no;
  } finally {
    await writeRunFiles(driven, options);
  }
}

function answer(world: SiteSimulation, condition: string, from: number, to: number, options: QueryOptions): number {
  const result = askThePast(world, condition, from, to);
  if ('obstacles' in result) throw noAlibi(world, result);
  const { variables, answers } = result;
  const when = (time: number): string => timeText(time, world.project.settings.clock);
  const lines = answers.map((each) => {
    const who = variables.map((variable, index) => `${variable} = ${each.objects[index]}`).join(', ') || 'yes';
    return from === to ? who : `${when(each.from)} to ${when(each.to)}  ${who}`;
  });
  printResult(options, { ...result, from, to }, () => lines.join('\n') || (variables.length > 0 ? 'none' : 'no'));
  return answers.length;
}

type Story = (AgentActionView & { site?: string })[];

function storyAlone(world: SiteSimulation, from: number, to: number, agent: string): Story {
  const failure = world.lookBack(world.project.levels.length, to);
  if (failure) throw noAlibi(world, failure);
  return doingsOf(world, agent, from, to);
}

function storyAmong({ all, name }: NonNullable<Driven['among']>, from: number, to: number, agent: string): Story {
  const story = storyOf(all, agent, [from, to], all.site(name));
  if ('failure' in story) throw noAlibi(story.site.world, story.failure);
  return story.doings;
}

function tellDoings({ world, among }: Driven, from: number, to: number, options: QueryOptions): number {
  const { agent = '' } = options;
  const doings = among ? storyAmong(among, from, to, agent) : storyAlone(world, from, to, agent);
  const lines = doings.map(({ time, site, sentence, text }) =>
    [timeText(time, world.project.settings.clock), site, sentence ?? text].filter(Boolean).join('  '),
  );
  printResult(options, { from, to, doings }, () => lines.join('\n') || 'nothing');
  return doings.length;
}
