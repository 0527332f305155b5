/** Keeps the list of running games, and the status of the attached one, up to date. */
import { useGame } from '../../run/game';
import { refresh } from '../../run/queue';
import { call } from '../../shell/bridge/call';
import { toast } from '../../shell/ui/toast';

const LIST_EVERY_MS = 1500;
const STATUS_EVERY_MS = 250;

async function listGames(): Promise<void> {
  const games = await call('games.list').catch(() => []);
  if (JSON.stringify(games) !== JSON.stringify(useGame.getState().games)) useGame.setState({ games });
  setTimeout(listGames, LIST_EVERY_MS);
}

let isAsking = false;

async function watchStatus(): Promise<void> {
  isAsking = true;
  for (let was = useGame.getState().attached; was; was = useGame.getState().attached) {
    const status = await call('world.gameStatus').catch(() => undefined);
    // The designer may have detached, or attached anew, while the worker was asked.
    if (useGame.getState().attached !== was) continue;
    const isAttached = status !== undefined && status.state !== 'ended';
    useGame.setState({ attached: isAttached ? { ...status, game: was.game } : undefined });
    if (isAttached) await new Promise((resolve) => setTimeout(resolve, STATUS_EVERY_MS));
    else {
      refresh();
      if (status?.fault) toast(`The studio has let go of ${was.name}: ${status.fault}`, { tone: 'error' });
      else if (status?.isKept) toast(`${was.name} has ended. Its run stays here as a branch.`);
    }
  }
  isAsking = false;
}

export default function start(): void {
  void listGames();
  useGame.subscribe(({ attached }) => attached && !isAsking && void watchStatus());
}
