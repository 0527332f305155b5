import { type Command, Option } from 'commander';
import type { ConvertOptions } from '../actions/convert';

export function register(program: Command): void {
  program
    .command('convert')
    .description('print a PDDL domain and problem as JSON, or such JSON as PDDL')
    .argument('<domain-or-json>', 'a PDDL domain, or a JSON file that this command wrote')
    .argument('[problem]', 'a PDDL problem of that domain')
    .addOption(new Option('--only <part>', 'from JSON, print just this part').choices(['domain', 'problem']))
    .option('--json', 'print one JSON value: from JSON, an object with the text of each part')
    .action(async (path: string, problem: string | undefined, options: ConvertOptions) => {
      (await import('../actions/convert')).convert(path, problem, options);
    });
}
