import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow } from 'electron';
import { tellWindow } from './ipc';

let pathForStart: string | undefined;
let hasStarted = false;

/**
 * Records and returns the project path on the command line. When the app is not packaged, the first plain argument is
 * the app itself.
 */
export function takeArgument(): string | undefined {
  const plain = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const given = plain[process.defaultApp ? 1 : 0];
  pathForStart = given === undefined ? undefined : pathOf(given);
  return pathForStart;
}

/** File managers on Linux may name a file by its URL. */
function pathOf(argument: string): string {
  try {
    return fileURLToPath(argument);
  } catch {
    return resolve(argument);
  }
}

/** Returns the project that was asked for before the window was ready. It is returned only once. */
export function takeRequestedProject(): string | undefined {
  const path = hasStarted ? undefined : pathForStart;
  hasStarted = true;
  return path;
}

export function requestProject(path: string | undefined): void {
  if (path && hasStarted) tellWindow('app.openRequested', { path });
  else if (path) pathForStart = path;
  if (app.isReady()) BrowserWindow.getAllWindows()[0]?.show();
}
