import { type Command, Option } from 'commander';
import { positiveInteger, positiveNumber, wholeNumber } from '../arguments';
import type { CompareOptions, TimedRunOptions } from '../compare';

function timedCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<project>', 'a project folder or its alibi.json')
    .requiredOption('--seconds <s>', 'the world seconds of a run', positiveNumber)
    .option('--seed <n>', "seeds the random choices (default: the project's)", wholeNumber)
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value');
}

export function register(program: Command): void {
  timedCommand(program, 'run')
    .description("run a world at its finest level or under the observer's stored path, and print its counters")
    .addOption(new Option('--mode <mode>', 'how the level is chosen').choices(['full', 'adaptive']).default('adaptive'))
    .action(async (path: string, options: TimedRunOptions) => {
      (await import('../compare')).run(path, options);
    });
  timedCommand(program, 'compare')
    .description("compare the counters and cost of each level, and of the observer's stored path, over many seeds")
    .option('--seeds <n>', 'how many seeds, counting up from --seed', positiveInteger, 20)
    .action(async (path: string, options: CompareOptions) => {
      (await import('../compare')).compare(path, options);
    });
}
