import { Gamepad2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { attachTo, useGame } from '../../run/game';
import { Button } from '../../shell/ui/kit';

export function RunningGames(): ReactNode {
  const games = useGame((state) => state.games);
  if (games.length === 0) return null;
  return (
    <div>
      <h2>Running games</h2>
      {games.map((game) => (
        <Button key={game.id} className="welcome-lesson" variant="quiet" icon={Gamepad2} onClick={() => attachTo(game)}>
          Attach to {game.name}
        </Button>
      ))}
    </div>
  );
}
