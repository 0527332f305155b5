/** `launch.ts start|dev|test [ARGUMENTS]`: finds Electron and a display, then runs the app or its end-to-end tests. */
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { electronSwitches, fail, findElectron, withDisplay } from './electron-runtime';
import { sandboxAdvice } from './sandbox';

const [mode, ...given] = process.argv.slice(2);
const electron = findElectron();

/** npm runs scripts in the package's folder, but a path means what it meant where it was typed. */
function fromCallersFolder(argument: string): string {
  const path = resolve(process.env.INIT_CWD ?? '.', argument);
  return existsSync(path) ? path : argument;
}

const appArguments = [...electronSwitches(), ...given.map(fromCallersFolder)];
if (process.getuid?.() === 0) console.error("Chromium's sandbox cannot run as root, so the app starts without it.");
else if (process.platform === 'linux' && mode !== 'test' && !given.includes('--no-sandbox')) {
  const advice = sandboxAdvice(electron);
  if (advice) fail(advice);
}

const commands: Record<string, string[]> = {
  start: [electron, '.', ...appArguments],
  dev: [process.execPath, 'node_modules/electron-vite/bin/electron-vite.js', 'dev', '--watch', '--', ...appArguments],
  test: [process.execPath, 'node_modules/@playwright/test/cli.js', 'test', ...given],
};

const [command, ...commandArguments] = withDisplay(commands[mode]);
// Terminals inside other Electron apps set ELECTRON_RUN_AS_NODE, under which no window opens.
const env = { ...process.env, ELECTRON_EXEC_PATH: electron, ELECTRON_RUN_AS_NODE: undefined };
const child = spawn(command, commandArguments, { stdio: 'inherit', env });
child.on('exit', (status) => process.exit(status ?? 1));
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
