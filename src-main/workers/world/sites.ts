import type { SitesMethods } from '../../contract/sites';
import { Refusal } from '../../engine/base/refusal';
import type { SitesWorld } from '../../engine/studio/old-sites/sites-world';
import type { Handlers } from '../runtime/serve';
import { changing, openRun, session, status, working } from './open-session';

/** Milliseconds of looking ahead, after which a waiting call gets its turn. */
const SLICE_MS = 30;

function theRealm(): SitesWorld {
  if (!session.realm) throw new Refusal('this run is of one site alone');
  return session.realm;
}

function steering<Argument>(change: (realm: SitesWorld, args: Argument) => void) {
  return changing(status, (args: Argument) => {
    const realm = theRealm();
    change(realm, args);
    realm.advanceTo(realm.time);
  });
}

export const sitesHandlers: Handlers<SitesMethods> = {
  chooseSite: changing(openRun, ({ site }) => session.choose(site)),
  pinSite: steering((realm, { site, level }) => realm.pin(realm.site(site), level)),
  setImportance: steering((realm, { site, importance }) => realm.setImportance(realm.site(site), importance)),
  setBudget: steering((realm, { budget }) => realm.setBudget(budget)),
  sendTraveller: steering((realm, { traveller, site }) => {
    realm.travel.send(realm.travel.find(traveller), realm.site(site));
    session.branches.markDirected();
  }),
  prepare: working(() => {
    const end = performance.now() + SLICE_MS;
    return session.realm?.prepare(() => performance.now() >= end) ?? true;
  }),
  glimpses: ({ sites }) =>
    sites.map((site) => {
      const { index, world } = theRealm().site(site);
      return { site, frame: session.stage.scenes.frameOf(index, world.present()) };
    }),
};
