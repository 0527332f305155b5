import { type Command, Option } from 'commander';
import type { AbstractOptions } from '../actions/abstract';
import { positiveInteger, positiveNumber } from '../input/arguments';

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
    .description('derive coarser levels from a project, or from a domain and problem, and write them as a new project')
    .argument('<project>', 'a project folder or its alibi.json; or, with a problem, the detailed PDDL domain')
    .argument('[problem]', "the domain's PDDL problem")
    .option(
      '--agents <type>',
      'for a domain: a type, or in an untyped domain a unary predicate, whose objects act; may be repeated',
      moreNames,
    )
    .option('--out <folder>', 'where to write the project; no file in it is overwritten')
    .option('--keep <predicate>', 'a predicate, function or type that every level keeps; may be repeated', moreNames)
    .option('--levels <n>', 'the most levels to add (default: 4)', positiveInteger)
    .option('--strict', 'keep only levels that are proved, and in which the goal can be stated and reached')
    .option('--errands', 'derive only an errand level, and keep it even if it does not pay')
    .option('--replace', "let an errand level take the place of the project's coarser levels, whose files stay")
    .addOption(
      new Option('--renew', "derive the project's derived levels anew, in place").conflicts([
        'out',
        'agents',
        'keep',
        'levels',
        'strict',
        'errands',
        'replace',
      ]),
    )
    .option('--time-limit <seconds>', 'writes what it has after this time', positiveNumber, 60)
    .option('--json', 'print one JSON value')
    .action(async (path: string, problem: string | undefined, options: AbstractOptions) => {
      await (await import('../actions/abstract')).abstract(path, problem, options);
    });
}
