import type { SiteStatus, SitesStatus } from '../../../src-main/engine/studio/sites/views';
import { isGameShown, useGame } from '../../run/game';
import { isCityShown } from '../../run/map/city';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { requestVisit, showSite, useSites } from './store';

/** Another site must be nearer by this much proximity to be shown instead. */
const LEAD = 0.04;
const MOST_SITE_FRAMES = 3;
const SITE_FRAMES_REST_MS = 400;
/** Alibis are looked for ahead of need in slices this long, between which other calls get their turn. */
const PREPARE_MS = 30;
const PREPARE_REST_MS = 15;

function nearness({ observation: { proximity, visibility } }: SiteStatus): number {
  return visibility > 0 ? proximity : 0;
}

/** Runs `work` whenever asked, one at a time, and once more where it was asked meanwhile. */
function oneAtATime(work: () => Promise<void>): () => void {
  let [isBusy, isDue] = [false, false];
  return async () => {
    isDue = true;
    if (isBusy) return;
    for (isBusy = true; isDue; ) {
      isDue = false;
      // It fails where the run was replaced under it, and the new run asks again.
      await work().catch(() => {});
    }
    isBusy = false;
  };
}

function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function allSites(): SitesStatus | undefined {
  return useWorld.getState().status?.allSites;
}

/** In a game's run the preview's observer is only a camera. This is the site that it last followed the game's to. */
let visitedWithGame: string | undefined;

const followObserver = oneAtATime(async () => {
  const { sites = [], chosen } = allSites() ?? {};
  const { isReviewing, selectedTurnId, playing } = useWorld.getState();
  const isPassing = useSites.getState().isFlyingToSite && !isGameShown();
  const isHeld = isReviewing || (selectedTurnId !== undefined && !playing) || isPassing;
  const shown = sites.find(({ name }) => name === chosen);
  if (!shown || isHeld || !useSites.getState().followsObserver) return;
  const { cityView, selectedObject } = useWorld.getState();
  // The walker is at the site on whose map it stands, wherever it looks. A selected agent keeps its site on show.
  if (isCityShown() && (selectedObject !== undefined || cityView?.isPast)) return;
  if (isCityShown() && cityView?.site !== undefined)
    return cityView.site === chosen ? undefined : showSite(cityView.site);
  const nearest = sites.reduce((best, site) => (nearness(site) > nearness(best) ? site : best));
  const { name } = nearness(nearest) > nearness(shown) + LEAD ? nearest : shown;
  if (isGameShown() && name !== visitedWithGame) requestVisit(name);
  visitedWithGame = isGameShown() ? name : undefined;
  if (name !== shown.name) await showSite(name);
});

const fetchSiteFrames = oneAtATime(async () => {
  const { sites: all = [], chosen } = allSites() ?? {};
  const sites = all
    .filter((site) => site.name !== chosen && nearness(site) > 0 && !isCityShown())
    .sort((one, other) => nearness(other) - nearness(one))
    .slice(0, MOST_SITE_FRAMES)
    .map(({ name }) => name);
  if (sites.length + useSites.getState().siteFrames.length === 0) return;
  const { country } = useWorld.getState();
  const siteFrames = sites.length > 0 ? await call('world.siteFrames', { sites }) : [];
  if (country === useWorld.getState().country) useSites.setState({ siteFrames });
  await rest(SITE_FRAMES_REST_MS);
});

const prepare = oneAtATime(async () => {
  try {
    while (allSites()?.canPrepare && !(await call('world.prepare', { milliseconds: PREPARE_MS }))) {
      if (!useSites.getState().isPreparing) useSites.setState({ isPreparing: true });
      await rest(PREPARE_REST_MS);
    }
  } finally {
    if (useSites.getState().isPreparing) useSites.setState({ isPreparing: false });
  }
});

export default function start(): void {
  useWorkspace.subscribe(({ root }, before) => {
    if (root !== before.root) useSites.setState({ followsObserver: true });
  });
  useWorld.subscribe(({ status, country }, before) => {
    if (country !== before.country) useSites.setState({ siteFrames: [] });
    if (status?.allSites && status !== before.status)
      for (const task of [followObserver, fetchSiteFrames, prepare]) task();
  });
  useGame.subscribe(({ attached }, before) => attached?.branchId !== before.attached?.branchId && followObserver());
  useSites.subscribe(({ followsObserver }, before) => followsObserver && !before.followsObserver && followObserver());
}
