import type { Command } from 'commander';
import type { AbstractOptions } from '../abstract';
import { positiveInteger, positiveNumber } from '../arguments';

/** An option that may be given several times, or with commas. */
function moreNames(text: string, names: string[] = []): string[] {
  return [
    ...new Set([
      ...names,
      ...text
        .toLowerCase()
        .normalize('NFC')
        .split(',')
        .map((name) => name.trim()),
    ]),
  ];
}

export function register(program: Command): void {
  program
    .command('abstract')
    .description('derive coarser levels from a domain and problem, and write them as a new project')
    .argument('<domain>', 'the detailed PDDL domain')
    .argument('<problem>', 'its PDDL problem')
    .option(
      '--agents <type>',
      'a type, or in an untyped domain a unary predicate, whose objects act; may be repeated',
      moreNames,
    )
    .requiredOption('--out <folder>', 'where to write the project; no file in it is overwritten')
    .option('--keep <predicate>', 'a predicate, function or type that every level keeps; may be repeated', moreNames)
    .option('--levels <n>', 'the most levels to add (default: 4)', positiveInteger)
    .option('--strict', 'keep only levels that are proved, and in which the goal can be stated and reached')
    .option('--time-limit <seconds>', 'writes what it has after this time', positiveNumber, 60)
    .option('--json', 'print one JSON value')
    .action(async (domain: string, problem: string, options: AbstractOptions) => {
      await (await import('../abstract')).abstract(domain, problem, options);
    });
}
