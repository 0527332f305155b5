import { useWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING } from '../../shell/workspace/kinds';
import { usePreview } from '../preview/store';
import { hasSites, useSites } from './store';

const journeys = (): Promise<typeof import('../preview/observer/journeys')> => import('../preview/observer/journeys');

export async function visit(site: string): Promise<void> {
  (await journeys()).visitSite(site);
}

async function visitNeighbour(step: 1 | -1): Promise<void> {
  const { status, site } = useWorld.getState();
  const sites = status?.allSites?.sites ?? [];
  await visit(sites[(site + step + sites.length) % sites.length].name);
}

const commands: Omit<Command, 'menu'>[] = [
  { id: 'sites.next', title: 'Fly to the Next Site', run: () => visitNeighbour(1) },
  { id: 'sites.previous', title: 'Fly to the Previous Site', run: () => visitNeighbour(-1) },
  {
    id: 'sites.tour',
    title: 'Tour the Sites',
    checked: () => usePreview.getState().flight === 'tour',
    run: async () => (await journeys()).toggleTour(),
  },
  {
    id: 'sites.follow',
    title: 'Show the Site That the Observer Is Near',
    checked: () => useSites.getState().followsObserver,
    run: () => useSites.setState(({ followsObserver }) => ({ followsObserver: !followsObserver })),
  },
];

export default onlyFor<Command>(
  PLANNING,
  commands.map((command): Command => ({ menu: 'World', group: 'observer-sites', enabled: hasSites, ...command })),
);
