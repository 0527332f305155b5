import { create } from 'zustand';
import type { RunStatus } from '../../../src-main/engine/studio/directing-views';
import type { Glimpse } from '../../../src-main/engine/studio/realm-views';
import { askInTurn } from '../../run/directing';
import { leavePlayhead, play } from '../../run/playback';
import { catchUp, settleProposal } from '../../run/playhead';
import { inTurn } from '../../run/queue';
import { putOnShow } from '../../run/run';
import { useWorld } from '../../run/store';
import { type CallOptions, call } from '../../shell/bridge/call';

interface SitesState {
  /** Whether the chosen site is the nearest one that the observer sees. */
  followsObserver: boolean;
  /** The sites beside the chosen one whose agents the preview draws. */
  glimpses: Glimpse[];
  /** Set while alibis are looked for in the background. */
  isPreparing: boolean;
  /** The latest request that the observer fly to a site. The preview, which moves the observer, carries it out. */
  visit?: { site: string };
  /** Set while the observer flies to one site, so that the sites that it passes are not shown. */
  isFlyingToSite?: boolean;
}

export const useSites = create<SitesState>(() => ({ followsObserver: true, glimpses: [], isPreparing: false }));

export function hasSites(): boolean {
  return useWorld.getState().status?.allSites !== undefined;
}

export function requestVisit(site: string): void {
  useSites.setState({ visit: { site } });
}

/** Makes a site the one that all panels show. Playing goes on. */
export function showSite(site: string): Promise<void> {
  useWorld.setState({ isSiteDue: true });
  return inTurn(async (options) => {
    useWorld.setState({ isSiteDue: false });
    const { playing, status } = useWorld.getState();
    if (!status?.allSites || status.allSites.chosen === site) return;
    await leavePlayhead(options);
    useWorld.setState({ selectedObject: undefined });
    await putOnShow(await call('world.chooseSite', { site }));
    if (playing) play();
  });
}

/** Shows a site, and keeps it on show wherever the observer goes. */
export function chooseSite(site: string): Promise<void> {
  if (useWorld.getState().status?.allSites?.chosen !== site) useSites.setState({ followsObserver: false });
  return showSite(site);
}

/** Rejects with the reason where it is refused. */
function steer(change: (options: CallOptions) => Promise<RunStatus>): Promise<void> {
  return askInTurn(async (options) => {
    if (!useWorld.getState().isReviewing) await settleProposal();
    try {
      await change(options);
    } finally {
      await catchUp({});
    }
  });
}

export function pinSite(site: string, level: number | undefined): Promise<void> {
  return steer((options) => call('world.pinSite', { site, level }, options));
}

export function setImportance(site: string, importance: number): Promise<void> {
  return steer((options) => call('world.setImportance', { site, importance }, options));
}

export function setBudget(budget: number | undefined): Promise<void> {
  return steer((options) => call('world.setBudget', { budget }, options));
}

export function sendTraveller(traveller: string, site: string): Promise<void> {
  return steer(() => call('world.sendTraveller', { traveller, site }));
}
