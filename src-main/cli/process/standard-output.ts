import { fstatSync, writeSync } from 'node:fs';
import { fileError } from '../../files/file-error';
import { EXIT } from './exit-status';

const DESCRIPTOR = 1;

/** Standard output, on which a closed pipe is no error. Any other fault gets a message, and sets the exit status. */
class StandardOutput {
  private isDirect = false;
  private isWatched = false;

  /** Writes straight to a file or pipe from now on, since setting up the stream takes several milliseconds. */
  bypassStream(): void {
    this.isDirect = true;
  }

  write(text: string): void {
    const rest = this.isDirect ? unwritten(Buffer.from(text)) : text;
    if (rest.length === 0) return;
    this.isDirect = false;
    this.watchStream();
    process.stdout.write(rest);
  }

  /** Call this before writing to `process.stdout` itself. */
  watchStream(): void {
    if (!this.isWatched) process.stdout.once('error', reportFault).on('error', () => {});
    this.isWatched = true;
  }
}

/** Writes what a file or pipe takes at once. The stream deals with a terminal, a full pipe and any fault. */
function unwritten(bytes: Buffer): Buffer {
  try {
    return fstatSync(DESCRIPTOR).isCharacterDevice() ? bytes : bytes.subarray(writeSync(DESCRIPTOR, bytes));
  } catch {
    return bytes;
  }
}

function reportFault(error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return;
  writeToStandardError(`alibi: error: ${fileError('standard output', error).message}\n`);
  // The command goes on to write its files. Its answer was lost, so the status must not claim one.
  process.once('exit', () => {
    process.exitCode = EXIT.badInput;
  });
}

/** A fault of standard error has nowhere to be reported, and does not end the command. */
export function writeToStandardError(text: string): void {
  if (process.stderr.listenerCount('error') === 0) process.stderr.on('error', () => {});
  process.stderr.write(text);
}

export const standardOutput = new StandardOutput();
