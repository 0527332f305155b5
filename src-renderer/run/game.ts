/** The games that let the studio attach, and the one that it is attached to. */
import { create } from 'zustand';
import type { GameStatus } from '../../src-main/api/studio/attachment';
import type { RunningGame } from '../../src-main/contract/games';
import { call } from '../shell/bridge/call';
import { openingIn } from '../shell/frame/current-workspace';
import { showPanel } from '../shell/frame/layout';
import { useWorkspace } from '../shell/project/store';
import { showError, toast } from '../shell/ui/toast';
import { openProject } from '../shell/workspace/project';
import { askInTurn, inTurn } from './queue';
import { hasWorld, useWorld } from './store';

interface GameState {
  games: RunningGame[];
  /** It is absent while no game is attached. */
  attached?: GameStatus & { game: RunningGame };
  /** What the game made of the project that was last sent to it. */
  sent?: { notes: string[] } | { fault: string };
}

export const useGame = create<GameState>(() => ({ games: [] }));

export function isGameShown(): boolean {
  return useGame.getState().attached?.branchId === useWorld.getState().branchId;
}

/** Opens the game's own project first, unless one of the same name is open or the game has not told its folder. */
export async function attachTo(game: RunningGame): Promise<void> {
  const { path } = game;
  try {
    if (path !== undefined && useWorld.getState().run?.name !== game.project)
      await openingIn('watch', () => openProject(path));
    if (useWorkspace.getState().root === undefined) {
      toast(`Open the project "${game.project}" first, and then attach to ${game.name}.`);
      return;
    }
    const status = await askInTurn(async (options) => {
      if (!hasWorld()) throw new Error('The open project cannot run. Mend its errors, and then attach again.');
      await call('world.attach', { id: game.id, name: game.name }, options);
      return call('world.gameStatus');
    });
    useGame.setState({ attached: status && { ...status, game }, sent: undefined });
    showPanel('game');
  } catch (error) {
    showError(error);
  }
}

export async function detach(): Promise<void> {
  useGame.setState({ attached: undefined });
  await inTurn(() => call('world.detach'));
}

export function pauseGame(paused: boolean): Promise<void> {
  return inTurn(() => call('world.pauseGame', { paused }));
}

/** Puts the game's run on show, with the playhead at its present. */
export function followGame(): Promise<void> {
  const id = useGame.getState().attached?.branchId;
  useWorld.setState({ selectedTurnId: undefined });
  return inTurn(async (options) => {
    if (id !== undefined) await call('world.switchBranch', { id }, options);
    await call('world.seek', { time: Number.POSITIVE_INFINITY }, options);
  });
}

/** Has the game take over the project as it stands in the window, with any unsaved text. */
export async function sendProject(): Promise<void> {
  const { source } = useWorkspace.getState();
  if (!source) return;
  const sent = await askInTurn((options) => call('world.sendProject', { source }, options)).then(
    (notes) => ({ notes }),
    (error: Error) => ({ fault: error.message }),
  );
  useGame.setState({ sent });
  showPanel('game');
}
