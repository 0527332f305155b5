import { Gamepad2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useGame } from '../../run/game';
import { runCommand } from '../../shell/commands/registry';
import { focusPanel } from '../../shell/frame/layout';
import type { StatusItem } from '../../shell/frame/status-bar';
import { STATE_TEXT } from './wording';

function Game(): ReactNode {
  const games = useGame((state) => state.games);
  const attached = useGame(({ attached }) => attached && `${attached.name}: ${STATE_TEXT[attached.state]}`);
  if (!attached && games.length === 0) return null;
  const offer = games.length === 1 ? `Attach to ${games[0].name}` : `Attach to one of ${games.length} games`;
  const act = (): unknown => (attached ? focusPanel('game') : runCommand('game.attach'));
  return (
    <button type="button" className="status-item" data-testid="game" onClick={act}>
      <Gamepad2 size={13} color="var(--accent)" aria-hidden /> {attached ?? offer}
    </button>
  );
}

export default [{ id: 'game.status', side: 'left', order: 130, component: Game }] satisfies StatusItem[];
