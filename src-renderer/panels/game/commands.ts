import { attachTo, detach, pauseGame, sendProject, useGame } from '../../run/game';
import { openRecording } from '../../run/run';
import { hasWorld } from '../../run/store';
import { pick } from '../../shell/commands/picker';
import type { Command } from '../../shell/commands/registry';
import { focusPanel } from '../../shell/frame/layout';
import { PLANNING } from '../../shell/project/kinds';

/** With no game to choose, the panel says how a game allows it. */
async function chooseGame(): Promise<void> {
  const { games } = useGame.getState();
  if (games.length === 0) return focusPanel('game');
  const choices = games.map(({ id, name, pid }) => ({ id, title: `${name} (process ${pid})` }));
  const chosen = games.length === 1 ? games[0].id : await pick('Attach to a game', choices);
  const game = games.find(({ id }) => id === chosen);
  if (game) await attachTo(game);
}

const isPaused = (): boolean => useGame.getState().attached?.state === 'paused';
const inMenu = { menu: 'World', group: 'game' } as const;
const whileAttached = { ...inMenu, enabled: () => useGame.getState().attached !== undefined };

export default [
  { ...inMenu, id: 'game.attach', title: 'Attach to a Game…', run: chooseGame },
  { ...whileAttached, id: 'game.pause', title: 'Pause the Game', checked: isPaused, run: () => pauseGame(!isPaused()) },
  { ...whileAttached, id: 'game.send', title: 'Send the Project to the Game', kinds: PLANNING, run: sendProject },
  { ...whileAttached, id: 'game.detach', title: 'Detach from the Game', run: detach },
  { menu: 'File', id: 'run.openRecording', title: "Open a Game's Recording…", enabled: hasWorld, run: openRecording },
] satisfies Command[];
