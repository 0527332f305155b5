import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { LimitError } from '../engine/jobs/job';
import { Refusal } from '../engine/worlds/refusal';
import { FileError } from '../files/file-error';
import { EXIT } from './exit-status';
import { CommandFailure, printNote } from './output';
import { standardOutput } from './standard-output';

/** A command imports what it needs inside its action, so that the others start without it. */
interface CommandModule {
  register(program: Command): void;
}

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof CommandFailure) {
    if (error.message) printNote(`alibi: error: ${error.message}`);
    return error.status;
  }
  if (error instanceof FileError || error instanceof Refusal) {
    printNote(`alibi: error: ${error.message}`);
    return EXIT.badInput;
  }
  if (error instanceof LimitError) {
    printNote(`alibi: ${error.message}${error.limit === 'stopped' ? ': the time limit ran out' : ''}`);
    return EXIT.undecided;
  }
  printNote(`alibi: internal error: ${error instanceof Error ? error.stack : String(error)}`);
  return EXIT.undecided;
}

const program = new Command('alibi')
  .description('Check, simulate and plan worlds written in PDDL at several levels of detail.')
  .version(version)
  .exitOverride();
for (const command of Object.values(import.meta.glob<CommandModule>('./commands/*.ts', { eager: true }))) {
  command.register(program);
}

standardOutput.bypassStream();
program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitStatusOf(error);
});
