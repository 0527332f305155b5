import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Axis } from '../../engine/tools/compare/sweep';
import type { CompareOptions } from '../actions/compare';
import type { OperatorOptions } from '../actions/operators';
import type { TimedRunOptions } from '../actions/run';
import { positiveInteger, positiveNumber, wholeNumber } from '../input/arguments';

function timedCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<project>', 'a project folder or its alibi.json')
    .requiredOption('--seconds <s>', 'the world seconds of a run', positiveNumber)
    .option('--seed <n>', "seeds the random choices (default: the project's)", wholeNumber)
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value');
}

function addAxis(text: string, before: Axis[] = []): Axis[] {
  const [, setting, list = ''] = /^\s*([^=]+?)\s*=(.*)$/.exec(text) ?? [];
  const values = list.split(',').map((value) => (value.trim() === '' ? Number.NaN : Number(value)));
  if (!values.every(Number.isFinite)) throw new InvalidArgumentError('Expected SETTING=NUMBER,NUMBER,...');
  return [...before, { setting, values }];
}

export function register(program: Command): void {
  timedCommand(program, 'run')
    .description("run a world at its finest level or under the observer's stored path, and print its counters")
    .addOption(
      new Option('--mode <mode>', 'how the level is chosen (default: adaptive, if the project has a path)').choices([
        'full',
        'adaptive',
      ]),
    )
    .option('--trajectory <file>', 'writes where everybody is at each tick, as lines of "id frame x y"')
    .action(async (path: string, options: TimedRunOptions) => (await import('../actions/run')).run(path, options));
  timedCommand(program, 'compare')
    .description("compare runs at full detail with runs under the observer's stored path, over the same seeds")
    .option(
      '--seeds <n>',
      "how many seeds, counting up from --seed (default: 3; 20 for a planning world's levels)",
      positiveInteger,
    )
    .option(
      '--sweep <setting=values>',
      'compares at each value, as aggregation.largest=5,10,20; can be repeated',
      addAxis,
    )
    .addOption(
      new Option('--table <n>', "sweeps a crowd's largest aggregate: 1 at several populations, 2 at its own")
        .choices(['1', '2'])
        .conflicts('sweep'),
    )
    .option('--csv <file>', 'writes the result as CSV')
    .action(async (path: string, options: CompareOptions) =>
      (await import('../actions/compare')).compare(path, options),
    );
  timedCommand(program, 'operators')
    .description("search for the operators that keep the error of a crowd's aggregates lowest")
    .option('--seeds <n>', 'how many seeds each choice is tried on', positiveInteger, 3)
    .option('--write', 'stores the best operators in alibi.json')
    .action(async (path: string, options: OperatorOptions) =>
      (await import('../actions/operators')).operators(path, options),
    );
}
