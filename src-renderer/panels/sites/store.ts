import { create } from 'zustand';
import type { SiteFrame } from '../../../src-main/engine/studio/sites/views';
import { askInTurn, inTurn } from '../../run/queue';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';

interface SitesState {
  /** Whether the chosen site is the nearest one that the observer sees. */
  followsObserver: boolean;
  /** The present state of the nearest sites besides the chosen one, so that the preview can draw their agents. */
  siteFrames: SiteFrame[];
  /** Set while alibis are looked for in the background. */
  isPreparing: boolean;
  /** The latest request that the observer fly to a site. The preview, which moves the observer, carries it out. */
  visit?: { site: string };
  /** Set while the observer flies to one site, so that the sites that it passes are not shown. */
  isFlyingToSite?: boolean;
}

export const useSites = create<SitesState>(() => ({ followsObserver: true, siteFrames: [], isPreparing: false }));

export function hasSites(): boolean {
  return useWorld.getState().status?.allSites !== undefined;
}

export function requestVisit(site: string): void {
  useSites.setState({ visit: { site } });
}

/** Makes a site the one that all panels show. Playing goes on. */
export function showSite(site: string): Promise<void> {
  return inTurn(async (options) => {
    const { allSites } = useWorld.getState().status ?? {};
    if (!allSites || allSites.chosen === site) return;
    useWorld.setState({ selectedObject: undefined });
    await call('world.chooseSite', { site }, options);
  });
}

/** Shows a site, and keeps it on show wherever the observer goes. */
export function chooseSite(site: string): Promise<void> {
  if (useWorld.getState().status?.allSites?.chosen !== site) useSites.setState({ followsObserver: false });
  return showSite(site);
}

// These reject with the reason where they are refused.

export function pinSite(site: string, level: number | undefined): Promise<void> {
  return askInTurn((options) => call('world.pin', { site, level: level ?? null }, options));
}

export function setImportance(site: string, importance: number): Promise<void> {
  return askInTurn((options) => call('world.setImportance', { site, importance }, options));
}

export function setBudget(budget: number | undefined): Promise<void> {
  return askInTurn((options) => call('world.setBudget', { budget: budget ?? null }, options));
}

export function sendTraveller(traveller: string, site: string): Promise<void> {
  return askInTurn((options) => call('world.send', { traveller, to: site }, options));
}
