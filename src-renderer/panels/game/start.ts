/** Keeps the list of running games, and the status of the attached one, up to date. */
import { useGame } from '../../run/game';
import { refresh } from '../../run/queue';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { toast } from '../../shell/ui/toast';
import { requestVisit, useSites } from '../sites/store';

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

let visited: string | undefined;

/** The preview's observer is only a camera in a game's run. It flies to the site that the game's observer is near. */
function followSite(): void {
  const { branchId, status } = useWorld.getState();
  const site = useGame.getState().attached?.branchId === branchId ? status?.allSites?.chosen : undefined;
  if (site === visited) return;
  visited = site;
  if (site !== undefined && useSites.getState().followsObserver) requestVisit(site);
}

export default function start(): void {
  for (const store of [useGame, useWorld]) store.subscribe(followSite);
  void listGames();
  useGame.subscribe(({ attached }) => attached && !isAsking && void watchStatus());
}
