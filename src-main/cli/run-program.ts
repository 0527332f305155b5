import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { AlibiError } from '../api/error';
import { LimitError } from '../engine/base/job';
import { Refusal } from '../engine/base/refusal';
import { FileError } from '../files/file-error';
import { EXIT } from './process/exit-status';
import { CommandFailure, printFailure, printNote, printText } from './process/output';
import { runAsChild, smallHeap } from './process/small-heap';
import { standardOutput, writeToStandardError } from './process/standard-output';

/** A command imports what it needs inside its action, so that the others start without it. */
export interface CommandModule {
  register(program: Command): void;
}

function failureOf(error: unknown): CommandFailure {
  if (error instanceof CommandFailure) return error;
  if (error instanceof FileError || error instanceof Refusal || error instanceof AlibiError)
    return new CommandFailure(error.message);
  if (error instanceof LimitError) {
    const cause = error.limit === 'stopped' ? ': the time limit ran out' : '';
    return new CommandFailure(`${error.message}${cause}`, EXIT.undecided);
  }
  if (error instanceof RangeError && /string length|allocation failed/i.test(error.message))
    return new CommandFailure('the result is too large to hold in memory', EXIT.undecided);
  return new CommandFailure(`internal fault: ${error instanceof Error ? error.stack : String(error)}`, EXIT.undecided);
}

function exitStatusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const { message, status } = failureOf(error);
  if (message) printNote(`alibi: error: ${message}`);
  printFailure({ json: process.argv.includes('--json') }, message);
  return status;
}

/** Runs the one of these commands that the process was started with, and sets the exit status. */
export function runProgram(description: string, commands: CommandModule[]): void {
  const program = new Command('alibi')
    .description(description)
    .version(version)
    .configureOutput({ writeOut: printText, writeErr: writeToStandardError })
    .exitOverride();
  for (const command of commands) command.register(program);

  standardOutput.bypassStream();
  const heap = smallHeap(process.argv[2]);
  (heap ? runAsChild(heap) : program.parseAsync()).catch((error: unknown) => {
    process.exitCode = exitStatusOf(error);
  });
}
