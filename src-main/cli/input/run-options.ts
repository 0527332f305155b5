import { type Command, InvalidArgumentError, Option } from 'commander';
import type { RefinementSettings } from '../../engine/project/settings/schema';
import type { OutputOptions } from '../process/output';
import { positiveInteger, positiveNumber, share, wholeNumber } from './arguments';
import { parseSchedule, type Stage } from './schedule';

export interface RunOptions extends OutputOptions, Partial<RefinementSettings> {
  schedule?: Stage[];
  site?: string;
  send?: { traveller: string; to: string }[];
  seed?: number;
  script?: string;
  run?: string;
  saveRun?: string;
  history?: string;
  horizon?: boolean;
  timeLimit?: number;
}

function addSending(text: string, earlier: RunOptions['send'] = []): RunOptions['send'] {
  const [, traveller, to] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!to) throw new InvalidArgumentError('Expected TRAVELLER=SITE.');
  return [...earlier, { traveller, to }];
}

/** The argument and options of each command that runs a world. */
export function withRunOptions(command: Command): Command {
  return command
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--schedule <stages>', 'LEVEL:TURNS,... as 1:50,3:5; a stage of 0 turns only refines', parseSchedule)
    .option('--site <name>', 'of several sites, the one that follows the schedule (default: the first)')
    .option('--send <traveller=site>', 'sends a traveller on its way first; may be repeated', addSending)
    .addOption(
      new Option('--seed <n>', "seeds the random choices (default: the project's)")
        .argParser(wholeNumber)
        .conflicts('run'),
    )
    .option('--script <file>', 'dictates the first turns and outside changes, one a line')
    .option('--run <file>', 'goes on from a saved run')
    .option('--save-run <file>', 'saves the run, to go on with later')
    .option('--history <file>', 'writes the history as JSON')
    .addOption(new Option('--search <kind>', 'how alibis are searched for').choices(['best-first', 'breadth-first']))
    .option('--depth-cutoff <n>', 'the most actions that one search may put into an alibi', positiveInteger)
    .option('--accuracy <share>', 'below 1, accepts a near alibi where there is no exact one', share)
    .option('--horizon', "forgets and anchors what lies beyond the project's horizon (default: nothing)")
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value');
}
