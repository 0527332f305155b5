import type { Command } from 'commander';
import { type OutputOptions, printResult } from '../output';

export function register(program: Command): void {
  program
    .command('stats')
    .description('count the atoms and actions of each level')
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: OutputOptions) => {
      const [{ openProject }, { groundWorld }, { levelStats }, { tableText }, { timedJob }] = await Promise.all([
        import('../project-input'),
        import('../../engine/worlds/planning/ground-world'),
        import('../../engine/worlds/planning/stats'),
        import('../table'),
        import('../timed-job'),
      ]);
      const levels = groundWorld(openProject(path), timedJob()).levels.map(levelStats);
      printResult(options, { levels }, () =>
        tableText([
          ['level', 'atoms', 'possible states', 'action instances', 'ground actions'],
          ...levels.map((level, index) => [
            index + 1,
            level.atoms,
            twoToThe(level.atoms),
            level.actionInstances,
            level.groundActions,
          ]),
        ]),
      );
    });
}

/** By logarithms, since the power itself soon overflows. */
function twoToThe(exponent: number): string {
  const digits = exponent * Math.log10(2);
  return digits < 6 ? String(2 ** exponent) : `${(10 ** (digits % 1)).toFixed(2)}e${Math.floor(digits)}`;
}
