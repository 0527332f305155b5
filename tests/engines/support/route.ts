/**
 * A route is a way from a game to the engine, and its runner is a small game that takes that way. The tests and the
 * benchmark give every runner a file of steps, with one JSON-RPC request on each line.
 *
 * The runner makes each call, and prints one line for it: `{"result": ...}`, or `{"error": {"code", "message"}}`. Lines
 * that do not begin with a brace are passed over. Two methods need more than handing on:
 *
 * - `positions` is read as a game would, without JSON, and printed as `x`, `y`, `heading`, `level` and `revision`, with
 *   `null` for NaN.
 * - `frames` has `count`, `seconds`, `x`, `y` and `range`. For each frame `i` from 0, the runner calls `observe` with
 *   `{ at: [x + i / 32, y], range }`, then `advance`, then `positions`. It prints `milliseconds`, the time on the wall
 *   clock for all frames, and `events`, the number of events that they gave.
 */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, type Tool } from './tools';

export interface Step {
  method: string;
  params?: Record<string, unknown>;
  /** The code of the error that the step must give. */
  fails?: number;
}

export interface Outcome {
  result?: unknown;
  error?: { code: number; message: string };
}

/** Each file of `tests/engines/routes` exports a list of these as `ROUTES`. */
export interface Route {
  name: string;
  needs: Tool[];
  /** How far a number that its runner prints may be off, as a share of it, or of 1. Saved runs are text, and exact. */
  tolerance?: number;
  /** The tests play only the scenario's start through a route that differs little from another. */
  playsOnlyStart?: boolean;
  /** Builds what it needs, and gives what the runner printed. `folder` is an empty one of its own. */
  play(stepsFile: string, folder: string): Promise<string>;
}

/** Runs a program in the repository's root, and gives its output. It rejects, with all that it printed, if that fails. */
export async function outputOf(command: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, maxBuffer: 2 ** 28, timeout: 600_000 };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout?.slice(-4000)}`);
  });
  return stdout;
}

/** Plays steps through a route. A step's `path` is from the repository's root, and saved runs lie in `folder`. */
export async function outcomesOf(route: Route, steps: Step[], folder: string): Promise<Outcome[]> {
  const lines = steps.map(({ method, params: given = {} }, id) => {
    const params = { ...given };
    for (const [name, base] of Object.entries({ path: ROOT, file: folder, savedFile: folder }))
      if (typeof given[name] === 'string') params[name] = resolve(base, given[name]);
    return `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
  });
  const stepsFile = join(folder, 'steps.jsonl');
  writeFileSync(stepsFile, lines.join(''));
  const printed = (await route.play(stepsFile, folder)).split('\n').filter((line) => line.startsWith('{'));
  return printed.map((line) => JSON.parse(line));
}
