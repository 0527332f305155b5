import { fstatSync, writeSync } from 'node:fs';

const DESCRIPTOR = 1;

/** Standard output, on which a closed pipe is no error. */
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
    if (!this.isWatched) process.stdout.on('error', ignoreClosedPipe);
    this.isWatched = true;
    process.stdout.write(rest);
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

function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

export const standardOutput = new StandardOutput();
