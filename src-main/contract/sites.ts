import type { RunStatus } from '../engine/studio/directing-views';
import type { Glimpse } from '../engine/studio/realm-views';
import type { OpenRun } from './world';

/** The part of the `world` area for a run of several sites. All its other methods are about the chosen site. */
export interface SitesMethods {
  chooseSite(args: { site: string }): OpenRun;
  /** These three may change levels, and so find alibis. */
  pinSite(args: { site: string; level?: number }): RunStatus;
  setImportance(args: { site: string; importance: number }): RunStatus;
  setBudget(args: { budget?: number }): RunStatus;
  sendTraveller(args: { traveller: string; site: string }): RunStatus;
  /** Looks ahead for a moment for the alibis of sites near a threshold. Says whether all are found. */
  prepare(): boolean;
  glimpses(args: { sites: string[] }): Glimpse[];
}
