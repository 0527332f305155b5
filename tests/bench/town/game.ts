import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI } from '../bench';
import { folderOf, problemFor } from '../worlds/game-world';
import { node } from '../worlds/judge';
import { bundled } from '../worlds/measured';
import type { LegResult, Setting } from './walk';

const PEOPLE = 2400;

/** Starts a game in a process of its own. */
export type StartGame = (setting: Omit<Setting, 'folder'>, nodeOptions?: string[]) => ChildProcess;

export async function play(game: ChildProcess, hours: number): Promise<LegResult> {
  game.send({ hours });
  const [result] = await Promise.race([once(game, 'message'), once(game, 'exit')]);
  game.removeAllListeners();
  if (!result?.frames) throw new Error('the game has ended');
  return result;
}

/** Derives the levels of the colony at its full size, and lets `work` start games in it. They are ended afterwards. */
export async function withTown(work: (start: StartGame) => Promise<void>): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  const games: ChildProcess[] = [];
  try {
    const [written, folder] = [join(scratch, 'written'), join(scratch, 'derived')];
    cpSync(folderOf('colony'), written, { recursive: true });
    writeFileSync(join(written, 'problem.pddl'), problemFor('colony', PEOPLE));
    node(CLI, 'abstract', written, '--out', folder, '--errands');
    const script = await bundled(join(import.meta.dirname, 'walk.ts'));
    await work((setting, execArgv = []) => {
      const game = fork(script, [JSON.stringify({ ...setting, folder })], { execArgv, serialization: 'advanced' });
      games.push(game);
      return game;
    });
  } finally {
    for (const game of games) game.kill();
    rmSync(scratch, { recursive: true });
  }
}
